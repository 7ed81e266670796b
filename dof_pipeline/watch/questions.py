"""Asking the language model about the changes that rules cannot type or tell, within a daily budget."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from sqlalchemy import Connection

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.language.display import clipped
from dof_core.watch import questions
from dof_core.watch.difference import Difference, compare
from dof_core.watch.rows import PageEvent
from dof_pipeline.watch.versions import content_of, last_believed
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import reported_weeks
from dof_resources.ledger.watch.page_events import add_events, enrich, events_between
from dof_resources.ledger.watch.snapshots import Snapshot, history_of, mark_asked, read_stored, unasked_since
from dof_resources.llm.client import Llm, Question

WAITING_DAYS = 7
"""A change that the budget did not reach is asked about on the following days, until its week is reported."""


@dataclass(frozen=True, slots=True)
class _Change:
    snapshot: Snapshot
    difference: Difference
    events: list[PageEvent]


def ask_about_changes(ledger: Ledger, settings: WatchSettings, llm: Llm, today: date) -> list[str]:
    """Gives the problems that left changes unanswered. Their rule events stand as they are."""
    with ledger.read() as connection:
        changes = _waiting(connection, today, max(settings.llm_significance, settings.significance.meaningful))
    to_type = [change for change in changes if questions.needs_typing(change.difference)]
    to_tell = [(change, event) for change in changes for event in change.events if questions.needs_summary(event)]
    types = llm.ask(list(map(_typing, to_type)), daily_cap=settings.llm_daily_budget)
    summaries = llm.ask([_summarising(*pair) for pair in to_tell], daily_cap=settings.llm_daily_budget)

    unanswered = {}
    with ledger.write() as connection:
        for change, typed in zip(to_type, types, strict=True):
            snapshot = change.snapshot
            if typed.answer is None:
                unanswered[snapshot.id] = typed.problem
            elif event := questions.typed_event(
                typed.answer, change.difference, snapshot.significance, snapshot.page, snapshot.day, settings
            ):
                if agreeing := next((ruled for ruled in change.events if ruled.subtype == event.subtype), None):
                    enrich(connection, agreeing.event_id, event.summary)
                else:
                    add_events(connection, [event])
        for (change, event), told in zip(to_tell, summaries, strict=True):
            if told.answer is None:
                unanswered[change.snapshot.id] = told.problem
            else:
                enrich(connection, event.event_id, clipped(told.answer.summary, settings.limits.summary))
        mark_asked(connection, [change.snapshot.id for change in changes if change.snapshot.id not in unanswered])
    return list(unanswered.values())


def _waiting(connection: Connection, today: date, least_significance: float) -> list[_Change]:
    """The most significant first, so that the budget goes to them."""
    first = max([today - timedelta(WAITING_DAYS), *(monday + timedelta(7) for monday in reported_weeks(connection))])
    events = defaultdict(list)
    for event in events_between(connection, first, today):
        events[event.subject_id, event.url, event.observed].append(event)
    changes = []
    for snapshot in sorted(unasked_since(connection, first, least_significance), key=lambda s: -s.significance):
        page = snapshot.page
        if earlier := last_believed([one for one in history_of(connection, page) if one.id < snapshot.id]):
            old, new = (content_of(page, read_stored(connection, one.id)) for one in (earlier, snapshot))
            difference = compare(old, new, page.surface, earlier.day)
            changes.append(_Change(snapshot, difference, events[page.subject_id, page.url, snapshot.day]))
    return changes


def _typing(change: _Change) -> Question[questions.Typed]:
    material = questions.material_of(change.difference)
    return Question(
        purpose="page",
        instructions=questions.TYPING,
        context=f"The page is the company's {change.difference.surface} page.",
        material=material,
        form=questions.Typed,
        check=partial(questions.checked_type, material),
    )


def _summarising(change: _Change, event: PageEvent) -> Question[questions.Summary]:
    return Question(
        purpose="page",
        instructions=questions.SUMMARISING,
        context=f"The page is the company's {event.surface} page.",
        material=questions.material_of(change.difference, event),
        form=questions.Summary,
        size="large",
        check=questions.checked_summary,
    )
