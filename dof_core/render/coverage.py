"""What was read and what was not, in plain words: the source, the cause and a next step."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from dof_core.language.display import counted, label
from dof_core.model.rows import Coverage
from dof_core.model.text import sentence
from dof_core.reconcile.health import coverage_finding
from dof_core.watch.health import NOT_OBSERVED, observation_finding
from dof_core.watch.rows import PageSnapshot

PAGES = "pages"
"""An account's watched pages, as a source."""
STATE_LABELS = {
    "news": "Read, with news",
    "quiet": "Read, and quiet",
    "read": "Read",
    "warning": "May be losing items",
    "partial": "Read in part",
    "blocked": "Blocked",
    "failed": "Failed",
    "not_observed": "Not looked at",
}
_SOURCE_NAMES = {
    "newsroom": "Company newsrooms",
    "gdelt": "World news (GDELT)",
    "gdelt_doc": "News search (GDELT)",
    "wires": "Press release wires",
    "sec": "SEC filings",
    "serper": "News search (Serper)",
    "newsdata": "News search (NewsData)",
    "google_news": "Google News",
    "bing_news": "Bing News",
    "smartrecruiters": "SmartRecruiters job boards",
    PAGES: "Company pages",
}
_RUN_AGAIN = "Run the week again with `dof run`: only what is missing is fetched."
_CHECK_ADDRESS = "Put the newsroom's or its feed's current address in the account list."
_BY_HAND = "Read it in a browser, and bring in what matters with `dof add`."
_NEXT_STEPS = {
    r" (key|credits?|user-agent)\b": "Mend that key or setting, check it with `dof doctor`, and run the week again.",
    r"(^| )chrome": "Check Chrome with `dof doctor`, and run the week again.",
    r" (proxy|certificate) |could not be (resolved|reached)": "Check the address, and then run `dof doctor`.",
    r"robots\.txt|bot check|access is denied|consent page": f"The site turns programs away. {_BY_HAND}",
    r"too (many|often)|in time|timed out|come back later|cut short|(answered|http) 5\d\d": _RUN_AGAIN,
}
"""By what the cause says; the first that fits counts."""


@dataclass(frozen=True, slots=True)
class SourceStatus:
    """How one source fared for one account or topic."""

    subject_id: str
    company: str
    source: str
    state: str
    cause: str = ""
    is_topic: bool = False

    @property
    def is_gap(self) -> bool:
        return self.state not in {"news", "quiet", "read"}

    @property
    def source_name(self) -> str:
        return source_name(self.source)

    @property
    def state_label(self) -> str:
        return STATE_LABELS[self.state]

    @property
    def next_step(self) -> str:
        if not self.is_gap:
            return ""
        if self.state == "not_observed":
            return "Keep `dof ui` running, or run `dof watch` daily."
        if step := next((step for said, step in _NEXT_STEPS.items() if re.search(said, self.cause.lower())), None):
            return step
        if self.source == PAGES:
            return "If the page has moved, put its new address in the account list."
        return _BY_HAND if self.state == "blocked" else _CHECK_ADDRESS if self.source == "newsroom" else _RUN_AGAIN


@dataclass(frozen=True, slots=True)
class Gap:
    """A source in one bad state."""

    source: str
    state: str
    causes: list[list[SourceStatus]]
    """The accounts that it hit, grouped by cause, the commonest first."""

    @property
    def subjects(self) -> dict[str, SourceStatus]:
        return {status.subject_id: status for statuses in self.causes for status in statuses}

    @property
    def title(self) -> str:
        """`Company newsrooms: failed for 69 accounts`."""
        kinds = Counter("topic" if status.is_topic else "account" for status in self.subjects.values())
        extent = " and ".join(counted(count, kind) for kind, count in sorted(kinds.items()))
        return f"{source_name(self.source)}: {STATE_LABELS[self.state].lower()} for {extent}"


def source_name(source: str) -> str:
    return _SOURCE_NAMES.get(source) or label(source)


def source_statuses(coverage: Iterable[Coverage], snapshots: Iterable[PageSnapshot]) -> list[SourceStatus]:
    """By account, with its own site first."""
    statuses = [*(status for row in coverage for status in _of_source(row)), *_of_pages(snapshots)]
    return sorted(statuses, key=lambda s: (s.company, s.subject_id, s.source != "newsroom", s.source, s.state, s.cause))


def gaps_in(statuses: Sequence[SourceStatus]) -> list[Gap]:
    """The widest first, but for pages that were simply not looked at."""
    grouped: dict[tuple[str, str], dict[str, list[SourceStatus]]] = defaultdict(lambda: defaultdict(list))
    for status in statuses:
        if status.is_gap:
            grouped[status.source, status.state][status.cause].append(status)
    gaps = (Gap(*key, sorted(causes.values(), key=len, reverse=True)) for key, causes in grouped.items())
    return sorted(gaps, key=lambda gap: (gap.state == "not_observed", -len(gap.subjects), gap.source, gap.state))


def gaps_by_warning(coverage: Sequence[Coverage], snapshots: Sequence[PageSnapshot]) -> dict[str, Gap]:
    """The gap that each warning is about. A warning is plain text, so it is found by wording each gap's rows again."""
    rows: dict[tuple[str, str], list[Coverage]] = defaultdict(list)
    for row in coverage:
        rows[row.source, row.state].append(replace(row, warning=""))
        if row.warning:
            rows[row.source, "warning"].append(replace(row, state="quiet"))

    def warnings(gap: Gap) -> tuple[str, ...]:
        if (gap.source, gap.state) == (PAGES, "failed"):
            return observation_finding(snapshots).warnings
        return coverage_finding(rows[gap.source, gap.state], max_unreached=1).warnings

    return {warning: gap for gap in gaps_in(source_statuses(coverage, snapshots)) for warning in warnings(gap)}


def _of_source(row: Coverage) -> Iterator[SourceStatus]:
    found = f"{counted(row.found, 'link')} in the week." if row.found else ""
    status = SourceStatus(
        row.subject_id, row.company, row.source, row.state, row.reason or found, row.kind != "account"
    )
    yield status
    if row.warning:
        yield replace(status, state="warning", cause=row.warning)


def _of_pages(snapshots: Iterable[PageSnapshot]) -> Iterator[SourceStatus]:
    """Each page that failed, and one line for an account's other pages."""
    surfaces: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for page in snapshots:
        if page.state == "failed":
            cause = f"{label(page.surface)} page {page.url}: {page.reason.rstrip('.')}."
            yield SourceStatus(page.subject_id, page.company, PAGES, "failed", cause)
        else:
            state = "not_observed" if page.state == "not_observed" else "read"
            surfaces[page.subject_id, page.company, state].add(page.surface.replace("_", " "))
    for (subject_id, company, state), names in surfaces.items():
        cause = sentence(", ".join(sorted(names))) if state == "read" else NOT_OBSERVED
        yield SourceStatus(subject_id, company, PAGES, state, cause)
