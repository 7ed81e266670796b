"""The rows that the page's scripts list, cut to a size that still goes by e-mail.

Every signal and account is always listed. What gives way, least important first, is the detail of signals,
page changes and old timeline entries; the page says so where it happens.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from itertools import zip_longest
from operator import attrgetter

from markupsafe import Markup

from dof_core.language.display import label, plain, safe_link
from dof_core.model.rows import Signal
from dof_core.render import wording
from dof_core.render.dashboard.html import to_json
from dof_core.render.figures import REACH_LABELS, Figures
from dof_core.render.report import Report
from dof_core.signals.insights import Insight, PastSignal
from dof_core.watch.rows import PageEvent

BUDGET = 8_600_000
"""Bytes for all the rows."""
_MOST_SOURCES = 8

Row = dict[str, object] | list[object]


class _Room:
    def __init__(self, size: int) -> None:
        self.left = size

    def take_all(self, rows: Iterable[Row]) -> Markup:
        text = to_json(list(rows))
        self.left -= len(text.encode())
        return text

    def take(self, rows: Iterable[Row], share: float) -> Markup:
        """The leading rows that fit into this share of what is left."""
        floor, kept = self.left * (1 - share), []
        for text in map(to_json, rows):
            size = len(text.encode()) + 1
            if self.left - size < floor:
                break
            self.left -= size
            kept.append(str(text))
        return Markup(f"[{','.join(kept)}]")


def page_data(report: Report, figures: Figures) -> dict[str, Markup]:
    """JSON by the name that a script asks for. Rows point at an account by its place in `accounts`."""
    place = {account.id: n for n, account in enumerate(report.accounts)}
    signals = sorted(report.published, key=lambda s: (not s.pick, -s.strength, s.rank, s.event_id))
    room = _Room(BUDGET)
    return {
        "accounts": room.take_all(_accounts(report, figures)),
        "signals": room.take_all(_signal(s, report.insights[s.event_id], place.get(s.subject_id)) for s in signals),
        "changes": room.take(map(_change, report.page_changes), 0.2),
        "details": room.take((_detail(signal, report.insights[signal.event_id]) for signal in signals), 0.6),
        "timeline": room.take(_timeline(report), 1),
    }


def _accounts(report: Report, figures: Figures) -> Iterable[Row]:
    this_week = Counter(signal.subject_id for signal in report.published)
    stacked = {signal.subject_id for signal in report.published if report.insights[signal.event_id].stacked_with}
    for account in report.accounts:
        record = report.record.get(account.id, [])
        signals = [signal for signal in record if not signal.is_rumour]
        yield {
            "id": account.id,
            "name": plain(account.name, 200),
            "vertical": plain(account.vertical),
            "owner": plain(account.owner, 100),
            "reach": REACH_LABELS[figures.reach[account.id]],
            "stacked": account.id in stacked,
            "thisWeek": this_week[account.id],
            "total": len(signals),
            "entries": len(record),
            "latest": signals[-1].published.isoformat() if signals else "",
        }


def _signal(signal: Signal, insight: Insight, account: int | None) -> Row:
    marks = {
        "Provisional pick" if signal.provisional else "Pick": signal.pick,
        "Stacked": insight.stacked_with,
        "Deal": insight.deal,
        "Late": signal.late,
        plain(signal.offering, 60): signal.fit,
        "Competitor's win": signal.competitor,
    }
    return [
        signal.event_id,
        account,
        plain(signal.company, 200),
        plain(wording.headline(signal), 300),
        safe_link(signal.link),
        plain(signal.vertical),
        plain(label(signal.category)),
        signal.strength,
        wording.VERIFICATION_LABELS[signal.verification],
        signal.published.isoformat(),
        plain(signal.owner, 100),
        [mark for mark, applies in marks.items() if applies],
    ]


def _detail(signal: Signal, insight: Insight) -> Row:
    sources = wording.sources(signal)
    return [
        plain(signal.summary, 600) if signal.summary != signal.evidence else "",
        plain(signal.why_it_matters, 600),
        plain(signal.evidence, 600),
        plain(", ".join(signal.counterparties), 300),
        plain(f"Rank {signal.rank} in its vertical. {signal.standing}", 300),
        plain(wording.judge(signal), 200),
        plain(wording.stack(insight)),
        [[wording.deal_step(step), safe_link(step.signal.link)] for step in insight.deal],
        # The headline's own address is not repeated.
        [[plain(name, 80), link == signal.link or safe_link(link)] for name, link in sources[:_MOST_SOURCES]],
        len(sources),
        plain(wording.angle(signal), 600),
        plain(signal.note, 600),
        plain(", ".join(signal.shared_with), 300),
    ]


def _change(change: PageEvent) -> Row:
    return {
        "company": plain(change.company, 200),
        "title": plain(change.title, 300),
        "link": safe_link(change.url),
        "surface": plain(label(change.surface)),
        "day": change.observed.isoformat(),
        "summary": plain(change.summary, 600),
        "before": plain(change.before, 600),
        "after": plain(change.after, 600),
        "importance": round(change.importance, 2),
        "confidence": label(change.confidence_label.lower()),
        "review": ", ".join(map(label, change.review)),
    }


def _timeline(report: Report) -> Iterable[Row]:
    """Accounts take turns, picks and then newest first, so that a busy account cannot crowd out a quiet one."""
    monday = report.week.monday
    records = [sorted(report.record.get(account.id, []), key=attrgetter("pick"))[::-1] for account in report.accounts]
    for turn in zip_longest(*records):
        for account, signal in enumerate(turn):
            # The script has this week's signals already.
            if signal and (signal.week != monday or signal.is_rumour):
                yield _timeline_entry(account, signal, monday)


def _timeline_entry(account: int, signal: PastSignal, monday: date) -> Row:
    mark = "Rumour" if signal.is_rumour else "Pick" if signal.pick else ""
    days_before = (monday - signal.published).days
    category = plain(label(signal.category))
    return [account, days_before, category, signal.strength, plain(signal.title, 200), safe_link(signal.link), mark]
