from datetime import date

import pytest

from dof_core.inputs.settings.report import ReportSettings
from dof_core.inputs.taxonomy import Category, Taxonomy, default_taxonomy
from dof_core.model.rows import Event
from dof_core.model.subjects import Subject
from dof_core.reconcile.health import judging_finding
from dof_core.review.decisions import Decision
from dof_core.review.precedence import decided
from dof_core.signals.outcome import judged
from dof_core.signals.ranking import is_ranked
from dof_core.signals.verdict import Judgement, Verdict

TITLE = "Velmora buys Tarnwick"
EVENT = Event(event_id="e", subject_id="v", company="Velmora", title=TITLE, link="", published=date(2026, 12, 22))
VERDICT = Verdict(
    **dict.fromkeys(("subtype", "amount", "summary", "why_it_matters", "news_date", "reason"), ""),
    direct_party=True,
    category="acquisition",
    vertical="Technology",
    strength=4,
    timing="announced",
    counterparties=[],
    headline=TITLE,
    evidence=TITLE,
    confidence=0.9,
)


def outcome(*decisions, answered=True, taxonomy=None, **changes):
    verdict = VERDICT.model_copy(update=changes) if answered else None
    judgement = Judgement(verdict=verdict, judge="j", model="m", problem="" if answered else "No answer.")
    row = judged(EVENT, Subject(name="Velmora", vertical="Technology"), judgement, ReportSettings())
    return decided(
        row, [Decision(event_id="e", analyst="ana", **given) for given in decisions], taxonomy or default_taxonomy()
    )


@pytest.mark.parametrize(
    "change", [{"direct_party": False}, {"category": "none"}, {"timing": "rumour"}, {"timing": "recap"}]
)
def test_rejection_has_a_reason_and_clears_headline_and_category(change):
    row = outcome(**change)
    assert (row.status, row.category, row.headline, bool(row.reason)) == ("rejected", "none", "", True)


@pytest.mark.parametrize("change", [{"confidence": 0.59}, {"vertical": "Retail & Consumer"}])
def test_doubt_holds_an_event_under_its_accounts_vertical(change):
    assert outcome().status == "valid"
    assert (outcome(**change).status, outcome(**change).vertical) == ("held", "Technology")


def test_an_old_announcement_on_a_freshly_dated_page_is_held():
    assert outcome(news_date="2026-12-08").status == "valid"
    row = outcome(news_date="2026-12-07")
    assert (row.status, row.flags[0]) == ("held", "announced_earlier: 2026-12-07")


def test_a_decision_outranks_the_judge():
    assert outcome({"choice": "reject"}).status == "rejected"
    row = outcome({"choice": "accept", "strength": 5}, timing="rumour")
    assert (row.status, row.category, row.strength, row.decided_by) == ("valid", "acquisition", 5, "ana")
    assert outcome(answered=False).status == "pending"
    assert outcome({"choice": "accept", "category": "product"}, answered=False).headline == TITLE


def test_conflicting_decisions_on_merged_events_go_back_to_review():
    row = outcome({"choice": "accept"}, {"choice": "reject"})
    assert (row.status, row.flags[0]) == ("held", "conflicting_decisions")


def without_investment(**added):
    kept = {name: category for name, category in default_taxonomy().categories.items() if name != "investment"}
    return Taxonomy(verticals=default_taxonomy().verticals, categories=kept | added)


@pytest.mark.parametrize("edit", [{}, {"definition": "Money comes in."}, {"subtypes": (), "examples": ()}])
def test_a_decision_follows_its_category_to_a_new_name(edit):
    renamed = default_taxonomy().categories["investment"].model_copy(update=edit)
    taxonomy = without_investment(patents=Category(definition="A patent is granted."), funding=renamed)
    row = outcome({"choice": "accept", "category": "investment"}, taxonomy=taxonomy)
    assert (row.status, row.category, row.flags) == ("valid", "funding", ())


@pytest.mark.parametrize("category", ["investment", "patents"])
def test_a_decision_outlasts_its_category_and_vertical(category):
    row = outcome({"choice": "accept", "category": category, "vertical": "Mining"}, taxonomy=without_investment())
    assert (row.status, row.category, row.vertical) == ("valid", category, "Technology")
    assert row.flags == (f"category_no_longer_listed: {category}", "vertical_no_longer_listed: Mining")


def test_an_unread_language_is_held_and_counted_but_not_ranked():
    unread = Judgement(verdict=None, judge="embedded", model="", problem="It is not in English.", is_unread=True)
    event = Event(
        event_id="e", subject_id="o", company="Orvik", title="Orvik kauft", link="", published=date(2026, 3, 3)
    )
    row = judged(event, Subject(name="Orvik"), unread, ReportSettings())
    assert (row.status, is_ranked(row)) == ("held", False)
    diagnosis = judging_finding([row], 0.2)
    assert "1 of 1 events" in diagnosis.warnings[0] and not diagnosis.fatal
