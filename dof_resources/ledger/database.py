"""The ledger's connection: SQLite in WAL mode, or PostgreSQL."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock
from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.dialects import sqlite

from dof_core.errors import BadInput
from dof_core.hashing import digest

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 120

Item = TypeVar("Item")


class Ledger:
    def __init__(self, url: str | URL) -> None:
        self.url = make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            options = {"timeout": BUSY_SECONDS, "isolation_level": None}
            self.engine = create_engine(self.url, connect_args=options, max_overflow=-1)
            event.listen(self.engine, "connect", _tune_sqlite)
        else:
            self.engine = create_engine(self.url, pool_pre_ping=True, max_overflow=-1)
        if self._is_behind():
            self._migrate()

    @classmethod
    def at(cls, file: Path) -> Self:
        return cls(URL.create("sqlite", database=str(file)))

    def read(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    @contextmanager
    def write(self, exclusive: str = "") -> Iterator[Connection]:
        """One transaction. Those that give the same `exclusive` name take turns, across all processes."""
        with self.engine.begin() as connection:
            if self.is_sqlite:
                # A transaction that upgrades from reading to writing fails instead of waiting its turn.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif exclusive:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": lock_key(exclusive)})
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def _is_behind(self) -> bool:
        """Answered without importing Alembic, which would slow every command."""
        known = sorted(file.name.split("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.read() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return True
            stored = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if stored and stored not in known:
            raise BadInput(
                f"The ledger {self.url.database} was written by a newer DOF (format {stored}; "
                f"this one reads up to {known[-1]}). Upgrade DOF. Nothing was changed."
            )
        return bool(stored != known[-1])

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        # SQLite does not wait for its turn to change the journal mode.
        with FileLock(f"{self.url.database}.lock") if self.is_sqlite else nullcontext():
            if self.is_sqlite:
                with self.read() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            with self.write("migrate") as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")


def lock_key(name: str) -> int:
    """The number by which PostgreSQL knows an advisory lock."""
    return int(digest(name, size=7), 16)


def insert_for(connection: Connection, table: Table) -> sqlite.Insert:
    """An INSERT that knows ON CONFLICT, which both databases spell alike."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)  # type: ignore[return-value]


def insert_new(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows whose keys are not there yet."""
    if rows:
        connection.execute(insert_for(connection, table).on_conflict_do_nothing(), rows)


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert the rows, overwriting the given columns where the primary key exists."""
    if rows:
        insert = insert_for(connection, table)
        changes = {name: insert.excluded[name] for name in rows[0] if not table.c[name].primary_key}
        connection.execute(insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes), rows)


def chunks(items: Sequence[Item], size: int = 5000) -> Iterator[Sequence[Item]]:
    """Pieces small enough for an IN clause."""
    return (items[start : start + size] for start in range(0, len(items), size))


def _tune_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA synchronous=NORMAL")
