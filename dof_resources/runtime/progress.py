"""How long work tells whoever is watching, in a terminal or in Dagster's log."""

from typing import Protocol


class Progress(Protocol):
    def update(self, activity: str, done: int, total: int) -> None:
        """Cheap enough to call for every item."""

    def say(self, message: str) -> None: ...


class Silent:
    def update(self, activity: str, done: int, total: int) -> None:
        pass

    def say(self, message: str) -> None:
        pass
