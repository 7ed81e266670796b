"""What a person sees while work goes on. Outside text is printed as text, never as markup or escape codes."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from dof_core.language.display import plain

if TYPE_CHECKING:  # Loaded when first needed, since `dof stage` prints only JSON.
    from rich.console import Console
    from rich.progress import Progress, TaskID

PIPED_WIDTH = 140
_SECONDS_BETWEEN_LINES = 10


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not made.is_terminal:
        made.width = PIPED_WIDTH
    return made


def say(text: str = "", style: str = "") -> None:
    console().print("\n".join(map(_line, text.split("\n"))), style=style, soft_wrap=True)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*("" if cell is None else plain(str(cell)) for cell in row))
    console().print(table)


def _line(text: str) -> str:
    return " " * (len(text) - len(text.lstrip(" "))) + plain(text)


class TerminalProgress:
    """A bar per activity on a terminal; a line now and then in a log."""

    def __init__(self, bars: "Progress") -> None:
        self._bars = bars
        self._tasks: dict[str, TaskID] = {}
        self._last_line = time.monotonic()

    def update(self, activity: str, done: int, total: int) -> None:
        if activity not in self._tasks:
            self._tasks[activity] = self._bars.add_task(activity)
            self._last_line = time.monotonic()
        self._bars.update(self._tasks[activity], completed=done, total=total)
        if self._bars.disable and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            self.say(f"{activity}: {done:,} of {total:,}")

    def say(self, message: str) -> None:
        self._bars.console.print(plain(message), soft_wrap=True)


@contextmanager
def showing_progress() -> Iterator[TerminalProgress]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    errors = console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=errors, transient=True, disable=not errors.is_terminal, refresh_per_second=4
    ) as bars:
        yield TerminalProgress(bars)
