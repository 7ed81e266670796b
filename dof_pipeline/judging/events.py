"""A week's events with the judge's verdicts."""

from collections.abc import Callable, Sequence

from dof_core.model.rows import Event, JudgedEvent, extend
from dof_core.model.subjects import Subject
from dof_core.signals.outcome import judged
from dof_core.signals.verdict import Case, Judgement
from dof_pipeline.texts import plain_texts
from dof_resources.home import Home

Judge = Callable[[Sequence[Case]], list[Judgement]]


def open_cases(home: Home, subjects: Sequence[Subject], events: Sequence[Event]) -> dict[str, Case]:
    """By event id. Events that belong to another week's report cost no verdict here."""
    by_id = {subject.id: subject for subject in subjects}
    due = [event for event in events if event.status == "open"]
    texts = plain_texts(home.ledger, (event.text_hash for event in due))
    return {e.event_id: Case(by_id[e.subject_id], e.title, texts[e.text_hash], e.published, e.official) for e in due}


def judge_events(home: Home, judge: Judge, subjects: Sequence[Subject], events: Sequence[Event]) -> list[JudgedEvent]:
    cases, by_id = open_cases(home, subjects, events), {event.event_id: event for event in events}
    rows = {
        event_id: judged(by_id[event_id], case.subject, judgement, home.settings.report)
        for (event_id, case), judgement in zip(cases.items(), judge(list(cases.values())), strict=True)
    }
    return [rows.get(event.event_id) or extend(event, JudgedEvent) for event in events]
