"""Everything that Dagster loads."""

import dagster as dg

from dof_assets import jobs
from dof_assets._compat.store import read_settings_by_name
from dof_assets.automation import alerting
from dof_assets.automation import triggers as automation
from dof_assets.partitions import HOME
from dof_assets.resources import RESOURCES
from dof_assets.topics import digests, topic_volumes
from dof_assets.watch import page_events, page_snapshots
from dof_assets.weekly import classified_events, clusters, dated_documents, rankings, raw_documents, reports

read_settings_by_name()

_MODULES = [raw_documents, dated_documents, clusters, page_snapshots, page_events, classified_events, rankings, reports]
_MODULES += [topic_volumes, digests]


def _executor() -> dg.ExecutorDefinition:
    if not HOME.keys.dof_broker_url:
        # A process per step costs more than most steps take; the heavy stages are parallel inside.
        return dg.in_process_executor
    from dof_assets._compat.celery_executor import celery_executor

    return celery_executor


defs = dg.Definitions(
    assets=dg.load_assets_from_modules(_MODULES),
    asset_checks=dg.load_asset_checks_from_modules(_MODULES),
    jobs=[jobs.weekly_report, jobs.rebuild_report, jobs.daily_collection, jobs.daily_watch, digests.monthly_digests],
    schedules=[automation.monday_report, automation.every_day, automation.every_night, digests.every_month],
    sensors=[
        automation.missed_weeks,
        automation.review_inbox,
        automation.wire_feeds,
        alerting.alert_on_failure,
        alerting.alert_on_success,
        alerting.alert_delivery,
    ],
    resources=RESOURCES,
    executor=_executor(),
)
