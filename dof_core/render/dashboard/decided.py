"""The week's decisions, each with the story that it is about."""

from dataclasses import dataclass

from dof_core.render import wording
from dof_core.render.report import Report
from dof_core.review.decisions import Decision


@dataclass(frozen=True, slots=True)
class DecidedEvent:
    decision: Decision
    company: str
    title: str
    link: str
    text: str
    is_listed: bool
    """False once it is merged into another event."""


def decided_events(report: Report) -> list[DecidedEvent]:
    stories = {change.event_id: (change.company, change.title, change.url) for change in report.page_events}
    stories |= {event.event_id: (event.company, event.title, event.link) for event in report.events}
    listed = set(stories)
    stories |= {ruling.decision.event_id: (ruling.company, ruling.title, "") for ruling in report.merged}
    decisions = [*report.decisions, *(ruling.decision for ruling in report.merged)]
    named = {decision.same_as for decision in decisions}
    titles = {entry.event_id: entry.title for entry in report.history if entry.event_id in named}
    titles |= {key: title for key, (_, title, _) in stories.items()}
    decided = (
        DecidedEvent(d, *stories[d.event_id], wording.decision_text(d, titles.get(d.same_as, "")), d.event_id in listed)
        for d in decisions
        if d.event_id in stories
    )
    return sorted(decided, key=lambda event: (event.company.casefold(), event.decision.event_id))
