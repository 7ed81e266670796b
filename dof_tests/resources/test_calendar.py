from datetime import date

import pytest

from dof_core.model.week import Week
from dof_resources.home import calendar

NOW = Week(date(2026, 12, 21))


@pytest.mark.parametrize(
    ("first_use", "reported", "overdue"),
    [
        (0, [], []),
        (-2, [], [-1, 0]),
        (-3, [-3, -1, 0], [-2]),
        (0, [-8, 0], []),
        (0, [-150], list(range(-11, 1))),
    ],
    ids=["new", "never run", "a gap behind a later report", "an earlier trial", "an old replay"],
)
def test_overdue_weeks(home, monkeypatch, first_use, reported, overdue):
    monkeypatch.setattr(calendar, "last_complete_week", lambda _: NOW.shifted(first_use))
    calendar.record_use(home)
    monkeypatch.setattr(calendar, "last_complete_week", lambda _: NOW)
    monkeypatch.setattr(type(home.reports), "weeks", lambda _: [NOW.shifted(n).monday for n in reported])
    assert calendar.overdue_weeks(home) == list(map(NOW.shifted, overdue))
