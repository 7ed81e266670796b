"""Rows as a Polars frame, and back. A frame takes a third of the memory, so only the rows in use are objects."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime
from functools import cache
from itertools import islice, pairwise, repeat
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import polars as pl

from dof_core.model.rows import Row

_SCALARS: dict[Any, pl.DataType] = {
    str: pl.String(),
    int: pl.Int64(),
    float: pl.Float64(),
    bool: pl.Boolean(),
    date: pl.Date(),
    datetime: pl.Datetime("us", "UTC"),
}
_ROWS_AT_ONCE = 4_000
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


class SubjectParts(Sequence[list[Row]]):
    """A table in parts of about `size` rows, each of whole subjects. A part's rows are made when it is asked for."""

    def __init__(self, row: type[Row], frame: pl.DataFrame, size: int) -> None:
        self._row, self._frame = row, frame.sort("subject_id", maintain_order=True)
        firsts = self._frame["subject_id"].is_first_distinct().arg_true()
        self._bounds = list(pairwise([*firsts.filter((firsts // size).is_first_distinct()), frame.height]))

    def __len__(self) -> int:
        return len(self._bounds)

    def __getitem__(self, place: int) -> list[Row]:  # type: ignore[override]
        return rows_of(self._row, self._frame[slice(*self._bounds[place])])


def frame_of(row: type[Row], rows: Iterable[Row]) -> pl.DataFrame:
    rest = iter(rows)
    pieces = [_frame(row, piece) for piece in iter(lambda: list(islice(rest, _ROWS_AT_ONCE)), [])]
    return pl.concat(pieces or [_frame(row, [])], rechunk=True)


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


@cache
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
    hints = _hints(row).items()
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
