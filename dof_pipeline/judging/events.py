"""A week's events with the judge's verdicts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date

from dof_core.catalog import RANKINGS
from dof_core.inputs.settings import Settings
from dof_core.model.rows import Event, JudgedEvent, Signal, extend
from dof_core.model.subjects import Subject
from dof_core.signals.cases import case_of
from dof_core.signals.outcome import judged
from dof_core.signals.retold import MEMORY_DAYS, against_known
from dof_core.signals.verdict import Case, Judgement
from dof_pipeline.texts import plain_texts
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.publications import claiming_weeks, reported_weeks
from dof_resources.storage.tables import Tables, rows_of

Judge = Callable[[Sequence[Case]], list[Judgement]]


def open_cases(home: Home, monday: date, subjects: Sequence[Subject], events: Sequence[Event]) -> dict[str, Case]:
    """By event id. Events that belong to another week's report cost no verdict here."""
    return _cases(home.ledger, home.settings, subjects, events, _signals_near(home.ledger, home.tables, monday))


def judge_events(
    home: Home, monday: date, judge: Judge, subjects: Sequence[Subject], events: Sequence[Event]
) -> list[JudgedEvent]:
    reported, by_id = _signals_near(home.ledger, home.tables, monday), {event.event_id: event for event in events}
    cases = _cases(home.ledger, home.settings, subjects, events, reported)
    rows = {
        event_id: judged(by_id[event_id], case.subject, judgement, home.settings.report)
        for (event_id, case), judgement in zip(cases.items(), judge(list(cases.values())), strict=True)
    }
    with home.ledger.read() as connection:
        published = set(claiming_weeks(connection, list(rows)))
    every = [rows.get(event.event_id) or extend(event, JudgedEvent) for event in events]
    return against_known(every, reported, published)


def _cases(
    ledger: Ledger, settings: Settings, subjects: Sequence[Subject], events: Sequence[Event], reported: Sequence[Signal]
) -> dict[str, Case]:
    by_id, known = {subject.id: subject for subject in subjects}, defaultdict(list)
    for signal in reported:
        known[signal.subject_id].append(signal)
    due = [event for event in events if event.status == "open"]
    texts, cases = plain_texts(ledger, (event.text_hash for event in due)), {}
    for event in due:
        earlier = [signal for signal in known[event.subject_id] if signal.published < event.published]
        text = texts[event.text_hash]
        cases[event.event_id] = case_of(by_id[event.subject_id], event, text, earlier, settings.merge)
    return cases


def _signals_near(ledger: Ledger, tables: Tables, monday: date) -> list[Signal]:
    """What other weeks have reported. A later week counts too, or a backfill would tell its stories again."""
    with ledger.read() as connection:
        weeks = set(reported_weeks(connection)).intersection(tables.published.partitions(RANKINGS))
    near = [week for week in sorted(weeks) if 0 < abs((week - monday).days) <= MEMORY_DAYS]
    frames = (tables.published.frame(RANKINGS, week).filter(status="valid").drop("copies") for week in near)
    return [signal for frame in frames for signal in rows_of(Signal, frame)]
