"""index.html, which lies beside the weeks' folders and links them."""

from collections.abc import Iterable, Mapping
from datetime import date

from dof_core.model.week import Week
from dof_core.render.html import render_page
from dof_core.render.report import WeekSummary
from dof_core.topics.months import month_text


def render_index(
    summaries: Iterable[WeekSummary], folders: Mapping[date, str] | None = None, months: Iterable[date] = ()
) -> bytes:
    """`folders` names the weeks' folders, where a name is more than the Monday. `months` are those with digests."""
    newest_first = sorted(summaries, key=lambda summary: summary.monday, reverse=True)
    return render_page(
        "index.html",
        weeks=[(Week(summary.monday), summary) for summary in newest_first],
        folders=folders or {},
        months={f"{month:%Y-%m}": month_text(month) for month in sorted(months, reverse=True)},
    )
