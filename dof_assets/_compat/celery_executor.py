"""Dagster's Celery executor, made to hold the week's lock and to outlive a worker."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import dagster as dg
from celery import states
from celery.exceptions import DuplicateTaskNameWarning, TaskRevokedError
from celery.result import AsyncResult
from dagster._core.execution.retries import RetryMode
from dagster_celery import core_execution_loop
from dagster_celery.executor import CeleryExecutor, _submit_task

from dof_assets.partitions import HOME
from dof_assets.resources import PARTITION_TAG, LogProgress, terminal
from dof_core.model.errors import DofError
from dof_resources.cluster.presence import count_workers, is_worked_on, leading
from dof_resources.cluster.services import broker_url
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress

TRIES_PER_STEP = 3
LOOK_SECONDS = 1
_CELERY_SETTINGS = {
    # A worker takes one step at a time, and so never sits on one that an idle worker could do.
    "task_acks_late": True,
    # A step that is offered again while it is under way is ignored.
    "broker_transport_options": {"visibility_timeout": 120, "max_retries": 3},
    "worker_enable_remote_control": False,
    "worker_hijack_root_logger": False,
    "worker_redirect_stdouts": False,
}

# Dagster declares its one task anew for each step.
warnings.filterwarnings("ignore", category=DuplicateTaskNameWarning)
# A week is a chain of twenty steps, and each would wait out a whole second.
core_execution_loop.TICK_SECONDS = 0.05  # type: ignore[assignment]


class ClusterExecutor(CeleryExecutor):
    def __init__(self, broker: str) -> None:
        super().__init__(RetryMode.ENABLED, broker=broker, backend=broker, config_source=_CELERY_SETTINGS)

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        home = Home(HOME.path)
        run, progress = plan_context.dagster_run, terminal.get() or LogProgress(plan_context.log)

        def submit(app: Any, context: Any, step: Any, *more: Any) -> _Step:
            return _Step(home, step.key, partial(_submit_task, app, context, step, *more), progress)

        with (
            closing(home.ledger),
            leading(home, run.run_id, run.tags.get(PARTITION_TAG), progress),
            _relaying_log(plan_context.instance, run.run_id),
        ):
            yield from core_execution_loop.core_celery_execution_loop(plan_context, execution_plan, submit)


@dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
def celery_executor(_context: dg.InitExecutorContext) -> ClusterExecutor:
    return ClusterExecutor(broker_url(HOME))


class _Step:
    """Stands in for a Celery result, which would never come from a worker that has died. Every step can be repeated."""

    def __init__(self, home: Home, key: str, send: Callable[[], AsyncResult], progress: Progress) -> None:
        self._home, self._key, self._send, self._progress = home, key, send, progress
        self._result = send()
        self._tries = 1
        self._looked_at = time.monotonic()
        self._has_warned = False
        self._ending: Exception | None = None

    def ready(self) -> bool:
        if not self._ending and time.monotonic() - self._looked_at > LOOK_SECONDS:
            self._looked_at = time.monotonic()
            self._look()
        return bool(self._ending or self._result.ready())

    def get(self) -> Any:
        if self._ending:
            raise self._ending
        return self._result.get()

    def revoke(self) -> None:
        self._withdraw()
        self._ending = TaskRevokedError()

    def _look(self) -> None:
        if self._result.state == states.PENDING and not self._has_warned and not count_workers(self._home.ledger):
            self._has_warned = True
            self._progress.say("No worker is running. The run waits for one: start `dof worker`.")
        if self._is_lost():
            self._withdraw()
            if self._tries == TRIES_PER_STEP:
                self._ending = DofError(f"{self._tries} workers died on {self._key}. Look at their memory and logs.")
                return
            self._progress.say(f"The worker of {self._key} is gone. Another takes the step over.")
            self._result, self._tries = self._send(), self._tries + 1

    def _is_lost(self) -> bool:
        """A worker holds the step from before it is marked as started until after its result is stored."""
        was_started = self._result.state == states.STARTED
        return was_started and not is_worked_on(self._home.ledger, self._result.id) and not self._result.ready()

    def _withdraw(self) -> None:
        self._result.backend.mark_as_revoked(self._result.id)


@contextmanager
def _relaying_log(instance: dg.DagsterInstance, run_id: str) -> Iterator[None]:
    """Show what the steps say in the terminal that started the run, if one did."""
    watcher = terminal.get()

    def relay(entry: dg.EventLogEntry, _cursor: str) -> None:
        if watcher and not entry.is_dagster_event and entry.level == logging.INFO:
            watcher.say(entry.user_message)

    if watcher:
        instance.watch_event_logs(run_id, None, relay)
    try:
        yield
    finally:
        instance.end_watch_event_logs(run_id, relay)
