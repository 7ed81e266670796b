"""Single stages of the pipeline on a user's own rows. Each module here offers one `STAGE`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dof_cli.stages.files import read_named_file
from dof_resources.home import Home

Row = dict[str, Any]
Measures = dict[str, float | int]


@dataclass(frozen=True)
class Inputs:
    rows: Sequence[Row]
    folder: Path
    home: Home

    def read(self, name: str) -> bytes:
        """A file that a row names, relative to the rows' file and perhaps gzipped."""
        return read_named_file(self.folder / name)


@dataclass(frozen=True)
class Stage:
    required: tuple[str, ...]
    """The fields that every row must have."""
    run: Callable[[Inputs], Iterable[Row]]
    """One result per row, in order, without the id."""
    score: Callable[[Sequence[Row], Sequence[Row]], Measures]
    """Named measures, from the labelled rows and their results."""
