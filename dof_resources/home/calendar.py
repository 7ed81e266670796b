"""Which weeks a home has."""

from datetime import UTC, datetime

from dof_core.model.week import Week
from dof_resources.home.folder import Home
from dof_resources.storage.files import write_whole

WEEKS_BACK = 12
FIRST_WEEK = "first-week.txt"
FIRST_USE = "first-use.txt"


def last_complete_week(timezone: str) -> Week:
    return Week.last_complete(datetime.now(UTC), timezone)


def first_week(home: Home) -> Week:
    """The first partition: twelve weeks before the home's first use, or the earliest week ever asked for."""
    return _stored(home, FIRST_WEEK) or last_complete_week(home.settings.timezone).shifted(1 - WEEKS_BACK)


def first_use(home: Home) -> Week | None:
    """The last complete week at the time of the home's first use."""
    return _stored(home, FIRST_USE)


def record_use(home: Home, reaching: Week | None = None) -> None:
    """Fix the first partition, no later than the week that is asked for."""
    if not first_use(home):
        write_whole(home.path / FIRST_USE, f"{last_complete_week(home.settings.timezone).key}\n".encode())
    first = min(filter(None, (first_week(home), reaching)))
    if first != _stored(home, FIRST_WEEK):
        write_whole(home.path / FIRST_WEEK, f"{first.key}\n".encode())


def overdue_weeks(home: Home) -> list[Week]:
    """Recent weeks with no report: those after the latest, and any that ended since the home's first use."""
    last, zone, reported = last_complete_week(home.settings.timezone), home.settings.timezone, home.reports.weeks()
    marks = filter(None, (Week(max(reported), zone) if reported else None, first_use(home)))
    # A replay of a week long past must not set off a live run of every week since.
    first = max(min(marks, default=last), last.shifted(-WEEKS_BACK)).shifted(1)
    return [week for week in first.through(last) if week.monday not in reported]


def _stored(home: Home, name: str) -> Week | None:
    file = home.path / name
    return Week.parse(file.read_text("utf-8"), home.settings.timezone) if file.exists() else None
