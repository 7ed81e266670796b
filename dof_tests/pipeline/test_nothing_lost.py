"""Events stay where they belong when dates, verdicts and decisions change around them."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from dof_core.catalog import CLASSIFIED_EVENTS, COVERAGE, PAGE_EVENTS, PAGE_SNAPSHOTS
from dof_core.collect.links import StoredPage
from dof_core.dating import date_document
from dof_core.model.dates import Stamp
from dof_core.model.rows import JudgedEvent, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.reconcile.audit import dealt_with
from dof_core.review.decisions import Decision, Ruling
from dof_core.stories.events import event_of
from dof_core.watch.events import WatchedPage
from dof_core.watch.rows import PageEvent, PageSnapshot
from dof_pipeline.dating import date_documents
from dof_pipeline.explain import explain
from dof_pipeline.merging.events import cluster_documents
from dof_pipeline.review.applying import apply_review
from dof_pipeline.watch.weekly import WeekPages
from dof_resources.ledger.collection.pages import save_pages
from dof_resources.ledger.reporting.decisions import store_rulings
from dof_resources.ledger.reporting.publications import record_report
from dof_resources.ledger.watch.watched import last_look, record_looks
from dof_resources.runtime.progress import Silent

WEEK = Week(date(2026, 12, 21))
VELMORA = Subject(name="Velmora", id="velmora", vertical="Technology")
TEAM = "https://velmora.example/team"


def document(day, name="release", status="fetched", official=True):
    url = f"https://velmora.example/{name}"
    return RawDocument(
        subject_id=VELMORA.id,
        company=VELMORA.name,
        url=url,
        link=url,
        title="Velmora buys Tarnwick",
        official=official,
        status=status,
        text_hash="read" if status == "fetched" else "",
        stamps=(Stamp(WEEK.monday + timedelta(day), "feed"),),
        seen_on=WEEK.monday + timedelta(20),
    )


def dated(*documents):
    return [date_document(one, WEEK, set(), lambda _: True) for one in documents]


def decide(home, events, *decisions):
    about = {"company": "", "title": "", "text_hash": "", "judged_as": "product", "judged_category": "product"}
    with home.ledger.write() as connection:
        store_rulings(connection, [Ruling(decision=one, **about) for one in decisions], datetime.now(UTC))
    pages = WeekPages(home.ledger, home.tables, home.settings, WEEK, [])
    return [(event.status, event.category) for event in apply_review(pages, home.taxonomy, home.embedder.embed, events)]


def judged(event_id, status="valid", category="product"):
    about = {"subject_id": event_id, "company": "", "title": "A launch", "link": "", "published": WEEK.monday}
    return JudgedEvent(event_id=event_id, status=status, category=category, **about)


@pytest.mark.parametrize("corrected", [-40, -1, 7])
def test_a_reported_event_stays_in_its_report_when_its_date_is_corrected(home, ledger, corrected):
    def events(week, day):
        rows = [list(date_documents(ledger, None, week, [VELMORA], [[document(day)]], lambda *_: False))]
        return [
            (event.event_id, event.status)
            for event in cluster_documents(
                home.ledger, home.settings, home.embedder.embed, week, [VELMORA], rows, Silent()
            )
        ]

    with ledger.write() as connection:
        save_pages(connection, [(StoredPage(url=TEAM, status="fetched", seen_on=WEEK.monday, text_hash="read"), "So.")])
    ((event_id, _),) = events(WEEK, 2)
    with ledger.write() as connection:
        record_report(connection, WEEK.monday, [VELMORA.id], [event_id])
    assert events(WEEK.containing(WEEK.monday + timedelta(corrected)), corrected) == [(event_id, "reported_elsewhere")]
    assert events(WEEK, corrected) == [(event_id, "open")]


def test_an_unread_release_does_not_move_a_story_to_a_week_that_cannot_report_it():
    copies = dated(document(6, "news", official=False), document(7, status="pending"))
    assert event_of("e", VELMORA, copies, ["a", "b"], "verified").published == WEEK.sunday


def test_a_report_settles_old_pages_and_gives_a_missing_one_another_week():
    rows = dated(document(-400, "old"), document(-3, "before"), document(7, "after"), document(2, "gone", "failed"))
    assert dealt_with(rows, [], WEEK.discovery_start(14)) == [(VELMORA.id, rows[0].url)]
    assert dealt_with([replace(rows[3], window="late")], [], WEEK.discovery_start(14))


@pytest.mark.parametrize(("status", "category"), [("rejected", "none"), ("pending", "none"), ("valid", "financial")])
def test_an_acceptance_outranks_whatever_the_judge_says_later(home, ledger, status, category):
    accepted = Decision(event_id="a", choice="accept")
    assert decide(home, [judged("a", status, category)], accepted) == [("valid", "product")]


def test_one_of_two_events_that_name_each_other_as_the_same_stays(home, ledger):
    marks = [Decision(event_id=one, same_as=other) for one, other in ("ab", "ba", "cb")]
    assert [status for status, _ in decide(home, list(map(judged, "abc")), *marks)] == ["valid", "rejected", "rejected"]


def test_why_knows_a_watched_page_and_a_change_that_was_not_ranked(home, ledger):
    page = {"subject_id": VELMORA.id, "company": VELMORA.name, "url": TEAM, "surface": "leadership"}
    seen = {"observed": WEEK.monday, "subtype": "NEW_EXECUTIVE", "entity": "Ana Roe", "title": "Ana Roe is listed"}
    home.tables.write(COVERAGE, WEEK.monday, [])
    home.tables.write(CLASSIFIED_EVENTS, WEEK.monday, [])
    home.tables.write(PAGE_SNAPSHOTS, WEEK.monday, [PageSnapshot(state="changed", **page)])
    home.tables.write(PAGE_EVENTS, WEEK.monday, [PageEvent(event_id="c0ffee", cluster_id="", **page, **seen)])
    for what in ("c0ffee", f"{TEAM}/"):
        assert "importance, 0.05, is below 0.70" in " ".join(explain(home, what, WEEK.monday))


def test_the_last_look_is_the_latest_day_of_any_page(ledger):
    with ledger.write() as connection:
        assert last_look(connection) is None
        for url, day in ((TEAM, -1), (TEAM, 0), (TEAM, 1), ("https://velmora.example/", 2)):
            record_looks(connection, [(WatchedPage(VELMORA.id, url, "about"), WEEK.monday + timedelta(day), "")])
        assert last_look(connection) == WEEK.monday + timedelta(2)
