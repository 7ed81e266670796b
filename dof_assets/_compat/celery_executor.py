"""Dagster's Celery executor, made to hold the week's lock and to outlive a worker.

Dagster's own loop waits for ever on a worker that has died, and sleeps a second between steps, of which a week has
twenty. This loop does neither, and needs the private function that submits a step.
"""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import dagster as dg
from celery import states
from celery.exceptions import DuplicateTaskNameWarning
from celery.result import AsyncResult
from dagster._core.execution.retries import RetryMode
from dagster_celery.executor import CeleryExecutor, _submit_task
from dagster_celery.make_app import make_app

from dof_assets.partitions import HOME
from dof_assets.progress import progress_in, terminal
from dof_assets.resources.home import begin_partition
from dof_assets.tags import PARTITION_TAG
from dof_core.model.errors import DofError
from dof_resources.cluster.presence import count_workers, is_worked_on, leading
from dof_resources.cluster.services import broker_url
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.runtime.progress import Progress

TRIES_PER_STEP = 3
LOOK_SECONDS = 1
TICK_SECONDS = 0.05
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


class ClusterExecutor(CeleryExecutor):
    def __init__(self, broker: str) -> None:
        super().__init__(RetryMode.ENABLED, broker=broker, backend=broker, config_source=_CELERY_SETTINGS)

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        run, progress = plan_context.dagster_run, progress_in(plan_context.log)
        home_config = run.run_config.get("resources", {}).get("home", {}).get("config", {})
        home = Home(Path(home_config.get("path", HOME.path)))
        partition, app = run.tags.get(PARTITION_TAG), make_app(self.app_args())

        def submit(step: Any, known_state: Any) -> _Step:
            queue, priority = app.conf.task_default_queue, app.conf.task_default_priority
            send = partial(_submit_task, app, plan_context, step, queue, priority, known_state)
            return _Step(home.ledger, step.key, send, progress)

        with (
            closing(home.ledger),
            leading(home.ledger, home.locks, run.run_id, partition, progress),
            _relaying_log(plan_context.instance, run.run_id),
        ):
            if partition:
                begin_partition(home, plan_context.instance, partition)
            with execution_plan.start(retry_mode=self.retries) as plan:
                yield from _follow_plan(plan_context, plan, submit)


def _follow_plan(context: Any, plan: Any, submit: Callable[[Any, Any], "_Step"]) -> Iterator[dg.DagsterEvent]:
    steps: dict[str, _Step] = {}
    while steps or not plan.is_complete:
        if plan.check_for_interrupts():
            plan.mark_interrupted()
            for step in steps.values():
                step.withdraw()
            raise dg.DagsterExecutionInterruptedError
        for key in [key for key, step in steps.items() if step.has_ended()]:
            for event in steps.pop(key).events():
                yield event
                plan.handle_event(event)
            plan.verify_complete(context, key)
        yield from plan.plan_events_iterator(context)
        steps |= {step.key: submit(step, plan.get_known_state()) for step in plan.get_steps_to_execute()}
        time.sleep(TICK_SECONDS)


@dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
def celery_executor(_context: dg.InitExecutorContext) -> ClusterExecutor:
    return ClusterExecutor(broker_url(HOME.keys, HOME.shared_ledger))


class _Step:
    """A step with the workers. Its result would never come from a worker that has died. Every step can be repeated."""

    def __init__(self, ledger: Ledger, key: str, send: Callable[[], AsyncResult], progress: Progress) -> None:
        self._ledger, self._key, self._send, self._progress = ledger, key, send, progress
        self._result = send()
        self._tries = 1
        self._looked_at = time.monotonic()
        self._has_warned = False

    def has_ended(self) -> bool:
        if time.monotonic() - self._looked_at > LOOK_SECONDS:
            self._looked_at = time.monotonic()
            self._look()
        return bool(self._result.ready())

    def events(self) -> list[dg.DagsterEvent]:
        return [dg.deserialize_value(event, dg.DagsterEvent) for event in self._result.get()]

    def withdraw(self) -> None:
        self._result.backend.mark_as_revoked(self._result.id)

    def _look(self) -> None:
        if self._result.state == states.PENDING and not self._has_warned and not count_workers(self._ledger):
            self._has_warned = True
            self._progress.say("No worker is running. The run waits for one: start `dof worker`.")
        if self._is_lost():
            self.withdraw()
            if self._tries == TRIES_PER_STEP:
                raise DofError(f"{self._tries} workers died on {self._key}. Look at their memory and logs.")
            self._progress.say(f"The worker of {self._key} is gone. Another takes the step over.")
            self._result, self._tries = self._send(), self._tries + 1

    def _is_lost(self) -> bool:
        """A worker holds the step from before it is marked as started until after its result is stored."""
        was_started = self._result.state == states.STARTED
        return was_started and not is_worked_on(self._ledger, self._result.id) and not self._result.ready()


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
