"""The accounts' own pages, as the week saw them."""

from collections.abc import Sequence
from datetime import UTC, datetime

import dagster as dg

from dof_assets.checks import EXPECTED, result_of, weekly_check
from dof_assets.partitions import week_of
from dof_assets.resources.web import WebResource
from dof_assets.tables import (
    table_asset,
    table_output,
)
from dof_core.catalog import PAGE_SNAPSHOTS
from dof_core.model.errors import DofError
from dof_core.model.week import Week
from dof_core.reconcile.health import Diagnosis
from dof_core.watch.health import NOT_OBSERVED, observation_finding
from dof_core.watch.rows import PageSnapshot
from dof_pipeline.subjects import subjects_of_week
from dof_pipeline.watch.daily import is_pass_overdue
from dof_pipeline.watch.weekly import week_snapshots
from dof_resources.home import Home
from dof_resources.home.calendar import first_use
from dof_resources.runtime.progress import Progress
from dof_resources.storage.tables import EncodedTable, encode


# It reads none of raw_documents' rows, but that step fixes the week's list of accounts.
@table_asset(PAGE_SNAPSHOTS, deps=["raw_documents"])
def page_snapshots(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    web: WebResource,
    progress: dg.ResourceParam[Progress],
) -> dg.Output[EncodedTable]:
    """Each of the accounts' own pages, as the week's daily looks found it."""
    week = week_of(context, home.settings)
    subjects = subjects_of_week(home.ledger, week.monday)
    if web.is_live and is_pass_overdue(home.ledger, home.settings, week, subjects, datetime.now(UTC)):
        progress.say("No daily pass has seen the company pages, so this run makes one. It serves the next report.")
        try:
            web.watch_pages(subjects)
        except DofError as error:  # Today's look serves the next report, so it never holds up this one.
            progress.say(f"The company pages were not looked at today. {error}")
    rows = week_snapshots(home.ledger, home.settings, week, subjects)
    if _none_observed(rows):
        progress.say(f"Company pages, {week.label}: {NOT_OBSERVED}")
    return table_output(encode(PAGE_SNAPSHOTS, week.monday, rows))


@weekly_check(PAGE_SNAPSHOTS)
def pages_observed(home: Home, week: Week) -> dg.AssetCheckResult:
    """Warns of pages that could not be read on any day of the week, and of a week in which none was looked at."""
    rows = home.tables.read(PAGE_SNAPSHOTS, week.monday)
    if not rows:
        return dg.AssetCheckResult(passed=True, description="No company page is watched.")
    if not _none_observed(rows):
        return result_of(observation_finding(rows))
    finding = Diagnosis(
        (f"No company page was observed. {NOT_OBSERVED} Keep `dof ui` running to have them looked at.",)
    )
    if week <= (first_use(home) or week):
        return result_of(finding, **{EXPECTED: "The week ended before this home was first used."})
    return result_of(finding)


def _none_observed(rows: Sequence[PageSnapshot]) -> bool:
    return {row.state for row in rows} == {"not_observed"}
