"""An analyst's word on an event."""

from dataclasses import dataclass
from typing import Literal

Choice = Literal["accept", "reject"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """Fields left empty keep the judge's value."""

    event_id: str
    choice: Choice | None = None
    """None where the analyst only marked the event as the same as another."""
    category: str = ""
    vertical: str = ""
    strength: int | None = None
    same_as: str = ""
    note: str = ""
    analyst: str = ""
