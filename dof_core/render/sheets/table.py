"""A table, described once and written as CSV or as a worksheet."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from dof_core.language.display import label, plain


@dataclass(frozen=True, slots=True)
class Hyperlink:
    """Words that open an address. CSV holds the words alone."""

    text: str
    url: str


Cell = str | int | float | date | Hyperlink | None
Style = Literal["text", "prose", "date", "number", "share", "input"]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    width: float
    style: Style = "text"
    title: str = ""
    """The worksheet's heading, where the name in words will not do."""
    choices: Sequence[str | int] = ()
    hint: str = ""

    @property
    def heading(self) -> str:
        return self.title or label(self.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class OutputTable:
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    frozen_columns: int = 1
    marked_rows: int = 0
    """So many rows at the top are picks."""


def write_csv(table: OutputTable) -> bytes:
    out = io.TextIOWrapper(content := io.BytesIO(), "utf-8", newline="", write_through=True)
    writer = csv.writer(out)
    writer.writerow(column.name for column in table.columns)
    writer.writerows(map(csv_cell, row) for row in table.rows)
    return content.getvalue()


def inert(text: str) -> str:
    """Text that a spreadsheet will not calculate when it opens the CSV."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, Hyperlink):
        cell = cell.text
    return inert(plain(cell)) if isinstance(cell, str) else cell
