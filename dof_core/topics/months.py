"""A calendar month, known by its first day."""

import re
from datetime import date, timedelta

from dof_core.language.display import day_text
from dof_core.model.errors import BadInput
from dof_core.model.week import Week, monday_of


def parse_month(text: str) -> date:
    """Read `2026-12`, or any day of the month."""
    if (found := re.fullmatch(r"([12]\d{3})-(\d\d?)(?:-\d\d?)?", text.strip())) and 1 <= int(found[2]) <= 12:
        return date(int(found[1]), int(found[2]), 1)
    raise BadInput(f"{text!r} is not a month. Write one such as 2026-12.")


def month_before(day: date) -> date:
    return (day.replace(day=1) - timedelta(days=1)).replace(day=1)


def mondays_of(month: date) -> list[date]:
    """Those of every week that has a day in the month."""
    days = (month + timedelta(days=n) for n in range(31))
    return sorted({monday_of(day) for day in days if day.month == month.month})


def months_of(week: Week) -> list[date]:
    return sorted({week.monday.replace(day=1), week.sunday.replace(day=1)})


def month_text(month: date) -> str:
    return day_text(month).partition(" ")[2]
