"""Everything that Dagster loads."""

from typing import Any

import dagster as dg
from dagster_duckdb import DuckDBResource

from dof_assets import inputs, jobs
from dof_assets.automation import alerting, calendar, review, wires
from dof_assets.partitions import HOME
from dof_assets.progress import ProgressResource
from dof_assets.resources.home import HomeResource
from dof_assets.resources.llm import LlmResource
from dof_assets.resources.stages import StagesResource
from dof_assets.resources.tables import ParquetIOManager
from dof_assets.resources.web import BrowserResource, WebResource
from dof_assets.topics import digests, topic_volumes
from dof_assets.watch import page_events, page_snapshots
from dof_assets.weekly import classified_events, clusters, dated_documents, rankings, raw_documents, reports

_MODULES = [raw_documents, dated_documents, clusters, page_snapshots, page_events, classified_events, rankings, reports]
_MODULES += [topic_volumes, digests]


def _resources() -> dict[str, object]:
    # A resource that is configured at launch is shared by those that nest it. Any other would be opened again.
    home: Any = HomeResource.configure_at_launch()
    progress: Any = ProgressResource.configure_at_launch()
    browsers: Any = BrowserResource.configure_at_launch(home=home)
    return {
        "home": home,
        "progress": progress,
        "tables": ParquetIOManager(home=home),
        "duckdb": DuckDBResource(database=":memory:"),
        "browsers": browsers,
        "web": WebResource(home=home, browsers=browsers, progress=progress),
        "stages": StagesResource(home=home),
        "llm": LlmResource(home=home),
    }


def _executor() -> dg.ExecutorDefinition:
    if not HOME.keys.dof_broker_url:
        # A process per step costs more than most steps take; the heavy stages are parallel inside.
        return dg.in_process_executor
    from dof_assets._compat.celery_executor import celery_executor

    return celery_executor


defs = dg.Definitions(
    assets=[*dg.load_assets_from_modules([inputs, *_MODULES]), raw_documents.coverage_table],
    asset_checks=dg.load_asset_checks_from_modules(_MODULES),
    jobs=[
        jobs.weekly_report,
        jobs.rebuild_report,
        jobs.daily_collection,
        jobs.daily_watch,
        digests.monthly_digests,
        wires.wire_poll,
        review.review_import,
        alerting.send_alerts,
    ],
    schedules=[calendar.monday_report, calendar.every_day, calendar.every_night, digests.every_month],
    sensors=[
        calendar.missed_weeks,
        review.review_inbox,
        wires.wire_feeds,
        inputs.input_changes,
        alerting.alert_on_failure,
        alerting.alert_on_success,
        alerting.alert_delivery,
    ],
    resources=_resources(),
    executor=_executor(),
)
