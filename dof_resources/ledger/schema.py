"""What the stores share. Each declares its own tables on `metadata`."""

import importlib
import pkgutil
from datetime import UTC, datetime

from sqlalchemy import DateTime, Dialect, MetaData, Text, TypeDecorator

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


def all_tables() -> MetaData:
    package = importlib.import_module(__package__)
    for store in pkgutil.walk_packages(package.__path__, f"{__package__}."):
        if ".migrations" not in store.name:
            importlib.import_module(store.name)
    return metadata
