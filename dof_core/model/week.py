"""The week: Monday 00:00 to Sunday 24:00 in one time zone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from dof_core.model.errors import BadInput

_ISO_WEEK = re.compile(r"(\d{4})-?W(\d{1,2})", re.IGNORECASE)
_EARLIEST_YEAR = 1995


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


@dataclass(frozen=True, order=True)
class Week:
    monday: date
    timezone: str = "UTC"

    @classmethod
    def containing(cls, day: date, timezone: str = "UTC") -> Self:
        return cls(monday_of(day), timezone)

    @classmethod
    def last_complete(cls, now: datetime, timezone: str = "UTC") -> Self:
        return cls.containing(now.astimezone(ZoneInfo(timezone)).date(), timezone).shifted(-1)

    @classmethod
    def parse(cls, text: str, timezone: str = "UTC") -> Self:
        """Read `2026-W52`, or any day of the week as `2026-12-21`."""
        try:
            if named := _ISO_WEEK.fullmatch(text.strip()):
                day = date.fromisocalendar(int(named[1]), int(named[2]), 1)
            else:
                day = date.fromisoformat(text.strip())
        except ValueError:
            raise BadInput(f"{text!r} is not a week. Write a day (2026-12-21) or a week (2026-W52).") from None
        if day.year < _EARLIEST_YEAR:
            raise BadInput(f"{text!r} is before {_EARLIEST_YEAR}. Check the year.")
        return cls.containing(day, timezone)

    @property
    def key(self) -> str:
        """The partition key."""
        return self.monday.isoformat()

    @property
    def label(self) -> str:
        year, number, _ = self.monday.isocalendar()
        return f"{year}-W{number:02}"

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)

    @property
    def start(self) -> datetime:
        return datetime.combine(self.monday, time.min, ZoneInfo(self.timezone))

    @property
    def end(self) -> datetime:
        """The first moment after the week."""
        return self.shifted(1).start

    def shifted(self, weeks: int) -> Self:
        return type(self)(self.monday + timedelta(weeks=weeks), self.timezone)

    def through(self, last: Self) -> Iterator[Self]:
        return (self.shifted(n) for n in range((last.monday - self.monday).days // 7 + 1))

    def discovery_start(self, days: int) -> date:
        """The first of the `days` days that end with this week."""
        return self.sunday - timedelta(days=days - 1)

    def __contains__(self, day: date) -> bool:
        return self.monday <= day <= self.sunday
