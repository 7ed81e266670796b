"""Single stages of the pipeline on a user's own rows. Each module here offers one `STAGE`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dof_cli.stages.files import read_named_file

if TYPE_CHECKING:
    from dof_resources.home import Home

Row = dict[str, Any]
Measures = dict[str, float | int]

_MANY_ROWS = 200
"""Fewer pages would not repay even the import of the process pool."""


@dataclass(frozen=True)
class Inputs:
    rows: Sequence[Row]
    folder: Path
    given_home: "Home | Path | None" = None

    @cached_property
    def home(self) -> "Home":
        """Opened at first use: the stages that only read pages need none, and start sooner without."""
        from dof_resources.home import Home, recovery

        return self.given_home if isinstance(self.given_home, Home) else recovery.open_home(self.given_home)

    def read(self, name: str) -> bytes:
        """A file that a row names, relative to the rows' file and perhaps gzipped."""
        return read_named_file(self.folder / name)

    def each_page(self, read: Callable[[bytes, str], Row]) -> Iterator[Row]:
        """What `read` makes of each row's file and address. Many rows are read on all cores."""
        calls = (partial(read, self.read(row["file"]), row["url"]) for row in self.rows)
        if len(self.rows) < _MANY_ROWS:
            return (call() for call in calls)
        from dof_resources.runtime.parallel import results_of

        return results_of(calls, len(self.rows), processes=0)


@dataclass(frozen=True)
class Stage:
    required: tuple[str, ...]
    """The fields that every row must have."""
    run: Callable[[Inputs], Iterable[Row]]
    """One result per row, in order, without the id."""
    score: Callable[[Sequence[Row], Sequence[Row]], Measures]
    """Named measures, from the labelled rows and their results."""
