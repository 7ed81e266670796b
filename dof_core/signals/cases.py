"""An event as it is put to a judge."""

from collections.abc import Sequence

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.rows import Copy, Event, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.text import fold
from dof_core.signals.headlines import importance
from dof_core.signals.verdict import Case, SourceDocument
from dof_core.stories.verification import outlet_tier

OTHER_COPIES = 9
EARLIER_SIGNALS = 6


def case_of(subject: Subject, event: Event, text: str, earlier: Sequence[JudgedEvent], settings: MergeSettings) -> Case:
    """Of many copies, those whose headlines say most. `earlier` are the account's signals in earlier reports."""
    distinct: dict[str, Copy] = {}
    for copy in sorted(event.copies, key=lambda copy: (not copy.official, outlet_tier(copy.outlet, settings))):
        distinct.setdefault(fold(copy.title), copy)
    others = [copy for title, copy in distinct.items() if title and title != fold(event.title)]
    others.sort(key=lambda copy: (not copy.official, -importance(copy.title), copy.title))
    sources = (
        SourceDocument(copy.title, "", copy.official, copy.outlet, outlet_tier(copy.outlet, settings), copy.origin)
        for copy in others[:OTHER_COPIES]
    )
    lead = event.copies[0] if event.copies else None
    outlet = lead.outlet if lead else ""
    recalled = sorted(earlier, key=lambda signal: (signal.published, signal.event_id))[-EARLIER_SIGNALS:]
    return Case(
        subject,
        event.title,
        text,
        event.published,
        lead.official if lead else event.official,
        outlet,
        outlet_tier(outlet, settings),
        tuple(sources),
        tuple(f"{signal.published}: {signal.headline}" for signal in recalled),
    )
