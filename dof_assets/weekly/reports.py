"""The week's published files."""

import json
import os
from functools import partial

import dagster as dg
from dagster_duckdb import DuckDBResource

from dof_assets.checks import result_of, weekly_check
from dof_assets.failures import explained
from dof_assets.inputs import playbook_version, review_decisions, settings
from dof_assets.partitions import WEEKLY, week_of
from dof_assets.resources.stages import StagesResource
from dof_assets.tables import (
    picks_table,
    schema_of,
    text_table,
)
from dof_assets.versions import asset_version
from dof_core.catalog import AUDIT, CLASSIFIED_EVENTS, RANKINGS
from dof_core.model.hashing import digest
from dof_core.model.urls import LOOPBACK
from dof_core.model.week import Week
from dof_core.reconcile.health import Diagnosis
from dof_pipeline.publishing.publish import link_reports, publish_week
from dof_pipeline.publishing.report import report_inputs
from dof_pipeline.serving.server import DEFAULT_PORT, URL_VARIABLE
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress
from dof_resources.storage.report_folder import MANIFEST, Reports, damaged_files
from dof_resources.storage.table_files import PUBLISHED
from dof_resources.storage.tables import Tables, content_version

DEFAULT_REPORTS_URL = f"http://{LOOPBACK}:{DEFAULT_PORT}"


@dg.asset(
    deps=["rankings", "classified_events", "dated_documents", "topic_volumes", review_decisions, settings],
    partitions_def=WEEKLY,
    group_name="week",
    kinds={"powerpoint", "excel"},
    metadata=schema_of(AUDIT),
    code_version=asset_version(__name__),
)
@explained
def reports(
    context: dg.AssetExecutionContext,
    home: dg.ResourceParam[Home],
    duckdb: DuckDBResource,
    progress: dg.ResourceParam[Progress],
    stages: StagesResource,
) -> dg.MaterializeResult[None]:
    """The deck, dashboard, workbooks and audit: read back, reconciled, then published as a whole."""
    week = week_of(context, home.settings)
    stage = stages.begin(context, *report_inputs(home, week), playbook_version(home))
    version = partial(_stored_version, home.reports, home.tables, week)
    with duckdb.get_connection() as database:
        stage.run(partial(publish_week, home, database, week, progress), version)
    link_reports(home, week, progress)
    folder = home.reports.of(week.monday)
    manifest = (folder / MANIFEST).read_bytes()
    counts = json.loads(manifest)["counts"]
    served = f"{os.environ.get(URL_VARIABLE, DEFAULT_REPORTS_URL).rstrip('/')}/{week.key}"
    return dg.MaterializeResult(
        metadata={
            "dashboard": dg.MetadataValue.url(f"{served}/dashboard.html"),
            "deck": dg.MetadataValue.url(f"{served}/deck.pptx"),
            "preview": picks_table(home.tables.published.frame(RANKINGS, week.monday)),
            **stage.metadata,
            **{name: counts[name] for name in ("accounts", "urls", "events", "signals", "picks")},
            "urls_by_status": text_table(("status", "urls"), counts["urls_by_status"].items()),
            "folder": dg.MetadataValue.path(str(folder)),
            "dagster/row_count": counts["urls"],
        },
        # The manifest holds the hash of every file.
        data_version=dg.DataVersion(content_version(manifest)),
    )


def _stored_version(reports: Reports, tables: Tables, week: Week) -> str:
    """Of all that publishing leaves behind."""
    folder, published = reports.of(week.monday), Tables(tables.folder / PUBLISHED)
    versions = [published.version(table, week.monday) for table in (CLASSIFIED_EVENTS, RANKINGS)]
    files = damaged_files(folder) or (folder / MANIFEST).read_bytes()
    return digest(files, versions, tables.version(AUDIT, week.monday), size=8)


@weekly_check(AUDIT, asset="reports", blocking=True)
def files_intact(home: Home, week: Week) -> dg.AssetCheckResult:
    """The published files are the ones that were read back and reconciled."""
    damaged = damaged_files(home.reports.of(week.monday))
    faults = [f"{name} is missing or changed. `dof rebuild --week {week.key}` restores it." for name in damaged]
    return result_of(Diagnosis(tuple(faults), fatal=True))
