"""Dagster's SQLite event log, in the same files, without an engine and a checkpoint for every event.

Those cost a `dof` command seconds, and no setting turns them off, so the private `_connect` is overridden.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from dagster import EventLogEntry
from dagster._core.storage.event_log import SqliteEventLogStorage
from sqlalchemy import Connection, Engine, create_engine

from dof_resources.ledger.database import BUSY_SECONDS


class OpenEventLog(SqliteEventLogStorage):
    """For a process that makes one run: each file stays open until `dispose`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._engines: dict[str, Engine] = {}
        super().__init__(*args, **kwargs)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    def store_event(self, event: EventLogEntry) -> None:
        super().store_event(event)
        # The UI follows a run by watching this file, which a write to its journal leaves untouched.
        os.utime(self.path_for_shard(event.run_id))

    def dispose(self) -> None:
        super().dispose()
        while self._engines:
            self._engines.popitem()[1].dispose()

    @contextmanager
    def _connect(self, shard: str) -> Iterator[Connection]:
        if shard not in self._engines:
            with super()._connect(shard):  # It makes the tables.
                url = self.conn_string_for_shard(shard)
                self._engines[shard] = create_engine(url, connect_args={"timeout": BUSY_SECONDS})
        with self._db_lock, self._engines[shard].begin() as connection:
            connection.exec_driver_sql("PRAGMA synchronous=NORMAL")
            yield connection
