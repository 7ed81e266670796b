import json
from datetime import UTC, datetime

import dagster as dg
import pytest
from selectolax.lexbor import LexborHTMLParser

from dof_core.catalog import CLASSIFIED_EVENTS
from dof_core.model.subjects import Subject
from dof_core.render.read_back import read_back
from dof_core.signals.verdict import Case
from dof_demo.home import write_home
from dof_demo.topics import TopicWorld
from dof_demo.topics_demo import follow_earlier_weeks, write_topics
from dof_pipeline.handoff import alerts
from dof_pipeline.judging.verdicts import judge_cases
from dof_pipeline.topics.digests import refresh_digests
from dof_resources.runtime.progress import Silent
from dof_tests.support.command_fixtures import manifest, report_bytes, report_rows


@pytest.fixture
def world():
    return TopicWorld(accounts=2, weeks=5)


@pytest.fixture
def home(fictional_web, world, tmp_path):
    home = write_home(world, tmp_path / "home", {"collect": {"host_gap_seconds": 0, "browser": {"instances": 0}}})
    write_topics(world, home)
    yield home
    home.ledger.close()


def test_a_week_and_a_month_with_topics(dof, home, world, week, monkeypatch, llm_server):
    sent = []
    monkeypatch.setenv("DOF_ALERT_URLS", "json://127.0.0.1/never-called")
    monkeypatch.setattr(alerts, "send_alerts", lambda url, waiting, _: sent.extend(waiting) or "")
    follow_earlier_weeks(home, world)
    ran = dof("run", "--week", week.label, home=home)
    assert "A spike in Liquid cooling" in ran.out and "A month will cost" not in ran.out

    events = home.tables.read(CLASSIFIED_EVENTS, week.monday)
    of_topics = {event.event_id for event in events if event.kind != "account"}
    assert {event.kind for event in events if event.status == "valid"} == {"account", "company", "investor", "theme"}
    files = report_bytes(home, week)
    for name in ("signals.csv", "review.xlsx"):
        listed = set(read_back(name, files[name]))
        assert listed and listed.isdisjoint(of_topics)
    assert of_topics <= {row["event_id"] for row in report_rows(home, week, "audit.csv")}
    assert manifest(home, week)["counts"]["spikes"] == 1
    view = LexborHTMLParser(files["dashboard.html"]).css_first("#topics")
    assert "Spike in Liquid cooling" in view.text() and len(view.css(".columns")) == 2 and view.css(".columns .spike")
    reports = home.reports.root
    digest = (home.reports.of(week.monday) / view.css_first(".warnings a").attrs["href"]).resolve()
    back, _, place = LexborHTMLParser(digest.read_bytes()).css_first(".alert a").attrs["href"].partition("#")
    assert (digest.parent / back).read_bytes() == files["dashboard.html"]
    assert "Liquid cooling" in view.css_first(f"#{place}").text()
    month = LexborHTMLParser((reports / "index.html").read_bytes()).css_first("header a").attrs["href"]
    assert digest.name in (reports / month).read_text("utf-8")

    dof("rebuild", "--week", week.label, home=home)
    assert report_bytes(home, week) == files
    assert [alert.title for alert in sent if alert.kind == "spike"] == ["A spike in Liquid cooling"]

    def answer(asked):
        headline = asked.material.partition(": ")[2][:60].rpartition(" ")[0]
        return json.dumps({"claims": [{"text": headline, "stories": [1 if "theme" in asked.turns[0] else 99]}]})

    llm_server.answer = answer
    dof("digest", "--month", "2026-12", home=llm_server.configure(home))
    folder = home.path / "digests" / "2026-12"
    theme, investor = (next(folder.glob(f"{kind}-*.md")).read_text("utf-8") for kind in ("theme", "investor"))
    assert "## Overview" in theme and "Spike: " in theme and "Proof: " in theme and "the weeks of 30 Nov" in theme
    assert "## Overview" not in investor and "There is no overview" in investor
    assert len(list(folder.glob("*.html"))) == 4
    refresh_digests(home, week)
    assert next(folder.glob("theme-*.md")).read_text("utf-8") == theme

    from dof_assets.topics import digests

    tuesdays = [datetime(*day, 6, tzinfo=UTC) for day in ((2026, 12, 8), (2027, 1, 5), (2027, 1, 19))]
    ticks = [
        digests.every_month(dg.build_schedule_context(scheduled_execution_time=day), home=home) for day in tuesdays
    ]
    assert [getattr(tick, "partition_key", None) for tick in ticks] == [None, "2026-12-01", None]


def test_wrong_input_stops_before_any_work(dof, home, fictional_web):
    assert "No week of Dec 2026 was run with topics" in dof("digest", "--month", "2026-12", home=home, expect=2).err
    (home.path / "topics.yaml").write_text("groups:\n  Funds:\n    tier: hourly\n")
    assert "topics.yaml, line 3" in dof("run", home=home, expect=2).err
    assert not fictional_web.requests()


def test_doctor_estimates_the_bill_and_spends_nothing(dof, home, fictional_web, monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", "fictional-paid-key")
    out = dof("doctor", home=home).out
    assert "A month will cost about $" in out and "its monthly cap is $50.00" in out
    assert not [visit for visit in fictional_web.requests() if visit.kind == "serper"]


def test_only_a_topic_s_lesser_stories_wait_for_the_batch(home, llm_server, week):
    (home.path / "settings.yaml").write_text("topics: {batch_verdicts: true}")
    account, investor = Subject(name="Quillon"), Subject(name="Quillon", kind="investor")
    titles = "Quillon holds a picnic for its staff", "Quillon to acquire Elmford for $2 billion"
    cases = [Case(investor, titles[0], "", week.monday, False), Case(investor, titles[1], "", week.monday, False)]
    cases.append(Case(account, "Quillon paints its office green", "", week.monday, False))
    judged = judge_cases(llm_server.configure(home, concurrency=1), cases, Silent())
    assert [judgement.verdict.headline for judgement in judged] == [case.title for case in cases]
    assert [(asked.material, asked.batched) for asked in llm_server.asked] == [
        (cases[2].title, False),
        (titles[1], False),
        (titles[0], True),
    ]
