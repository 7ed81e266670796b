"""Where a run says how far it is."""

import time
from contextvars import ContextVar
from logging import Logger
from typing import Any

import dagster as dg

from dof_resources.runtime.progress import Progress

terminal: ContextVar[Progress | None] = ContextVar("terminal", default=None)


class LogProgress:
    SECONDS_BETWEEN_LINES = 15

    def __init__(self, log: Logger) -> None:
        self._log = log
        self._last_line = time.monotonic()

    def update(self, activity: str, done: int, total: int) -> None:
        if time.monotonic() - self._last_line > self.SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            self.say(f"{activity}: {done:,} of {total:,}")

    def say(self, message: str) -> None:
        self._log.info(message)


def progress_in(log: Logger | None) -> Progress:
    return terminal.get() or LogProgress(log or dg.get_dagster_logger())


class ProgressResource(dg.ConfigurableResource[Any]):
    """Progress: in the terminal that started the run, or else as lines in its log."""

    def create_resource(self, context: dg.InitResourceContext) -> Progress:
        return progress_in(context.log)
