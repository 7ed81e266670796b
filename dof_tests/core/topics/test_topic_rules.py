from dataclasses import replace
from datetime import date

import pytest

from dof_core.collect.news.search import Limits, any_of
from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.rows import Coverage, Event, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.reconcile.health import coverage_finding, judging_finding
from dof_core.signals.outcome import judged
from dof_core.signals.verdict import Judgement, Verdict
from dof_core.topics.bill import bill_line, search_cost, total
from dof_core.topics.queries import packed, phrases_of, searched_together

LIMITS = Limits(query_characters=100, results=20, dollars=0.001)
TOPICS = [
    Subject(id=f"t{n}", name=f"Velmor{letter}x", kind="company", group="G") for n, letter in enumerate("aeiouy" * 2)
]
ACCOUNT = Subject(id="a", name="Quillon")
EVENT = {"event_id": "e", "subject_id": "t", "company": "T", "title": "", "link": "", "published": date(2026, 12, 1)}


def test_queries_fit_the_service_and_a_loud_member_is_asked_for_alone():
    queries = packed(TOPICS, {"t3": 50}, LIMITS)
    assert (TOPICS[3],) in queries and len(queries) == 3
    assert sorted(member.id for query in queries for member in query) == sorted(topic.id for topic in TOPICS)
    assert all(len(any_of(phrases_of(query))) <= 100 for query in queries)


def test_only_topics_share_queries_and_only_where_the_dates_are_kept():
    assert searched_together([*TOPICS, ACCOUNT], LIMITS) == [(ACCOUNT,), tuple(TOPICS)]
    assert len(searched_together(TOPICS, replace(LIMITS, keeps_dates=False))) == len(TOPICS)


def test_a_phrase_is_left_out_only_where_a_shorter_one_finds_it():
    theme = Subject(name="Chips", kind="theme", queries=("AI chip", "custom AI chip", "AI chiplet"))
    assert phrases_of([theme]) == ["AI chip", "AI chiplet"]


@pytest.mark.parametrize(("tier", "calls"), [(1, (36 * 2, 36 * 24)), (2, (5 * 2, 5 * 24)), (3, (0, 0))])
def test_the_tier_sets_the_bill(tier, calls):
    topics = [replace(topic, tier=tier) for topic in TOPICS]
    assert search_cost("serper", topics, LIMITS, pages=2, cap=50, extra_searches=0).calls == calls


def test_the_bill_stops_at_the_cap_and_says_so():
    cost = search_cost("serper", TOPICS, LIMITS, pages=2, cap=0.05, extra_searches=0)
    assert total([cost]) == (0.05, 0.05)
    assert "reaches the cap of serper" in bill_line([cost])


def test_topics_neither_fail_a_week_nor_save_it():
    def rows(account, topics):
        seen = [("a", "account", account), *((f"t{n}", "theme", topics) for n in range(5))]
        return [Coverage(subject_id=i, company=i, kind=kind, source="gdelt", state=state) for i, kind, state in seen]

    finding = coverage_finding(rows("news", "failed"), 0.5)
    assert finding.warnings and not finding.fatal
    assert coverage_finding(rows("failed", "news"), 0.5).fatal
    pending, valid = (JudgedEvent(**EVENT, status=status) for status in ("pending", "valid"))
    assert not judging_finding([valid, *[replace(pending, kind="theme")] * 9], 0.2).fatal
    assert judging_finding([pending, *[replace(valid, kind="theme")] * 9], 0.2).fatal


@pytest.mark.parametrize(
    ("kind", "direct", "confidence", "status"),
    [("theme", False, 0.9, "valid"), ("investor", False, 0.9, "rejected"), ("investor", True, 0.3, "valid")],
)
def test_a_theme_needs_no_direct_party_and_no_topic_is_held(kind, direct, confidence, status):
    told = {"category": "investment", "strength": 3, "timing": "announced", "counterparties": []}
    blank = dict.fromkeys(Verdict.model_fields, "")
    verdict = Verdict(**blank | told | {"direct_party": direct, "confidence": confidence})
    event = judged(
        Event(**EVENT), Subject(name="T", kind=kind), Judgement(verdict=verdict, judge="x", model="x"), ReportSettings()
    )
    assert event.status == status
    assert ("low_confidence" in event.flags) == (confidence < 0.6)
