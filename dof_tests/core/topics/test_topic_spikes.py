from dataclasses import replace
from datetime import date, timedelta

import pytest

from dof_core.collect.coverage import TaskOutcome
from dof_core.inputs.settings.topics import SpikeSettings
from dof_core.model.subjects import Subject
from dof_core.topics.spikes import with_spikes
from dof_core.topics.volumes import Observed, Told, count_volumes, volume_finding

MONDAY = date(2026, 12, 21)
STEADY = [2, 3, 2, 2, 3, 1, 0]


def topic(name, **more):
    return Subject(id=name, name=name, kind="company", group="G", **more)


def week(back, counts, *, failed=(), shared=False):
    """`counts` gives each topic's stories by source and weekday."""
    days = [MONDAY + timedelta(days=n - 7 * back) for n in range(7)]
    observed = {}
    for subject, by_source in counts.items():
        stories = [
            Told(day, frozenset({f"{'' if shared else subject.id} {source} {day} {n}"}), frozenset({source}))
            for source, daily in by_source.items()
            for day, count in zip(days, daily, strict=True)
            for n in range(count)
        ]
        looks = {source: [TaskOutcome(source, (), "server" * (source in failed), "", "")] for source in by_source}
        observed[subject] = Observed(days, stories, looks)
    return count_volumes(observed)


def history(counts, weeks=range(1, 9), **options):
    return [row for back in weeks for row in week(back, counts, **options)]


def starts(rows, earlier):
    return [(row.topic, row.day.weekday()) for row in with_spikes(rows, earlier, SpikeSettings()) if row.new_spike]


def only(daily, source="gdelt"):
    return {topic("A"): {source: daily}}


def test_a_spike_of_several_days_starts_once_and_its_group_does_not_repeat_it():
    rows = with_spikes(week(0, only([2, 20, 16, 2, 3, 1, 0])), history(only(STEADY)), SpikeSettings())
    assert [(row.topic, row.day.weekday()) for row in rows if row.spike] == [("G", 1), ("G", 2), ("A", 1), ("A", 2)]
    assert [(row.topic, row.day.weekday()) for row in rows if row.new_spike] == [("A", 1)]


def test_a_spike_that_began_last_week_does_not_start_again():
    earlier = history(only(STEADY), range(2, 9))
    earlier += with_spikes(week(1, only([2, 3, 2, 2, 3, 1, 15])), earlier, SpikeSettings())
    assert starts(week(0, only([20, *STEADY[1:]])), earlier) == []


def test_two_raised_days_are_a_spike_where_one_is_not():
    earlier = history(only([2] * 7))
    assert starts(week(0, only([2, 8, 2, 2, 2, 2, 2])), earlier) == []
    assert starts(week(0, only([2, 8, 8, 2, 2, 2, 2])), earlier) == [("A", 1)]


def test_a_weekday_s_usual_count_is_a_spike_on_a_sunday():
    assert starts(week(0, only([30] * 5 + [3, 30])), history(only([30] * 5 + [3, 3]))) == [("A", 6)]


@pytest.mark.parametrize(("count", "expected"), [(3, []), (5, [("A", 2)])])
def test_a_silent_topic_needs_more_than_a_few_stories(count, expected):
    assert starts(week(0, only([0, 0, count, 0, 0, 0, 0])), history(only([0] * 7))) == expected


@pytest.mark.parametrize(("weeks", "expected"), [(3, []), (4, [("A", 0)])])
def test_it_needs_four_weeks_of_history(weeks, expected):
    assert starts(week(0, only([40, *STEADY[1:]])), history(only(STEADY), range(1, weeks + 1))) == expected


def test_an_earlier_spike_does_not_hide_the_next():
    earlier = history(only(STEADY), range(2, 6)) + week(1, only([2, 300, 2, 2, 3, 1, 0]))
    assert starts(week(0, only([2, 20, 2, 2, 3, 1, 0])), earlier) == [("A", 1)]


def both(gdelt, serper):
    return {topic("A"): {"gdelt": gdelt, "serper": serper}}


def test_a_source_that_is_turned_on_or_comes_back_is_no_spike_and_hides_none():
    for earlier in (history(only(STEADY)), history(both(STEADY, [0] * 7), failed=["serper"])):
        assert starts(week(0, both(STEADY, [40] * 7)), earlier) == []
        assert starts(week(0, both([20, *STEADY[1:]], [40] * 7)), earlier) == [("A", 0)]


def test_nor_is_one_that_had_answered_with_nothing():
    earlier = history(both(STEADY, [0] * 7), range(1, 7)) + history(both(STEADY, [60] * 7), range(7, 9))
    assert starts(week(0, both(STEADY, [60] * 7)), earlier) == []


def test_a_spike_is_found_while_the_largest_source_is_down():
    rows = week(0, both([20, *STEADY[1:]], [0] * 7), failed=["serper"])
    assert starts(rows, history(both(STEADY, [40] * 7))) == [("A", 0)]


def test_dropping_a_loud_topic_does_not_pass_for_an_outage():
    earlier = history(only(STEADY) | {topic("B"): {"gdelt": [200] * 7}})
    assert starts(week(0, only([20, *STEADY[1:]])), earlier) == [("A", 0)]


def test_a_new_member_and_a_new_query_are_no_spike():
    wider = {topic("A", queries=("Acme",)): {"gdelt": [30] * 7}, topic("B"): {"gdelt": [30] * 7}}
    assert starts(week(0, wider), history(only(STEADY))) == []


def test_a_group_spikes_when_all_rise_a_little_but_not_for_stories_that_name_them_all():
    members = [topic(name) for name in "ABCDEFGHIJ"]
    earlier = history({member: {"gdelt": [0, 1, 0, 1, 0, 0, 0]} for member in members})
    raised = {member: {"gdelt": [0, 1, 3, 1, 0, 0, 0]} for member in members}
    assert starts(week(0, raised), earlier) == [("G", 2)]
    assert starts(week(0, raised, shared=True), earlier) == []


def test_the_order_of_the_rows_has_no_effect():
    counts = only(STEADY) | {topic("B"): {"gdelt": [1, 9, 0, 1, 2, 0, 0]}}
    rows, earlier = week(0, counts), history(counts)
    assert with_spikes(rows[::-1], earlier[::-1], SpikeSettings()) == with_spikes(rows, earlier, SpikeSettings())


def test_the_check_warns_of_a_topic_that_no_source_saw():
    unseen = week(0, only([0] * 7), failed=["gdelt"])
    assert "No source saw A" in volume_finding(unseen).warnings[0]
    assert not volume_finding(unseen).fatal
    assert not volume_finding([replace(row, sources=("gdelt",)) for row in unseen]).warnings
