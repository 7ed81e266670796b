from dataclasses import replace
from datetime import timedelta

import pytest

from benchmarks.sample_reports import sample_report
from dof_core.render.sheets.tables import signals_table
from dof_core.signals.insights import light_form
from dof_tests.support.report_fixtures import with_events

REPORT = sample_report(accounts=2, events=10, past_weeks=0)
NOW = replace(
    next(event for event in REPORT.events if event.status == "valid"),
    company="Velmora Logistics",
    title="Velmora completes acquisition of Blue River",
    category="acquisition",
    counterparties=(),
    strength=4,
)


def earlier(days, title="Velmora names a CIO", **columns):
    day = NOW.published - timedelta(days)
    return replace(light_form(NOW, day), **{"event_id": f"past-{days}", "published": day, "title": title} | columns)


def report_with(*history, events=(NOW,)):
    return replace(with_events(REPORT, events), history=history)


def insight(*history, events=(NOW,)):
    return report_with(*history, events=events).insights[NOW.event_id]


def stages(*history, events=(NOW,)):
    return [(step.stage, step.signal.event_id) for step in insight(*history, events=events).deal]


@pytest.mark.parametrize(
    ("other", "stacked"),
    [
        (earlier(90, category="leadership"), True),
        (earlier(91, category="leadership"), False),
        (earlier(10, category="acquisition"), False),
        (earlier(10, category="leadership", subject_id="another"), False),
        (earlier(10, category="leadership", timing="rumour"), False),
        (earlier(10, category="leadership", event_id=NOW.event_id), False),
        (earlier(10, category="financial", strength=3), False),
    ],
)
def test_a_stack_is_a_strong_signal_of_another_category_at_the_account_within_ninety_days(other, stacked):
    assert insight(other).stacked_with == ((other,) if stacked else ())


def test_a_stack_names_the_strongest_of_each_category():
    ceo, officer = earlier(30, category="leadership", strength=5), earlier(5, category="leadership", strength=4)
    launch = earlier(40, category="product", strength=4)
    assert insight(launch, officer, ceo).stacked_with == (ceo, launch)


def test_a_routine_signal_is_never_stacked():
    dividend = replace(NOW, category="financial", strength=1)
    assert insight(earlier(30, category="leadership", strength=5), events=[dividend]).stacked_with == ()


def test_a_deal_is_followed_from_rumour_to_completion():
    history = (
        earlier(200, "Velmora Is Said to Be in Talks to Buy Blue River", timing="rumour"),
        earlier(150, "Velmora to acquire Blue River Inc. for $400 million"),
        earlier(40, "Regulator clears Velmora's acquisition of Blue River"),
    )
    assert stages(*history) == [("rumoured", "past-200"), ("agreed", "past-150"), ("completed", NOW.event_id)]
    assert any(str(cell).startswith("rumoured ") for cell in signals_table(report_with(*history)).rows[0])


def test_a_rumour_of_the_same_week_is_a_stage():
    rumour = replace(
        NOW,
        event_id="rumour",
        title="Velmora nears deal for Blue River",
        status="rejected",
        timing="rumour",
        category="none",
        judged_category="acquisition",
    )
    assert stages(events=(NOW, rumour)) == [("rumoured", "rumour"), ("completed", NOW.event_id)]


def test_the_judges_counterparty_links_a_headline_that_names_none():
    agreed = earlier(60, "Velmora agrees to buy a cold-storage firm", counterparties=("Blue River, Inc.",))
    assert stages(agreed) == [("agreed", "past-60"), ("completed", NOW.event_id)]


@pytest.mark.parametrize(
    "other",
    [
        earlier(60, "Velmora to acquire Blue Ocean"),
        earlier(60, "Velmora to acquire Norrin"),
        earlier(60, "Velmora agrees to buy a rival"),
        earlier(60, "Velmora signs partnership with Blue River", category="partnership"),
        earlier(60, "Velmora to acquire Blue River", subject_id="another"),
        earlier(60, "Velmora completes acquisition of Blue River"),
        earlier(-1, "Velmora to acquire Blue River"),
    ],
)
def test_other_deals_are_not_linked(other):
    assert stages(other) == []
