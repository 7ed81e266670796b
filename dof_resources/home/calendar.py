"""Which weeks a home has."""

from datetime import UTC, datetime

from dof_core.model.week import Week
from dof_resources.home.folder import Home
from dof_resources.storage.files import write_whole

WEEKS_BACK = 12
FIRST_USE = "first-use.txt"
"""Holds the last complete week at the time of the home's first use."""


def last_complete_week(timezone: str) -> Week:
    return Week.last_complete(datetime.now(UTC), timezone)


def first_week(home: Home, reaching: Week | None = None) -> Week:
    """The first partition: twelve weeks before the home's first use, or the earliest week ever asked for."""
    file = home.path / "first-week.txt"
    stored = Week.parse(file.read_text("utf-8"), home.settings.timezone) if file.exists() else None
    first = stored or last_complete_week(home.settings.timezone).shifted(1 - WEEKS_BACK)
    first = min(first, reaching or first)
    if not (home.path / FIRST_USE).exists():
        write_whole(home.path / FIRST_USE, f"{last_complete_week(home.settings.timezone).key}\n".encode())
    if first != stored:
        write_whole(file, f"{first.key}\n".encode())
    return first


def overdue_weeks(home: Home) -> list[Week]:
    """Recent weeks with no report: those after the latest, and any that ended since the home's first use."""
    last, zone, reported = last_complete_week(home.settings.timezone), home.settings.timezone, home.reports.weeks()
    file = home.path / FIRST_USE
    marks = [Week(max(reported), zone)] if reported else []
    marks += [Week.parse(file.read_text("utf-8"), zone)] if file.exists() else []
    # A replay of a week long past must not set off a live run of every week since.
    first = max(min(marks, default=last), last.shifted(-WEEKS_BACK)).shifted(1)
    return [week for week in first.through(last) if week.monday not in reported]
