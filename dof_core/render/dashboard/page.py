"""dashboard.html."""

from collections import Counter
from dataclasses import dataclass

from dof_core.render.changed_words import changed_words
from dof_core.render.coverage import gaps_by_warning, gaps_in, source_name, source_statuses
from dof_core.render.dashboard.data import page_data
from dof_core.render.dashboard.decided import decided_events
from dof_core.render.dashboard.topics import count_topics, spike_text, story_facts
from dof_core.render.dashboard.trends import USUAL_WEEKS, count_trends
from dof_core.render.figures import STATES, Figures
from dof_core.render.html import render_page
from dof_core.render.report import Report
from dof_core.review.decisions import allowed_values


@dataclass(frozen=True, slots=True)
class View:
    """A tab. It is `assets/views/<key>.html`, with `assets/scripts/views/<key>.js` where it has a list."""

    key: str
    title: str
    has_list: bool = False


VIEWS = (
    View("picks", "Picks"),
    View("signals", "Signals", has_list=True),
    View("accounts", "Accounts", has_list=True),
    View("changes", "Page changes", has_list=True),
    View("trends", "Trends"),
    View("topics", "Topics"),
    View("review", "Review", has_list=True),
    View("coverage", "Coverage and cost"),
)
_STYLES = ("dashboard", "picks", "lists", "story", "charts", "decisions")
_SCRIPTS = (
    *("dom", "data", "list", "decisions", "decision_sheet", "decision_controls", "event"),
    *(f"views/{view.key}" for view in VIEWS if view.has_list),
    "router",
)
"""In this order they make one script."""
_URL_STATUSES = {
    "picked": "The main report of a pick.",
    "signal": "The main report of another signal.",
    "held": "Its event waits for review.",
    "rejected": "It was judged, and is no signal.",
    "duplicate": "A further copy of an event.",
    "reported_elsewhere": "Its story is in another week's report.",
    "other_week": "Its story waits for another week's run.",
    "pending": "Not fetched or judged yet; the next run tries again.",
    "out_of_window": "It was read, and is dated outside the week.",
    "skipped": "Not fetched: its link already dates it outside the week.",
    "undated": "It has no believable date.",
    "off_company": "The page is not about the account.",
    "dropped": "Not fetched: its headline tells of no event at the account.",
    "surplus": "Not fetched: a spare copy, or beyond the account's best stories. It still counts as a source.",
    "blocked": "The site refused.",
    "failed": "The page is gone or unreadable.",
}


def render_dashboard(report: Report, figures: Figures) -> bytes:
    statuses, decided = source_statuses(report.coverage, report.snapshots), decided_events(report)
    url_counts = Counter(sorted(row.status for row in report.audit)).most_common()
    return render_page(
        "dashboard.html",
        styles=_STYLES,
        scripts=_SCRIPTS,
        views=[view for view in VIEWS if view.key != "topics" or report.topics],
        report=report,
        figures=figures,
        data=page_data(report, figures, statuses, decided),
        warned_gaps=gaps_by_warning(report.coverage, report.snapshots),
        changes={change.event_id: change for change in report.page_changes},
        changed_words=changed_words,
        trends=count_trends(report),
        usual_weeks=USUAL_WEEKS,
        topics=count_topics(report),
        spike_text=spike_text,
        story_facts=story_facts,
        decided=decided,
        choices=allowed_values(report.taxonomy),
        url_statuses=[(status, count, _URL_STATUSES.get(status, "")) for status, count in url_counts],
        states=STATES,
        source_name=source_name,
        gaps=gaps_in(statuses),
    )


def as_served(page: bytes, token: str, edition: str) -> bytes:
    """The page as the report server hands it out: allowed to call that server, and with the token to do so."""
    head, end, body = page.partition(b"<title>")
    head = head.replace(b"connect-src 'none'", b"connect-src 'self'")
    return head + f'<meta name="dof-server" data-token="{token}" data-edition="{edition}">\n'.encode() + end + body
