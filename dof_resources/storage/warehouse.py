"""DuckDB over the Parquet files. No database file is shared, so no run ever waits for a reader."""

import glob
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import MappingProxyType
from typing import Any

import duckdb

from dof_core.catalog import TABLES
from dof_core.model.errors import BadInput, DofError
from dof_resources.storage.files import damaged, refuse_other_kind, replacing
from dof_resources.storage.places import Place
from dof_resources.storage.table_files import PUBLISHED, week_files

OtherTables = Mapping[str, Callable[[], Any]]
"""Tables that are not kept in files. Each function gives a data frame, and is called only if that is needed."""

_NO_OTHERS: OtherTables = MappingProxyType({})
_OWN_MARK = "Written by DOF"
_shared = cache(duckdb.connect)


@contextmanager
def open_warehouse(
    folder: Place, query: str = "", others: OtherTables = _NO_OTHERS
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection with one view per table, over all its weeks as published. Given a query, only those it names."""
    names = [*table_names(folder), *others]
    with duckdb.connect() as connection, TemporaryDirectory() as scratch:
        reach(connection, folder)
        try:
            for name in [name for name in names if name in query.lower()] or names:
                if name in others:
                    # DuckDB reads a frame only through PyArrow, which DOF does without.
                    others[name]().write_parquet(file := Path(scratch, f"{name}.parquet"))
                    files = [exactly(file)]
                else:
                    files = list(map(exactly, week_files(folder, folder / PUBLISHED, name).values()))
                connection.read_parquet(files, union_by_name=True).create_view(name)
            yield connection
        except duckdb.Error as error:
            raise _explained(error, folder, *others) from None


def reach(connection: duckdb.DuckDBPyConnection, folder: Place) -> None:
    """Let DuckDB read object storage through the same client as everything else."""
    if not isinstance(folder, Path) and not any(folder.protocol in name for name in connection.list_filesystems()):
        connection.register_filesystem(folder.fs)


def exactly(file: Place) -> str:
    """DuckDB takes a path for a pattern, and would read `home1` for `home[1]`."""
    return glob.escape(str(file))


def table_names(folder: Place) -> list[str]:
    return sorted({file.parent.name for file in folder.glob("*/[0-9]*.parquet")})


def week_records(
    folder: Place, table: str, weeks: Sequence[date], condition: str, *values: object
) -> list[dict[str, Any]]:
    """Some weeks' rows that meet an SQL condition, oldest week first."""
    stored = week_files(folder, folder / PUBLISHED, table)
    files = [exactly(stored[str(week)]) for week in sorted(weeks) if str(week) in stored]
    if not files:
        return []
    try:
        with _shared().cursor() as cursor:
            reach(cursor, folder)
            query = f"FROM read_parquet(?, union_by_name = true) WHERE {condition} ORDER BY week"
            result = cursor.execute(query, [files, *values])
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]
    except duckdb.Error as error:
        raise _explained(error, folder) from None


def write_snapshot(folder: Place, file: Path, others: OtherTables = _NO_OTHERS) -> None:
    """A database file with every table, for an analyst's own tools. It is swapped in by rename."""
    refuse_other_kind(file, "snapshot as DOF wrote it", _is_snapshot)
    with replacing(file) as beside, open_warehouse(folder, others=others) as connection:
        quoted = str(beside).replace("'", "''")
        connection.execute(f"ATTACH '{quoted}' AS snapshot")
        for name in (*table_names(folder), *others):
            connection.execute(f'CREATE TABLE snapshot."{name}" AS FROM "{name}"')
        for name in others:  # An analyst may well add a table of their own under such a name.
            connection.execute(f"COMMENT ON TABLE snapshot.{name} IS '{_OWN_MARK}'")


def _is_snapshot(file: Path) -> bool:
    """A database that holds DOF's tables alone: one to which an analyst has added is theirs."""
    with file.open("rb") as stream:
        if stream.read(12)[8:] != b"DUCK" or Path(f"{file}.wal").exists():
            return False
    with TemporaryDirectory() as scratch:
        # A copy, since the analyst's program may hold the file's lock.
        copy = shutil.copyfile(file, Path(scratch, "copy.duckdb"))
        unmarked = "SELECT table_name FROM information_schema.tables WHERE table_comment IS DISTINCT FROM ?"
        try:
            with duckdb.connect(copy, read_only=True) as database:
                names = database.execute(unmarked, [_OWN_MARK]).fetchall()
        except duckdb.Error:
            return False
    return {name for (name,) in names} <= {table.name for table in TABLES}


def _explained(error: duckdb.Error, folder: Place, *others: str) -> DofError:
    if not isinstance(error, duckdb.ParserException | duckdb.BinderException | duckdb.CatalogException):
        reach(cursor := _shared().cursor(), folder)
        files: list[Place] = list(folder.rglob("[0-9]*.parquet"))
        for file in sorted(files, key=str):
            try:
                cursor.execute("SELECT max(hash(t)) FROM read_parquet(?) t", [exactly(file)])
            except duckdb.Error:
                return damaged(file)
    names = (
        ", ".join(sorted([*stored, *others])) if (stored := table_names(folder)) else "none yet; run `dof run` first"
    )
    return BadInput(f"{error}\nThe tables are: {names}.")
