"""A Celery worker that does one step at a time in its own process, so that a step can use all the cores.

Dagster's own worker command cannot tell the run that a step is still held, and its task's arguments are private.
"""

import os
import socket
from contextlib import ExitStack
from typing import Any

from celery import Task, states
from celery.exceptions import Ignore, WorkerShutdown
from dagster import DagsterExecutionInterruptedError
from dagster._grpc.types import ExecuteStepArgs
from dagster._serdes import unpack_value
from dagster._utils.interrupts import capture_interrupts
from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

from dof_assets._compat.celery_executor import ClusterExecutor
from dof_resources.cluster.presence import is_led, serving, working_on
from dof_resources.ledger.database import Ledger


def serve_steps(ledger: Ledger, broker: str) -> None:
    """Until SIGTERM, which lets the step in hand end, or Ctrl+C, which leaves it to another worker."""
    app = make_app(ClusterExecutor(broker).app_args())
    create_task(app, base=_HeldStep, ledger=ledger)
    name = f"{os.getpid()}@{socket.gethostname()}"
    alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    with serving(ledger):
        app.Worker(hostname=name, pool_cls="solo", concurrency=1, loglevel="WARNING", quiet=True, **alone).start()


class _HeldStep(Task):  # type: ignore[misc]
    ledger: Ledger
    _held = ExitStack()

    def __call__(self, **step: Any) -> Any:
        self._held.close()
        self._held.enter_context(working_on(self.ledger, self.request.id, Ignore()))
        if self.AsyncResult(self.request.id).ready():
            self._held.close()
            raise Ignore
        self.update_state(state=states.STARTED)
        try:
            with capture_interrupts():
                return self.run(**step)
        except DagsterExecutionInterruptedError:
            self._held.close()
            if is_led(self.ledger, unpack_value(step["execute_step_args_packed"], ExecuteStepArgs).run_id):
                raise WorkerShutdown from None
            raise Ignore from None

    def after_return(self, *_: Any) -> None:
        self._held.close()
