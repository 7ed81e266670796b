"""Choosing one date among the candidates."""

from collections.abc import Iterable
from datetime import date, timedelta

from dof_core.dates import Rung, Stamp

CONFIDENCE: dict[Rung, float] = {
    "json_ld": 0.97,
    "meta": 0.96,
    "feed": 0.95,
    "time": 0.93,
    "dateline": 0.9,
    "listing": 0.9,
    "url": 0.85,
    "pdf": 0.7,
    "search": 0.7,
    "llm": 0.6,
}
_ORDER = list(CONFIDENCE)


def choose_date(stamps: Iterable[Stamp], *, seen_on: date | None) -> Stamp | None:
    possible = [s for s in stamps if not seen_on or s.day <= seen_on + timedelta(days=1)]
    return min(possible, key=lambda s: (_ORDER.index(s.rung), s.day), default=None)
