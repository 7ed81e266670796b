"""The jobs that the UI, the schedules and the `dof` command all run."""

import dagster as dg

from dof_assets.failures import explained
from dof_assets.resources.web import COLLECTION_POOL, WebResource
from dof_pipeline.subjects import followed_subjects
from dof_resources.home import Home

weekly_report = dg.define_asset_job(
    "weekly_report", dg.AssetSelection.groups("week"), description="One week, from collection to the deck."
)
rebuild_report = dg.define_asset_job(
    "rebuild_report",
    dg.AssetSelection.groups("week"),
    description="One week again from the ledger, with no request and no model call.",
    config={"resources": {"web": {"config": {"offline": True}}, "llm": {"config": {"stored_only": True}}}},
)
# A day that is missed cannot be made up, so these go ahead of a backfill's weeks in the queue.
_TODAY = {"dagster/priority": "1"}


@dg.op(pool=COLLECTION_POOL)
@explained
def read_feeds(home: dg.ResourceParam[Home], web: WebResource) -> None:
    web.collect_today(followed_subjects(home))


@dg.job(description="Today's new links, into the ledger alone. The weekly run selects from them by date.", tags=_TODAY)
def daily_collection() -> None:
    read_feeds()


@dg.op(pool=COLLECTION_POOL)
@explained
def look_at_pages(home: dg.ResourceParam[Home], web: WebResource) -> None:
    web.watch_pages(followed_subjects(home))


@dg.job(description="Today's look at the accounts' own pages, into the ledger alone.", tags=_TODAY)
def daily_watch() -> None:
    look_at_pages()
