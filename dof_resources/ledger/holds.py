"""Named locks that every machine sees. PostgreSQL frees them when their holder dies, or its machine goes silent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from dof_resources.ledger.database import Ledger, lock_key

_NOTICE_SILENCE = "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4"
_HOLDERS = text(
    """SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND granted
    AND (classid::bigint << 32) + objid::bigint = :key"""
)


@contextmanager
def hold(ledger: Ledger, name: str, when_taken: Callable[[], None] | None = None) -> Iterator[None]:
    """Hold the name alone, calling `when_taken` to wait or to raise. Without one, hold it along with others."""
    key, mode = {"key": _key(name)}, "" if when_taken else "_shared"
    with ledger.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.detach()  # The lock belongs to the session, which must never go back to the pool.
        connection.exec_driver_sql(_NOTICE_SILENCE)
        if when_taken:
            while not connection.scalar(text("SELECT pg_try_advisory_lock(:key)"), key):
                when_taken()
        else:
            connection.execute(text("SELECT pg_advisory_lock_shared(:key)"), key)
        try:
            yield
        finally:
            with suppress(DBAPIError):  # A lost session holds nothing.
                connection.execute(text(f"SELECT pg_advisory_unlock{mode}(:key)"), key)


def holders(ledger: Ledger, name: str) -> int:
    with ledger.read() as connection:
        return int(connection.execute(_HOLDERS, {"key": _key(name)}).scalar_one())


def _key(name: str) -> int:
    """Apart from the names of transactions, which a holder may well start."""
    return lock_key(f"held {name}")
