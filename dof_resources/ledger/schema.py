"""What the stores share. Each declares its own tables on `metadata`."""

import importlib
import pkgutil
from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, date, datetime
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import zstandard
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    Text,
    TypeDecorator,
)

from dof_core.model.text import encodable

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as UTC on every database."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class CleanText(TypeDecorator[str]):
    """Text from outside. PostgreSQL refuses NUL, and both databases refuse lone surrogates."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and encodable(value.replace("\0", " "))


class PackedText(TypeDecorator[str]):
    """Long text, stored compressed."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else zstandard.compress(value.encode("utf-8", "replace"))

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        return None if value is None else zstandard.decompress(value).decode()


_COLUMN_TYPES: dict[object, Any] = {
    str: CleanText,
    Literal: Text,
    bool: Boolean,
    int: Integer,
    float: Double,
    date: Date,
    datetime: Moment,
    **dict.fromkeys((list, tuple, Mapping), JSON),
}


def columns_of(row: type, *, key: Collection[str] = (), without: Collection[str] = ()) -> Iterator[Column[Any]]:
    """A column for each field of a dataclass. Only a field that may be None is nullable."""
    for name, hint in get_type_hints(row).items():
        if name not in without:
            kind, *others = get_args(hint) if get_origin(hint) in {Union, UnionType} else [hint]
            column_type = _COLUMN_TYPES[get_origin(kind) or kind]
            yield Column(name, column_type, primary_key=name in key, nullable=NoneType in others)


def all_tables() -> MetaData:
    package = importlib.import_module(__package__)
    for store in pkgutil.walk_packages(package.__path__, f"{__package__}."):
        if ".migrations" not in store.name:
            importlib.import_module(store.name)
    return metadata
