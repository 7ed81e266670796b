"""One account's story as a page to print and take to a meeting."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from dof_core.model.rows import Signal
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.render import timeline
from dof_core.render.changed_words import changed_words
from dof_core.render.coverage import SourceStatus
from dof_core.render.html import render_page
from dof_core.signals.insights import PastSignal
from dof_core.watch.rows import PageEvent

_TALKING_POINTS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Brief:
    account: Subject
    family: Sequence[Subject]
    since: date
    weeks: Sequence[Week]
    """The reported weeks from that day on, oldest first."""
    entries: Sequence[PastSignal]
    signals: Sequence[Signal]
    """The valid ones among the entries, in full."""
    changes: Sequence[PageEvent]
    statuses: dict[date, list[SourceStatus]]
    """By week, for those in which the account was followed."""


def render_brief(brief: Brief) -> bytes:
    newest_first = sorted(brief.entries, key=lambda entry: (entry.published, entry.event_id), reverse=True)
    sections = {name: [e for e in newest_first if timeline.section_of(e) == name] for name in timeline.SECTIONS}
    latest = max(brief.statuses, default=None)
    return render_page(
        "brief.html",
        styles=("story", "brief"),
        brief=brief,
        talking_points=_talking_points(brief.signals),
        sections={name: entries for name, entries in sections.items() if entries},
        timeline=timeline,
        changes={change.event_id: changed_words(change.before, change.after) for change in brief.changes},
        latest=latest,
        earlier_gaps=_earlier_gaps(brief, latest),
        unreported=_unreported(brief),
    )


def _talking_points(signals: Sequence[Signal]) -> list[Signal]:
    """Routine news is one only where there is no other."""
    best = sorted(signals, key=_worth, reverse=True)[:_TALKING_POINTS]
    return [signal for signal in best if signal.pinned or signal.fit or signal.strength > 1] or best


def _worth(signal: Signal) -> tuple[bool, int, int, date, str]:
    return signal.pinned, signal.fit, signal.strength, signal.published, signal.event_id


def _earlier_gaps(brief: Brief, latest: date | None) -> list[tuple[SourceStatus, list[date]]]:
    """Each source's bad state once, with its last cause and all its weeks."""
    gaps: dict[tuple[str, str], tuple[SourceStatus, list[date]]] = {}
    for monday, statuses in sorted(brief.statuses.items()):
        for status in (status for status in statuses if status.is_gap and monday != latest):
            _, mondays = gaps.get((status.source, status.state), (status, []))
            gaps[status.source, status.state] = (status, sorted({*mondays, monday}))
    return list(gaps.values())


def _unreported(brief: Brief) -> int:
    """The weeks of the period in which nobody looked for the account."""
    first = Week.containing(brief.since).monday
    return (brief.weeks[-1].monday - first).days // 7 + 1 - len(brief.statuses)
