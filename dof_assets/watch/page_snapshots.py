"""The accounts' own pages, as the week saw them."""

from datetime import UTC, datetime

import dagster as dg

from dof_assets.checks import result_of
from dof_assets.metadata import schema_of, summary_of
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources import WebResource
from dof_core.catalog import PAGE_SNAPSHOTS
from dof_core.model.errors import DofError
from dof_core.watch.health import NOT_OBSERVED, observation_finding
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.daily import is_pass_overdue, watch_pages
from dof_pipeline.watch.weekly import week_snapshots
from dof_resources.browser.pool import BrowserPool
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress


@dg.asset(
    deps=["raw_documents"],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"parquet"},
    metadata=schema_of(PAGE_SNAPSHOTS),
)
def page_snapshots(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    web: WebResource,
    browsers: dg.ResourceParam[BrowserPool],
    progress: dg.ResourceParam[Progress],
) -> dg.MaterializeResult[None]:
    """Each of the accounts' own pages, as the week's daily looks found it."""
    week, now = week_of(context, home), datetime.now(UTC)
    subjects = subjects_of_week(home, week.monday)
    if web.discover and not (web.offline or web.replay) and is_pass_overdue(home, week, subjects, now):
        progress.say("No daily pass has seen the company pages, so this run makes one. It serves the next report.")
        try:
            watch_pages(home, subjects, now, progress, browsers)
        except DofError as error:  # Today's look serves the next report, so it never holds up this one.
            progress.say(f"The company pages were not looked at today. {error}")
    rows = week_snapshots(home, week, subjects)
    if rows and all(row.state == "not_observed" for row in rows):
        progress.say(f"Company pages, {week.label}: {NOT_OBSERVED}")
    frame = home.tables.write(PAGE_SNAPSHOTS, week.monday, rows)
    return summary_of(PAGE_SNAPSHOTS, frame, **dict(frame["state"].value_counts().iter_rows()))


@dg.asset_check(asset=page_snapshots, partitions_def=WEEKLY)
def pages_observed(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
    """Warns of pages that could not be read on any day of the week."""
    return result_of(observation_finding(home.tables.read(PAGE_SNAPSHOTS, week_of(context, home).monday)))
