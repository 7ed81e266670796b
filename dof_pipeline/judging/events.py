"""A week's events with the judge's verdicts, and the analysts' decisions above them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from dof_core.model.rows import Event, JudgedEvent, extend
from dof_core.model.subjects import Subject
from dof_core.signals.decisions import Decision
from dof_core.signals.outcome import decided, judged
from dof_core.signals.verdict import NONE, Case, Judgement
from dof_core.stories.identity import survivor
from dof_pipeline.texts import plain_texts
from dof_resources.home import Home
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.events import relatives_of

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


def apply_decisions(home: Home, events: Sequence[JudgedEvent]) -> list[JudgedEvent]:
    with home.ledger.read() as connection:
        rulings = rulings_in_force(connection)
        decisions = [ruling.decision for ruling in rulings.values()]
        known = relatives_of(connection, {key for d in decisions for key in (d.event_id, d.same_as)})
    by_event: dict[str, list[Decision]] = defaultdict(list)
    gives_way = _giving_way({survivor(d.event_id, known): survivor(d.same_as, known) for d in decisions if d.same_as})
    accepted_as = {
        survivor(key, known): ruling.ruled_as
        for key, ruling in rulings.items()
        if ruling.decision.choice == "accept" and ruling.ruled_as != NONE
    }
    for decision in decisions:
        event_id = survivor(decision.event_id, known)
        if decision.choice == "accept" and not decision.category:
            # What was accepted is the category shown at the time, whatever the judge says later.
            decision = replace(decision, category=accepted_as.get(event_id, ""))
        if decision.same_as and event_id in gives_way:
            # Events of two accounts cannot become one, so the marked one gives way.
            by_event[event_id].append(replace(decision, choice="reject", note=f"The same as {decision.same_as}."))
        elif not (decision.same_as and decision.choice == "reject"):  # "A duplicate" is no word against the story.
            by_event[event_id].append(decision)
    return [decided(event, by_event.get(event.event_id, ()), home.taxonomy) for event in events]


def _giving_way(same_as: dict[str, str]) -> set[str]:
    """The marked events, but for one of each circle: where two name each other, the story must not vanish."""

    def stays(event_id: str) -> bool:
        chain = [event_id]
        while chain[-1] in same_as and chain[-1] not in chain[:-1]:
            chain.append(same_as[chain[-1]])
        return chain[-1] == event_id == min(chain)

    return {event_id for event_id in same_as if not stays(event_id)}
