"""The ledger's connection: SQLite in WAL mode, or PostgreSQL."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from operator import itemgetter
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock
from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Select,
    Table,
    Text,
    create_engine,
    event,
    inspect,
    make_url,
    text,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError

from dof_core.model.errors import INSTALL_CLUSTER, BadInput, DofError
from dof_core.model.hashing import digest
from dof_core.model.text import squeeze
from dof_resources.ledger.formats import MIGRATIONS, STORED_FORMAT, is_current
from dof_resources.ledger.schema import CleanText, all_tables
from dof_resources.runtime.faults import ledger_fault

BUSY_SECONDS = 120
CONNECT_SECONDS = 15
POSTGRESQL = "postgresql+psycopg2"

_TOLD_AFTER_SECONDS = 15

Item = TypeVar("Item")
log = logging.getLogger(__name__)


class Ledger:
    def __init__(self, url: str | URL) -> None:
        self.url = make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            options = {"timeout": BUSY_SECONDS, "isolation_level": None}
            self.engine = create_engine(self.url, connect_args=options, max_overflow=-1)
            event.listen(self.engine, "connect", _tune_sqlite)
            event.listen(self.engine, "handle_error", self._explain)
        else:
            options = {} if "connect_timeout" in self.url.query else {"connect_timeout": CONNECT_SECONDS}
            self.engine = create_engine(self.url, connect_args=options, pool_pre_ping=True, max_overflow=-1)
        if self._is_behind():
            self._migrate()

    def __reduce__(self) -> tuple[type[Self], tuple[URL]]:
        return type(self), (self.url,)

    @classmethod
    def at(cls, file: Path) -> Self:
        return cls(URL.create("sqlite", database=str(file)))

    @classmethod
    def named(cls, address: str) -> Self:
        """The ledger that a user has named. No error repeats the address, which holds a password."""
        try:
            url = make_url(address)
            # Hosted databases hand out addresses that name no driver.
            return cls(url.set(drivername=POSTGRESQL) if url.drivername in {"postgres", "postgresql"} else url)
        except (ArgumentError, ValueError):
            raise BadInput(f"DOF_LEDGER_URL is not of the form {POSTGRESQL}://user:password@host/name.") from None
        except ImportError as error:
            raise BadInput(f"DOF_LEDGER_URL needs {error.name}. {INSTALL_CLUSTER}") from None
        except DBAPIError as error:
            cause = squeeze(str(error.orig))
            advice = "Check the address, and that the server is running. Nothing was changed."
            raise DofError(f"The ledger of DOF_LEDGER_URL cannot be opened: {cause} {advice}") from None

    def read(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    @contextmanager
    def write(self, exclusive: str = "") -> Iterator[Connection]:
        """One transaction. Those that give the same `exclusive` name, or none, take turns, across all processes."""
        with self.engine.begin() as connection:
            if self.is_sqlite:
                # A transaction that upgrades from reading to writing fails instead of waiting its turn.
                self._begin_writing(connection)
            else:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": lock_key(exclusive)})
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def _begin_writing(self, connection: Connection) -> None:
        """SQLite waits in silence and is deaf to Ctrl+C, so it gets a second at a time."""
        database: Any = connection.connection.driver_connection
        database.execute("PRAGMA busy_timeout=1000")
        try:
            for waited in range(1, BUSY_SECONDS):
                try:
                    database.execute("BEGIN IMMEDIATE")
                    return
                except sqlite3.Error as error:
                    if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                        break
                if waited == _TOLD_AFTER_SECONDS:
                    log.warning("Waiting for another program that is writing to %s.", self.url.database)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        finally:
            database.execute(f"PRAGMA busy_timeout={BUSY_SECONDS * 1000}")

    def _explain(self, context: ExceptionContext) -> None:
        if fault := ledger_fault(str(context.original_exception), str(self.url.database)):
            raise fault

    def _is_behind(self) -> bool:
        with self.read() as connection:
            is_made = inspect(connection).has_table("alembic_version")
            stored = connection.scalar(text(STORED_FORMAT)) if is_made else None
        return not is_current(stored, str(self.url.database))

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
                if not self.is_sqlite:
                    _sort_as_sqlite_does(connection)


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
    """Insert the rows, overwriting the given columns where the primary key exists. A key's last row counts."""
    if rows:
        insert, key = insert_for(connection, table), table.primary_key.columns.keys()
        changes = {name: insert.excluded[name] for name in rows[0] if name not in key}
        # PostgreSQL refuses to change a row twice in one statement.
        latest = dict(zip(map(itemgetter(*key), rows), rows, strict=True))
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changes), list(latest.values()))


def chunks(items: Sequence[Item], size: int = 5000) -> Iterator[Sequence[Item]]:
    """Pieces small enough for an IN clause."""
    return (items[start : start + size] for start in range(0, len(items), size))


def rows_among(
    connection: Connection, query: Select[*tuple[Any, ...]], column: ColumnElement[Any], values: Sequence[object]
) -> Iterator[Any]:
    """The query's rows whose column holds one of these values, however many they are."""
    for some in chunks(values):
        yield from connection.execute(query.where(column.in_(some))).all()


def execute_among(connection: Connection, change: Any, column: ColumnElement[Any], values: Sequence[object]) -> None:
    """The same for an UPDATE or a DELETE."""
    for some in chunks(values):
        connection.execute(change.where(column.in_(some)))


def _sort_as_sqlite_does(connection: Connection) -> None:
    """By code point, whatever the server's language, so that the same ledger gives the same tables."""
    for table in all_tables().tables.values():
        texts = [column.name for column in table.c if isinstance(column.type, Text | CleanText)]
        if changes := ", ".join(f'ALTER "{name}" TYPE text COLLATE "C"' for name in texts):
            connection.exec_driver_sql(f'ALTER TABLE "{table.name}" {changes}')


def _tune_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA synchronous=NORMAL")
    connection.execute("PRAGMA wal_autocheckpoint=5000")
