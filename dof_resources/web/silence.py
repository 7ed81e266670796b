"""Hosts that accept connections and never answer. Once may be a fault; run after run, it is a refusal."""

from sqlalchemy import Connection

from dof_resources.ledger.collection.news import read_notes, save_notes

_NOTE = "silent hosts"


class SilentHosts:
    def __init__(self) -> None:
        self.silent: set[str] = set()
        self.answered: set[str] = set()
        self._earlier: set[str] = set()

    def is_refusing(self, host: str) -> bool:
        return host in self._earlier and host in self.silent and host not in self.answered

    def load(self, connection: Connection) -> None:
        self._earlier = _stored(connection)

    def save(self, connection: Connection) -> None:
        stored = _stored(connection)
        # Where nobody answered, the fault may have been the proxy's.
        if self.answered and (still_silent := (stored | self.silent) - self.answered) != stored:
            save_notes(connection, [(_NOTE, sorted(still_silent))])


def _stored(connection: Connection) -> set[str]:
    return set(read_notes(connection, [_NOTE]).get(_NOTE, ()))
