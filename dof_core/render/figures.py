"""The week's counts, worked out once so that the deck and the dashboard agree."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal, get_args

from dof_core.inputs.taxonomy import NO_VERTICAL
from dof_core.model.rows import OTHER_WEEKS, Coverage, CoverageState, Signal
from dof_core.reconcile.health import is_unreached
from dof_core.render.report import Report
from dof_core.watch.meeting import PAGE_RULE

Reach = Literal["news", "quiet", "news_only", "partial", "unreached", "not_collected"]
REACH_LABELS: dict[Reach, str] = {
    "news": "Read, with news",
    "quiet": "Read, and quiet",
    "news_only": "News read, own pages unseen",
    "partial": "Read in part",
    "unreached": "Not reached",
    "not_collected": "Not collected",
}
READ_IN_FULL: tuple[Reach, ...] = ("news", "quiet")
GAP_STATES = ("failed", "blocked", "partial")
STATES: tuple[CoverageState, ...] = get_args(CoverageState)


@dataclass(frozen=True, slots=True)
class Vertical:
    name: str
    picks: list[Signal]
    passed_over: list[Signal]
    reach: Counter[Reach]

    @property
    def signals(self) -> int:
        return len(self.picks) + len(self.passed_over)


@dataclass(frozen=True, slots=True)
class Figures:
    verticals: list[Vertical]
    reach: dict[str, Reach]
    """How much of each account was seen, by its id."""
    funnel: list[tuple[str, int]]
    sources: dict[str, Counter[str]]
    """For each source, the accounts in each state."""
    unjudged: int
    dollars: float

    def accounts_that_are(self, *wanted: Reach) -> int:
        return sum(reach in wanted for reach in self.reach.values())


def count_week(report: Report) -> Figures:
    coverage = defaultdict(list)
    sources: dict[str, Counter[str]] = defaultdict(Counter)
    for row in report.coverage:
        coverage[row.subject_id].append(row)
        if row.kind == "account":
            sources[row.source][row.state] += 1
    unseen = {page.subject_id for page in report.snapshots if page.state in {"failed", "not_observed"}}
    reach = {account.id: _reach(coverage[account.id], account.id in unseen) for account in report.accounts}
    events = [event for event in report.events if event.status not in OTHER_WEEKS]
    from_pages = sum(event.judge == PAGE_RULE for event in events)
    return Figures(
        verticals=_verticals(report, reach),
        reach=reach,
        funnel=[
            ("URLs found", len(report.audit)),
            ("URLs that tell an event", sum(bool(row.event_id) for row in report.audit)),
            (f"Events ({from_pages:,} from page changes)" if from_pages else "Events", len(events)),
            ("Signals", len(report.published)),
            ("Picks", len(report.picks)),
        ],
        sources=dict(sorted(sources.items(), key=lambda item: (item[0] != "newsroom", item[0]))),
        unjudged=sum(event.status == "pending" for event in events),
        dollars=sum(sorted(spend.dollars for spend in report.spending)),
    )


def _reach(rows: list[Coverage], has_unseen_pages: bool) -> Reach:
    """Only `news` and `quiet` count as read in full: every source, the newsroom among them, and every watched page."""
    states = {row.state for row in rows}
    if not states:
        return "not_collected"
    if is_unreached(rows):
        return "unreached"
    if not states.isdisjoint(GAP_STATES):
        return "partial"
    if has_unseen_pages or all(row.source != "newsroom" for row in rows):
        return "news_only"
    return "news" if "news" in states else "quiet"


def _verticals(report: Report, reach: dict[str, Reach]) -> list[Vertical]:
    names = dict.fromkeys([*report.taxonomy.verticals, *(signal.vertical for signal in report.published)])
    verticals = {name: Vertical(name, [], [], Counter()) for name in names}
    for signal in report.published:
        vertical = verticals[signal.vertical]
        (vertical.picks if signal.pick else vertical.passed_over).append(signal)
    for account in report.accounts:
        if (name := account.vertical or NO_VERTICAL) in verticals:
            verticals[name].reach[reach[account.id]] += 1
    return [vertical for vertical in verticals.values() if vertical.signals or vertical.reach]
