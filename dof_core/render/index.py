"""index.html, which lies beside the weeks' folders and links them."""

from collections.abc import Iterable

from dof_core.render.dashboard.html import render_page
from dof_core.render.report import WeekSummary
from dof_core.week import Week


def render_index(summaries: Iterable[WeekSummary]) -> bytes:
    newest_first = sorted(summaries, key=lambda summary: summary.monday, reverse=True)
    return render_page("index.html", [], weeks=[(Week(summary.monday), summary) for summary in newest_first])
