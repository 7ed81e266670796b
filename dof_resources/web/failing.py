"""What earlier runs learnt of hosts that fail: those that are down, and those that never answer."""

import time

from sqlalchemy import Connection

from dof_resources.ledger.collection.news import read_notes, save_notes

DOWN_SECONDS = 3600
"""For this long, a host that failed every try of a run gets one try, and no waits, until it serves something."""
_SILENT, _DOWN = "silent hosts", "down hosts"


class FailingHosts:
    def __init__(self) -> None:
        self.silent: set[str] = set()
        """They accepted a connection and sent nothing. Once may be a fault; run after run, it is a refusal."""
        self.answered: set[str] = set()
        self.given_up: set[str] = set()
        self.served: set[str] = set()
        self._silent_before: set[str] = set()
        self._due_at: dict[str, float] = {}

    def is_refusing(self, host: str) -> bool:
        return host in self._silent_before and host in self.silent and host not in self.answered

    def seconds_until_due(self, host: str) -> float:
        return 0 if host in self.served else max(0, self._due_at.get(host, 0) - time.time())

    def load(self, connection: Connection) -> None:
        notes = read_notes(connection, [_SILENT, _DOWN])
        self._silent_before, self._due_at = set(notes.get(_SILENT, ())), notes.get(_DOWN, {})

    def save(self, connection: Connection) -> None:
        """Where nobody answered, the fault may have been the proxy's, so no host is blamed anew."""
        notes, now = read_notes(connection, [_SILENT, _DOWN]), time.time()
        silent, due_at = set(notes.get(_SILENT, ())), notes.get(_DOWN, {})
        if self.answered and (still_silent := (silent | self.silent) - self.answered) != silent:
            save_notes(connection, [(_SILENT, sorted(still_silent))])
        down = {host for host in self.given_up if (self.served or host in due_at) and due_at.get(host, 0) < now}
        renewed = due_at | dict.fromkeys(down, now + DOWN_SECONDS)
        if (kept := {host: at for host, at in renewed.items() if at > now and host not in self.served}) != due_at:
            save_notes(connection, [(_DOWN, kept)])
