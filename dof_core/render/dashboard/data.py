"""The tables that the page's scripts list, cut to a size that still goes by e-mail.

Every signal, account and event to review is always listed. What gives way, least important first, is the detail
of events, page changes, rejected events and old timeline entries; the page says so where it happens.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from operator import attrgetter

from markupsafe import Markup

from dof_core.model.rows import JudgedEvent
from dof_core.render.coverage import SourceStatus
from dof_core.render.dashboard import rows
from dof_core.render.dashboard.decided import DecidedEvent
from dof_core.render.figures import Figures
from dof_core.render.html import to_json
from dof_core.render.report import Report
from dof_core.signals.insights import PastSignal, by_account

BUDGET = 8_600_000
"""Bytes for all the tables."""


class _ByteBudget:
    def __init__(self, size: int) -> None:
        self.left = size

    def table(self, records: Iterable[rows.Record], share: float | None = None) -> Markup:
        """The column names, then each row's values. With a share of what is left, only the rows that fit into it."""
        floor = None if share is None else self.left * (1 - share)
        lines: list[str] = []
        for record in records:
            line = str(to_json(list(record.values())))
            size = len(line.encode()) + 1
            if floor is not None and self.left - size < floor:
                break
            self.left -= size
            lines += [line] if lines else [to_json(list(record)), line]
        return Markup(f"[{','.join(lines)}]")


def page_data(
    report: Report, figures: Figures, statuses: Sequence[SourceStatus], decided: Sequence[DecidedEvent]
) -> dict[str, Markup]:
    """JSON by the name that a script asks for."""
    signals = sorted(report.published, key=lambda s: (not s.pick, -s.strength, s.rank, s.event_id))
    rejected = _rejected(report)
    detailed: dict[str, JudgedEvent] = {}
    for event in (*report.picks, *report.to_review, *signals, *rejected):
        detailed.setdefault(event.event_id, event)
    waiting = {event.event_id for event in report.to_review}
    earlier = by_account([*report.earlier_unranked, *(entry for entry in report.history if not entry.is_rumour)])
    rumours = {key: [entry for entry in entries if entry.is_rumour] for key, entries in report.record.items()}
    budget = _ByteBudget(BUDGET)
    return {
        "accounts": budget.table(rows.accounts(report, figures, earlier, rumours)),
        "sources": budget.table(map(rows.source_status, statuses)),
        "decided": budget.table(map(rows.decided, decided)),
        "signals": budget.table(rows.signal(s, report.insights[s.event_id]) for s in signals),
        "waiting": budget.table(map(rows.unranked, report.to_review)),
        "changes": budget.table((rows.change(c, c.event_id in waiting) for c in report.page_changes), 0.2),
        "rumours": budget.table(map(rows.rumour, _in_turns(rumours)), 0.1),
        "rejected": budget.table(map(rows.unranked, rejected), 0.15),
        "details": budget.table((rows.detail(e, report.insights.get(key)) for key, e in detailed.items()), 0.6),
        "timeline": budget.table(map(rows.timeline_entry, _in_turns(earlier)), 1),
    }


def _rejected(report: Report) -> list[JudgedEvent]:
    """The likeliest to be rescued first: those in which the judge saw a category, and those that it doubted."""
    events = (event for event in report.events if event.status == "rejected")
    return sorted(events, key=lambda e: (not rows.category_of(e), e.confidence, e.event_id))


def _in_turns(entries: Mapping[str, Sequence[PastSignal]]) -> Iterator[PastSignal]:
    """Accounts take turns, picks and then newest first, so that a busy account cannot crowd out a quiet one."""
    ordered = (sorted(entries[account], key=attrgetter("pick"))[::-1] for account in sorted(entries))
    for entries_of_round in zip_longest(*ordered):
        yield from filter(None, entries_of_round)
