import os
from collections import Counter
from unittest import mock

import pytest

from dof_cli.runner import run_week
from dof_core.catalog import CLASSIFIED_EVENTS, RANKINGS
from dof_core.model.urls import canonical_url
from dof_demo.faults import Faults
from dof_tests.support.command_fixtures import report_rows


def releases_in(world, week, company=None):
    found = world.documents(company, kinds=("release",), start=week.monday, end=week.sunday)
    return {canonical_url(document.url) for document in found if document.dated}


def audit_of(home, week):
    return {canonical_url(row["url"]): row for row in report_rows(home, week, "audit.csv")}


def test_what_a_report_missed_is_late_in_the_next_and_stays_there(dof, home, world, week, fictional_web):
    earlier, company = week.shifted(-1), world.companies[0]
    fictional_web.set_faults(Faults(down={company.host}))
    dof("run", "--week", earlier.label, home=home)
    fictional_web.set_faults(Faults())
    dof("run", "--week", week.label, home=home)

    missed = releases_in(world, earlier, company)
    assert missed
    assert {audit_of(home, week)[url]["window"] for url in missed} == {"late"}
    late = {row["event_id"] for row in report_rows(home, week, "signals.csv") if row["late"]}
    assert late

    dof("run", "--week", earlier.label, "--to", week.label, home=home)
    told_again = [row for row in audit_of(home, earlier).values() if row["event_id"] in late]
    assert any(row["status"] == "reported_elsewhere" and week.label in row["reason"] for row in told_again)
    assert not late & {row["event_id"] for row in report_rows(home, earlier, "signals.csv")}
    assert late <= {row["event_id"] for row in report_rows(home, week, "signals.csv")}


def test_a_week_that_loses_an_event_as_it_publishes_leaves_its_inputs_alone(dof, home, world, week, fictional_web):
    earlier = week.shifted(-1)
    fictional_web.set_faults(Faults(down={world.companies[0].host}))
    dof("run", "--week", earlier.label, home=home)
    fictional_web.set_faults(Faults())
    with mock.patch.dict(os.environ):
        run_week(home, week, assets=["raw_documents", "dated_documents", "clusters", "classified_events", "rankings"])
        late = {signal.event_id for signal in home.tables.read(RANKINGS, week.monday) if signal.late}
        inputs = [home.tables.file(table, week.monday) for table in (CLASSIFIED_EVENTS, RANKINGS)]
        before = [file.read_bytes() for file in inputs]
        dof("run", "--week", earlier.label, home=home)
        run_week(home, week, assets=["reports"])

    assert late
    assert [file.read_bytes() for file in inputs] == before
    assert not late & {row["event_id"] for row in report_rows(home, week, "signals.csv")}
    assert not late & {signal.event_id for signal in home.tables.published.read(RANKINGS, week.monday)}
    assert not [*home.path.glob(".*")]
    for event_id in late:
        ranked_in = dof("sql", f"SELECT week FROM rankings WHERE event_id = '{event_id}'", home=home).out
        assert ranked_in.split() == ["week", earlier.key]
        assert earlier.label in dof("why", event_id, home=home).out


def test_a_week_that_was_never_reported_yields_no_late_items(reported, week):
    assert "late" not in {row["window"] for row in audit_of(reported, week).values()}


def test_an_event_left_pending_is_judged_and_reported_the_week_after(dof, home, week, llm_server):
    earlier, refused = week.shifted(-1), []

    def refusing_one(asked):
        if "category" not in asked.schema["properties"]:
            return {}
        refused.extend([] if refused else [asked.material])
        return "no JSON" if asked.material == refused[0] else {"category": "product"}

    llm_server.configure(home)
    llm_server.answer = refusing_one
    (home.path / "settings.yaml").write_text(
        (home.path / "settings.yaml").read_text() + "report: {max_unjudged: 0.5}\n"
    )
    assert "not judged" in dof("run", "--week", earlier.label, home=home).out
    (pending,) = [event for event in home.tables.read(CLASSIFIED_EVENTS, earlier.monday) if event.status == "pending"]
    refused[0] = ""
    dof("run", "--week", week.label, home=home)
    assert (pending.event_id, "late") in {(r["event_id"], r["late"]) for r in report_rows(home, week, "signals.csv")}


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 2, 0), (0, 2, 1)])
def test_weeks_backfilled_in_any_order_report_each_story_once(dof, home, world, order):
    for index in order:
        dof("run", "--week", world.weeks[index].label, home=home)
    signals = [row for week in world.weeks for row in report_rows(home, week, "signals.csv")]
    assert max(Counter(row["event_id"] for row in signals).values()) == 1
    assert max(Counter((row["company"], row["url"]) for row in signals).values()) == 1
    for week in world.weeks:
        assert {audit_of(home, week)[url]["window"] for url in releases_in(world, week)} == {"in_window"}
    strong = {story.key for week in world.weeks for picks in world.expected_picks(week).values() for story in picks}
    assert strong <= {world.document_at(row["url"]).story.key for row in signals}
