"""A week's events with the judge's verdicts."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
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
from dof_resources.ledger.database import Ledger, chunks
from dof_resources.ledger.reporting.publications import claiming_weeks, reported_weeks
from dof_resources.storage.frames import rows_of
from dof_resources.storage.tables import Tables

Judge = Callable[[Collection[Case]], list[Judgement]]
_TEXTS_AT_ONCE = 500
_PROSE = {"copies", "summary", "why_it_matters", "evidence", "standing", "angle", "reason"}
_RECALLED = [name for name in RANKINGS.columns() if name not in _PROSE]
"""Thirteen weeks of signals are loaded, so their long columns are left out."""


class OpenCases(Collection[Case]):
    """The week's events that need a verdict, as cases. Their texts are read as they are asked for, and not kept."""

    def __init__(
        self,
        ledger: Ledger,
        tables: Tables,
        settings: Settings,
        monday: date,
        subjects: Sequence[Subject],
        events: Sequence[Event],
    ) -> None:
        self.ledger, self.settings, self.events = ledger, settings, events
        self.subjects = {subject.id: subject for subject in subjects}
        # Events that belong to another week's report cost no verdict here.
        self.due = [event for event in events if event.status == "open"]
        self.reported = _signals_near(ledger, tables, monday)

    def __len__(self) -> int:
        return len(self.due)

    def __contains__(self, case: object) -> bool:
        return any(case == own for own in self)

    def __iter__(self) -> Iterator[Case]:
        known = defaultdict(list)
        for signal in self.reported:
            known[signal.subject_id].append(signal)
        for some in chunks(self.due, _TEXTS_AT_ONCE):
            texts = plain_texts(self.ledger, (event.text_hash for event in some))
            for event in some:
                earlier = [signal for signal in known[event.subject_id] if signal.published < event.published]
                subject = self.subjects[event.subject_id]
                yield case_of(subject, event, texts[event.text_hash], earlier, self.settings.merge)


def judge_events(cases: OpenCases, judge: Judge) -> list[JudgedEvent]:
    rows = {
        event.event_id: judged(event, cases.subjects[event.subject_id], judgement, cases.settings.report)
        for event, judgement in zip(cases.due, judge(cases), strict=True)
    }
    with cases.ledger.read() as connection:
        published = set(claiming_weeks(connection, list(rows)))
    every = [rows.get(event.event_id) or extend(event, JudgedEvent) for event in cases.events]
    return against_known(every, cases.reported, published, list(cases.subjects.values()))


def _signals_near(ledger: Ledger, tables: Tables, monday: date) -> list[Signal]:
    """What other weeks have reported. A later week counts too, or a backfill would tell its stories again."""
    with ledger.read() as connection:
        weeks = set(reported_weeks(connection)).intersection(tables.published.partitions(RANKINGS))
    near = [week for week in sorted(weeks) if 0 < abs((week - monday).days) <= MEMORY_DAYS]
    frames = (tables.published.frame(RANKINGS, week, _RECALLED, status="valid") for week in near)
    return [signal for frame in frames for signal in rows_of(Signal, frame)]
