"""Which weeks a home has."""

from datetime import UTC, datetime

from dof_core.week import Week
from dof_resources.files import write_whole
from dof_resources.home import Home

WEEKS_BACK = 12


def last_complete_week(home: Home) -> Week:
    return Week.last_complete(datetime.now(UTC), home.settings.timezone)


def first_week(home: Home, reaching: Week | None = None) -> Week:
    """The first partition: twelve weeks before the home's first use, or the earliest week ever asked for."""
    file = home.path / "first-week.txt"
    stored = Week.parse(file.read_text("utf-8"), home.settings.timezone) if file.exists() else None
    first = stored or last_complete_week(home).shifted(1 - WEEKS_BACK)
    first = min(first, reaching or first)
    if first != stored:
        write_whole(file, f"{first.key}\n".encode())
    return first


def overdue_weeks(home: Home) -> list[Week]:
    """Complete weeks after the latest report."""
    reported = home.reports.weeks()
    if not reported:
        return []
    return list(Week(max(reported), home.settings.timezone).shifted(1).through(last_complete_week(home)))
