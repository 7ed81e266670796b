"""Moving a home's ledger from SQLite to PostgreSQL: all of it, or nothing."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path

from sqlalchemy import Connection, Row, Table, func, select
from sqlalchemy.exc import DBAPIError

from dof_core.model.errors import BadInput, DofError
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.schema import all_tables
from dof_resources.runtime.progress import Progress

ROWS_AT_ONCE = 500


@contextmanager
def moving_ledger(file: Path, new: Ledger | None, moved_file: Path, progress: Progress) -> Iterator[int]:
    """Gives the count of rows copied and verified. They are committed when the block ends well."""
    if not new:
        raise BadInput("Set DOF_LEDGER_URL to the new database, as postgresql+psycopg2://user:password@host/name.")
    if not file.exists():
        raise BadInput(f"There is no {file} to move. Check --home; it may have been moved already.")
    tables = all_tables().sorted_tables
    with closing(Ledger.at(file)) as old:
        _refuse_if_open(old)
        # The write lock is held, so that nothing can be added behind the copy's back.
        with old.write() as source, new.write("move") as target:
            if used := [table.name for table in tables if target.execute(select(table).limit(1)).first()]:
                raise BadInput(
                    f"The database {new.url.database} already holds rows (in {', '.join(used[:3])}). "
                    "Name an empty one in DOF_LEDGER_URL. Nothing was changed."
                )
            rows = 0
            for done, table in enumerate(tables):
                progress.update("Moving tables", done, len(tables))
                rows += _copy(table, source, target)
            yield rows
    file.replace(moved_file)


def _refuse_if_open(old: Ledger) -> None:
    """SQLite leaves WAL mode only where nobody else has the file open, and then holds everything in that one file."""
    old.close()
    with closing(sqlite3.connect(str(old.url.database), timeout=0)) as alone:
        try:
            alone.execute("PRAGMA journal_mode=DELETE")
            alone.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError:
            raise DofError(f"{old.url.database} is in use. Stop `dof ui` and any run, then move it.") from None


def _copy(table: Table, source: Connection, target: Connection) -> int:
    count = checksum = 0
    try:
        for rows in source.execute(select(table)).partitions(ROWS_AT_ONCE):
            target.execute(table.insert(), [row._asdict() for row in rows])
            count, checksum = count + len(rows), checksum + sum(map(_hash, rows))
    except DBAPIError as error:
        raise DofError(f"The table {table.name} could not be copied: {error.orig} Nothing was moved.") from None
    arrived = target.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE))
    if sum(map(_hash, arrived)) != checksum:
        raise DofError(f"The table {table.name} reads differently from PostgreSQL. Nothing was moved.")
    if (numbered := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, numbered.name)
        target.execute(select(func.setval(sequence, func.max(numbered))))
    return count


def _hash(row: Row[*tuple[object, ...]]) -> int:
    """Their sum does not depend on the rows' order."""
    written = json.dumps(tuple(row), default=lambda value: value.hex() if isinstance(value, bytes) else str(value))
    return int.from_bytes(blake2b(written.encode(), digest_size=16).digest())
