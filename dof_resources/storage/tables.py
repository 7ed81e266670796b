"""One Parquet file per table and partition, written beside and renamed."""

import io
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import date, datetime
from functools import cache
from itertools import islice, repeat
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import polars as pl

from dof_core.catalog import Table
from dof_core.model.errors import DofError
from dof_core.model.hashing import digest
from dof_core.model.rows import Row
from dof_resources.storage.files import damaged, write_whole
from dof_resources.storage.places import Place
from dof_resources.storage.table_files import PUBLISHED, week_files

_SCALARS: dict[Any, pl.DataType] = {
    str: pl.String(),
    int: pl.Int64(),
    float: pl.Float64(),
    bool: pl.Boolean(),
    date: pl.Date(),
    datetime: pl.Datetime("us", "UTC"),
}
_ROWS_AT_ONCE = 20_000
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


@dataclass(frozen=True, slots=True)
class EncodedTable:
    """A week of a table, as its file will hold it."""

    table: Table[Any]
    partition: date
    frame: pl.DataFrame
    content: bytes

    @property
    def version(self) -> str:
        return content_version(self.content)


def content_version(*contents: bytes) -> str:
    """The same rows give the same file, so a file's digest is the version of its data."""
    return digest(*contents, size=8)


def encode(table: Table[Row], partition: date, rows: Sequence[Row]) -> EncodedTable:
    pieces = (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows) or 1, _ROWS_AT_ONCE))
    frame = pl.concat(_frame(table.row, piece) for piece in pieces)
    content = io.BytesIO()
    frame.select(pl.lit(partition).alias("week"), pl.all()).write_parquet(content)
    return EncodedTable(table, partition, frame, content.getvalue())


class Tables:
    def __init__(self, folder: Place, overlay: "Place | None" = None) -> None:
        """An `overlay` takes what is written, and its files are read in place of the folder's."""
        self.folder, self._overlay = folder, overlay

    @property
    def published(self) -> "Tables":
        """The tables as each week's report holds them. Whatever looks at other weeks reads these."""
        return Tables(self.folder, self.folder / PUBLISHED)

    def file(self, table: Table[Any], partition: date) -> Place:
        name = f"{table.name}/{partition}.parquet"
        return file if self._overlay and (file := self._overlay / name).exists() else self.folder / name

    def partitions(self, table: Table[Any]) -> list[date]:
        return list(map(date.fromisoformat, week_files(self.folder, self._overlay, table.name)))

    def write(self, table: Table[Row], partition: date, rows: Sequence[Row]) -> pl.DataFrame:
        encoded = encode(table, partition, rows)
        self.store(table, partition, encoded.content)
        return encoded.frame

    def store(self, table: Table[Any], partition: date, content: bytes) -> None:
        write_whole((self._overlay or self.folder) / table.name / f"{partition}.parquet", content)

    def read(self, table: Table[Row], partition: date) -> list[Row]:
        return rows_of(table.row, self.frame(table, partition))

    def frame(self, table: Table[Any], partition: date, columns: list[str] | None = None) -> pl.DataFrame:
        file = self.file(table, partition)
        try:
            # Polars fails when a file that it opened by path is replaced meanwhile.
            content = file.read_bytes()
            stored = pl.read_parquet_schema(content)
            return pl.read_parquet(content, columns=columns and [name for name in columns if name in stored])
        except FileNotFoundError:
            missing = f"The week of {partition} has no {table.name} yet."
            raise DofError(f"{missing} Run `dof run --week {partition}`.") from None
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            raise damaged(file) from None


def rows_of(row: type[Row], frame: pl.DataFrame) -> list[Row]:
    """Filled a column at a time, which is several times quicker than a frozen class's own constructor."""
    rows = [object.__new__(row) for _ in range(frame.height)]
    hints = _hints(row)
    for field in fields(row):  # type: ignore[arg-type]
        # A table that an earlier release wrote lacks the columns added since.
        is_stored = field.name in frame.columns or field.default is MISSING
        values = _values(frame[field.name], hints[field.name]) if is_stored else repeat(field.default)
        deque(map(object.__setattr__, rows, repeat(field.name), values), maxlen=0)
    return rows


def column_type(hint: Any) -> pl.DataType:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in {Union, UnionType}:
        return column_type(next(option for option in arguments if option is not NoneType))
    if origin is Literal:
        return _SCALARS[type(arguments[0])]
    if origin is tuple:
        return pl.List(column_type(arguments[0]))
    if is_dataclass(hint):
        return pl.Struct({name: column_type(field) for name, field in get_type_hints(hint).items()})
    return _SCALARS[hint]


def _frame(row: type[Any], rows: Sequence[Any]) -> pl.DataFrame:
    hints = get_type_hints(row).items()
    return pl.DataFrame([_column(name, hint, list(map(attrgetter(name), rows))) for name, hint in hints])


def _column(name: str, hint: Any, values: list[Any]) -> pl.Series:
    if get_origin(hint) is not tuple:
        return pl.Series(name, values, column_type(hint))
    # Polars builds a list column row by row, and slowly; regrouping one flat column is far quicker.
    inner = get_args(hint)[0]
    items = [item for value in values for item in value]
    flat = _frame(inner, items).to_struct() if is_dataclass(inner) else _column(name, inner, items)  # type: ignore[arg-type]
    owners = pl.Series([index for index, value in enumerate(values) for _ in value], dtype=pl.Int64)
    grouped = pl.DataFrame({"owner": owners, name: flat}).group_by("owner").agg(name)
    every_row = pl.select(owner=pl.int_range(len(values)))
    return every_row.join(grouped, "owner", "left", maintain_order="left")[name].fill_null([])


def _values(column: pl.Series, hint: Any) -> list[Any]:
    if is_dataclass(hint):
        return rows_of(hint, column.struct.unnest())  # type: ignore[arg-type]
    if get_origin(hint) is tuple:
        lengths = column.list.len()
        items = iter(_values(column.filter(lengths > 0).explode(), get_args(hint)[0]))
        return [tuple(islice(items, length)) for length in lengths.to_list()]
    values = column.to_list()
    # Names, statuses and reasons recur, and one copy of each will do.
    return list(map(dict[str, str]().setdefault, values, values)) if column.dtype == pl.String else values
