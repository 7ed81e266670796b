"""The jobs that the UI, the schedules and the `dof` command all run."""

from datetime import UTC, datetime

import dagster as dg

from dof_pipeline.collection import collect_daily
from dof_pipeline.subjects import followed_subjects
from dof_pipeline.watch.daily import watch_pages
from dof_resources.browser.pool import BrowserPool
from dof_resources.home import Home
from dof_resources.runtime.progress import Progress

weekly_report = dg.define_asset_job(
    "weekly_report", dg.AssetSelection.groups("week"), description="One week, from collection to the deck."
)
rebuild_report = dg.define_asset_job(
    "rebuild_report",
    dg.AssetSelection.groups("week"),
    description="One week again from the ledger, with no request and no model call.",
    config={"resources": {"web": {"config": {"offline": True}}, "llm": {"config": {"stored_only": True}}}},
)


@dg.op
def read_feeds(
    home: dg.ResourceParam[Home], browsers: dg.ResourceParam[BrowserPool], progress: dg.ResourceParam[Progress]
) -> None:
    collect_daily(home, followed_subjects(home), datetime.now(UTC), progress, browsers=browsers)


@dg.job(description="Today's new links, into the ledger alone. The weekly run selects from them by date.")
def daily_collection() -> None:
    read_feeds()


@dg.op
def look_at_pages(
    home: dg.ResourceParam[Home], browsers: dg.ResourceParam[BrowserPool], progress: dg.ResourceParam[Progress]
) -> None:
    watch_pages(home, followed_subjects(home), datetime.now(UTC), progress, browsers)


@dg.job(description="Today's look at the accounts' own pages, into the ledger alone.")
def daily_watch() -> None:
    look_at_pages()
