from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dof_core.model.dates import Stamp
from dof_core.model.errors import BadInput
from dof_core.model.week import Week


@given(st.datetimes(datetime(2000, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC)), st.timezone_keys())
@example(datetime(2027, 1, 3, 23, 59, tzinfo=UTC), "UTC")
@example(datetime(2026, 10, 25, 23, 30, tzinfo=UTC), "Europe/Berlin")
@example(datetime(2021, 3, 21, 20, 30, tzinfo=UTC), "Asia/Tehran")  # Its clocks skipped that Monday's midnight.
def test_weeks_tile_time_in_any_zone(moment, zone):
    week = Week.containing(Stamp(moment.date(), "meta", moment).day_in(zone), zone)
    assert week.start <= moment < week.end
    assert week.shifted(-1).end == week.start
    assert Week.last_complete(moment, zone) == week.shifted(-1)
    assert Week.parse(week.label, zone) == Week.parse(week.sunday.isoformat(), zone) == week


def test_week_53_and_a_week_with_a_clock_change():
    assert Week.parse("2026-w53").monday == date(2026, 12, 28)
    autumn = Week.parse("2026-10-25", "Europe/Berlin")
    assert autumn.end.astimezone(UTC) - autumn.start.astimezone(UTC) == timedelta(days=7, hours=1)


@pytest.mark.parametrize("text", ["2025-W53", "21/12/2026", "last", "2026-02-30", "0026-12-21"])
def test_what_is_no_week_is_refused(text):
    with pytest.raises(BadInput, match=text):
        Week.parse(text)
