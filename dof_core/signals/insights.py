"""What earlier weeks add to a signal. It informs the reader and never changes a rank."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True, kw_only=True)
class PastSignal:
    """The columns of an earlier week's `Signal` that are worth loading for a whole year."""

    week: date
    """The Monday of the report that holds it."""
    event_id: str
    subject_id: str
    published: date
    category: str
    vertical: str
    strength: int
    title: str
    link: str
    timing: str = ""
    counterparties: tuple[str, ...] = ()
    pick: bool = False
