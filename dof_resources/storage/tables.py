"""One Parquet file per table and partition, written beside and renamed."""

import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl

from dof_core.catalog import Table
from dof_core.model.errors import DofError
from dof_core.model.hashing import digest
from dof_core.model.rows import Row
from dof_resources.storage.files import damaged, write_whole
from dof_resources.storage.frames import SubjectParts, frame_of, rows_of
from dof_resources.storage.places import Place
from dof_resources.storage.table_files import PUBLISHED, week_files


@dataclass(frozen=True)
class EncodedTable:
    """A week of a table, as its file holds it. Nothing is unpacked until it is asked for."""

    table: Table[Any]
    content: bytes
    file: "Place | None" = None
    """Where it was read from."""

    @cached_property
    def version(self) -> str:
        return content_version(self.content)

    @cached_property
    def frame(self) -> pl.DataFrame:
        return self.select()

    def select(self, columns: list[str] | None = None, **equal: object) -> pl.DataFrame:
        """Only these columns, of the rows with these values, are unpacked."""
        try:
            rows = pl.scan_parquet(self.content).filter(True, **equal)
            stored = rows.collect_schema()
            return rows.select(name for name in columns or stored if name in stored).collect()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            if self.file is None:
                raise
            raise damaged(self.file) from None

    def by_subject(self, size: int, columns: list[str] | None = None) -> Sequence[list[Any]]:
        return SubjectParts(self.table.row, self.select(columns), size)


def content_version(*contents: bytes) -> str:
    """The same rows give the same file, so a file's digest is the version of its data."""
    return digest(*contents, size=8)


def encode(table: Table[Row], partition: date, rows: Iterable[Row]) -> EncodedTable:
    content = io.BytesIO()
    frame_of(table.row, rows).select(pl.lit(partition).alias("week"), pl.all()).write_parquet(content)
    return EncodedTable(table, content.getvalue())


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

    def files(self, table: Table[Any]) -> dict[date, Place]:
        files = week_files(self.folder, self._overlay, table.name)
        return {date.fromisoformat(monday): file for monday, file in files.items()}

    def partitions(self, table: Table[Any]) -> list[date]:
        return list(self.files(table))

    def write(self, table: Table[Row], partition: date, rows: Iterable[Row]) -> None:
        self.store(table, partition, encode(table, partition, rows).content)

    def store(self, table: Table[Any], partition: date, content: bytes) -> None:
        """A file that would not change is left alone: other weeks go by its time."""
        file = (self._overlay or self.folder) / table.name / f"{partition}.parquet"
        with suppress(FileNotFoundError):
            if file.read_bytes() == content:
                return
        write_whole(file, content)

    def load(self, table: Table[Row], partition: date) -> EncodedTable:
        file = self.file(table, partition)
        try:
            # Polars fails when a file that it opened by path is replaced meanwhile.
            return EncodedTable(table, file.read_bytes(), file)
        except FileNotFoundError:
            missing = f"The week of {partition} has no {table.name} yet."
            raise DofError(f"{missing} Run `dof run --week {partition}`.") from None

    def version(self, table: Table[Any], partition: date) -> str:
        """Empty where there is no file."""
        return self.load(table, partition).version if self.file(table, partition).exists() else ""

    def read(self, table: Table[Row], partition: date) -> list[Row]:
        return rows_of(table.row, self.frame(table, partition))

    def frame(
        self, table: Table[Any], partition: date, columns: list[str] | None = None, **equal: object
    ) -> pl.DataFrame:
        return self.load(table, partition).select(columns, **equal)
