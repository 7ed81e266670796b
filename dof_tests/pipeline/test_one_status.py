"""From links in any state, through dating, merging, judging and ranking, to the audit."""

from collections import Counter
from datetime import date, timedelta
from itertools import count

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from dof_core.catalog import CLASSIFIED_EVENTS, DATED_DOCUMENTS, RANKINGS
from dof_core.collect.links import StoredPage
from dof_core.dating import date_document
from dof_core.model.dates import Stamp
from dof_core.model.rows import BY_HEADLINE, AuditRow, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.reconcile.audit import REPORTED, audit_of
from dof_core.signals.ranking import rank
from dof_core.signals.verdict import Judgement, Verdict
from dof_core.stories.events import starts_event
from dof_pipeline.judging.events import OpenCases, judge_events
from dof_pipeline.merging.events import cluster_documents
from dof_pipeline.review.applying import apply_review
from dof_pipeline.watch.weekly import WeekPages
from dof_resources.ledger.collection.pages import save_pages
from dof_resources.runtime.progress import Silent
from dof_resources.storage.frames import frame_of, rows_of
from dof_tests.support.mutations import IS_THOROUGH

WEEK = Week(date(2026, 12, 21))
TITLES = (
    "{} buys Tarnwick for $2 billion",
    "{} to buy Tarnwick for $2 billion",
    "{} names a new chief",
    "Rain due",
    "",
)
OF_A_LINK = {"pending", "blocked", "failed", "skipped", "dropped", "surplus", "out_of_window", "undated", "off_company"}
OF_AN_EVENT = {"picked", "signal", "held", "rejected", "pending", "duplicate", "other_week", "reported_elsewhere"}
PAGE = StoredPage(url="https://outlet.example/", status="fetched", seen_on=WEEK.monday, text_hash="read")
RUNS = count()

links = st.dictionaries(
    st.tuples(st.sampled_from(("Velmora", "Kestrane")), st.integers(0, 7)),
    st.tuples(
        st.sampled_from(("fetched",) * 6 + ("pending", "blocked", "failed", "skipped", "dropped", "surplus")),
        st.sampled_from(TITLES),
        st.integers(-2, 7) | st.integers(-16, 9) | st.none(),
        st.booleans(),
    ),
    min_size=4,
)
verdicts = st.none() | st.builds(
    Verdict,
    **dict.fromkeys(("subtype", "amount", "headline", "summary", "why_it_matters", "news_date"), st.just("")),
    **dict.fromkeys(("evidence", "reason"), st.just("")),
    counterparties=st.just([]),
    direct_party=st.sampled_from((True, True, False)),
    category=st.sampled_from(("acquisition", "leadership", "none")),
    vertical=st.sampled_from(("Technology", "Retail & Consumer")),
    strength=st.integers(1, 5),
    confidence=st.sampled_from((0.95, 0.3)),
)


def document(subject, number, status, title, day, official):
    url = f"https://outlet{number}.example/story"
    return RawDocument(
        subject_id=subject.id,
        company=subject.name,
        url=url,
        link=url,
        title=title.format(subject.name),
        outlet=f"outlet{number}.example",
        channel="newsroom" if official else "news",
        official=official,
        status=status,
        reason={"fetched": "", "surplus": BY_HEADLINE if number % 2 else "Spare."}.get(status, "As it was left."),
        text_hash="read" if status == "fetched" else "",
        stamps=() if day is None else (Stamp(WEEK.monday + timedelta(days=day), "feed"),),
        seen_on=WEEK.monday + timedelta(days=10),
    )


@settings(max_examples=400 if IS_THOROUGH else 40)
@given(links=links, last_week_reported=st.booleans(), data=st.data())
def test_every_discovered_url_ends_with_exactly_one_status(home, ledger, links, last_week_reported, data):
    with ledger.write() as connection:
        save_pages(connection, [(PAGE, "The story.")])
    run = next(RUNS)  # The examples share a ledger, and nothing in it.
    subjects = {name: Subject(name=name, id=f"{name}{run}", vertical="Technology") for name in ("Velmora", "Kestrane")}
    raw = [document(subjects[name], number, *state) for (name, number), state in links.items()]
    reported = {(WEEK.shifted(-1).monday, subject.id) for subject in subjects.values() if last_week_reported}

    def judge(cases):
        return [Judgement(verdict=data.draw(verdicts), judge="test", model="", problem="No answer.") for _ in cases]

    dated = [date_document(one, WEEK, reported, lambda one: one.company in one.title) for one in raw]
    events = list(
        cluster_documents(
            home.ledger, home.settings, home.embedder.embed, WEEK, list(subjects.values()), [dated], Silent()
        )
    )
    cases = OpenCases(home.ledger, home.tables, home.settings, WEEK.monday, list(subjects.values()), events)
    pages = WeekPages(home.ledger, home.tables, home.settings, WEEK, [])
    judged = apply_review(pages, home.taxonomy, home.embedder.embed, judge_events(cases, judge))
    signals = rank(judged, home.taxonomy.verticals, home.settings.report)
    tables = {DATED_DOCUMENTS: dated, CLASSIFIED_EVENTS: judged, RANKINGS: signals}
    frames = [frame_of(table.row, rows) for table, rows in tables.items()]
    audit = rows_of(AuditRow, audit_of(*frames, pl.DataFrame(schema=REPORTED)))

    assert Counter((row.company, row.url) for row in audit) == Counter((one.company, one.link) for one in raw)
    assert max(Counter((e.subject_id, c.url) for e in events for c in e.copies).values(), default=1) == 1
    leads = {(event.subject_id, event.copies[0].url) for event in events}
    for row, one in zip(audit, dated, strict=True):
        assert row.reason
        is_judged_by_headline = one.status != "accepted" and starts_event(one) and (one.subject_id, one.url) in leads
        assert row.status in (OF_AN_EVENT if one.status == "accepted" or is_judged_by_headline else OF_A_LINK)
        assert one.reason in row.reason
        assert row.event_id or one.status != "accepted"
    assert {event.event_id for event in events} == {row.event_id for row in audit} - {""}
    picked = Counter(row.event_id for row in audit if row.status == "picked" or "event is picked" in row.reason)
    assert picked == Counter(signal.event_id for signal in signals if signal.pick)
