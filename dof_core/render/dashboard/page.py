"""dashboard.html."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from dof_core.render.dashboard.data import page_data
from dof_core.render.dashboard.html import render_page
from dof_core.render.dashboard.topics import count_topics, spike_text, story_facts
from dof_core.render.dashboard.trends import USUAL_WEEKS, count_trends
from dof_core.render.figures import GAP_STATES, STATES, Figures
from dof_core.render.report import Report


@dataclass(frozen=True, slots=True)
class View:
    """A tab. It is `assets/views/<key>.html`, with `<key>.js` beside it where it needs a script."""

    key: str
    title: str
    scripted: bool = False


VIEWS = (
    View("picks", "Picks"),
    View("signals", "Signals", scripted=True),
    View("accounts", "Accounts", scripted=True),
    View("changes", "Page changes", scripted=True),
    View("trends", "Trends"),
    View("topics", "Topics"),
    View("review", "Review"),
    View("coverage", "Coverage and cost"),
)


@dataclass(frozen=True, slots=True)
class Gap:
    source: str
    state: str
    reason: str
    companies: list[str]


def render_dashboard(report: Report, figures: Figures) -> bytes:
    events = {event.event_id: event for event in report.events}
    decisions = sorted(report.decisions, key=lambda decision: decision.event_id)
    return render_page(
        "dashboard.html",
        ["list.js", *(f"views/{view.key}.js" for view in VIEWS if view.scripted), "tabs.js"],
        views=[view for view in VIEWS if view.key != "topics" or report.topics],
        report=report,
        figures=figures,
        data=page_data(report, figures),
        trends=count_trends(report),
        topics=count_topics(report),
        spike_text=spike_text,
        story_facts=story_facts,
        usual_weeks=USUAL_WEEKS,
        decided=[(events[d.event_id], d) for d in decisions if d.event_id in events],
        statuses=_commonest_first(row.status for row in report.audit),
        states=STATES,
        gaps=_gaps(report),
    )


def _commonest_first(values: Iterable[str]) -> list[tuple[str, int]]:
    return Counter(sorted(values)).most_common()


def _gaps(report: Report) -> list[Gap]:
    """One line for each cause, however many accounts it hit."""
    causes: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for row in report.coverage:
        if row.state in GAP_STATES:
            causes[row.source, row.state, row.reason].append(row.company)
        if row.warning:
            causes[row.source, "warning", row.warning].append(row.company)
    gaps = [Gap(*cause, sorted(companies)) for cause, companies in causes.items()]
    return sorted(gaps, key=lambda gap: (-len(gap.companies), gap.companies, gap.source, gap.state, gap.reason))
