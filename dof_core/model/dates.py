"""A publication date, with where it came from."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal
from zoneinfo import ZoneInfo

Rung = Literal["user", "json_ld", "meta", "feed", "time", "dateline", "listing", "url", "pdf", "search", "llm"]


@dataclass(frozen=True, slots=True)
class Stamp:
    day: date
    """The calendar day as the source wrote it."""
    rung: Rung
    moment: datetime | None = None
    """The instant, where the source gave both a time and a zone."""
    confidence: float = 0.9

    def day_in(self, timezone: str) -> date:
        return self.moment.astimezone(ZoneInfo(timezone)).date() if self.moment else self.day
