"""The outside things, as Dagster resources. Their fields are a run's options in the Launchpad."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from contextvars import ContextVar
from logging import Logger
from pathlib import Path
from typing import Any, cast

import dagster as dg
from dagster_duckdb import DuckDBResource
from pydantic import Field

from dof_assets.partitions import HOME
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.signals.verdict import Case, Judgement
from dof_pipeline.collect.engine.job import Job
from dof_resources.browser.pool import BrowserPool
from dof_resources.cluster.presence import following, on_worker
from dof_resources.home import Home
from dof_resources.home.locks import week_lock
from dof_resources.home.recovery import remove_leftovers
from dof_resources.ledger.database import Ledger
from dof_resources.llm.client import Llm
from dof_resources.runtime.progress import Progress
from dof_resources.storage.tables import Tables

PARTITION_TAG = "dagster/partition"
BACKFILL_TAG = "dagster/backfill"

terminal: ContextVar[Progress | None] = ContextVar("terminal", default=None)


class LogProgress:
    SECONDS_BETWEEN_LINES = 15

    def __init__(self, log: Logger) -> None:
        self._log = log
        self._last_line = time.monotonic()

    def update(self, activity: str, done: int, total: int) -> None:
        if time.monotonic() - self._last_line > self.SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            self.say(f"{activity}: {done:,} of {total:,}")

    def say(self, message: str) -> None:
        self._log.info(message)


class WebResource(dg.ConfigurableResource[Any]):
    """The web: live, replayed from an archive, or left alone."""

    replay: str = Field(default="", description="A WARC file that answers every request.")
    discover: bool = Field(default=True, description="Look for new links. Off: only fetch those already known.")
    refresh: bool = Field(default=False, description="Look again even where this week's discovery has finished.")
    offline: bool = Field(default=False, description="Make no request: use what the ledger holds.")

    def job(self, home: Home, week: Week, subjects: Sequence[Subject]) -> Job:
        replay = Path(self.replay) if self.replay else None
        return Job.weekly(home, week, subjects, replay=replay, discover=self.discover, refresh=self.refresh)


class LlmResource(dg.ConfigurableResource[Any]):
    """The judge: the language model of the settings or, with no key, the embedded classifier."""

    stored_only: bool = Field(default=False, description="Call no language model: use its stored answers alone.")
    batch: bool = Field(default=False, description="Use the provider's half-price batches. Backfills do so anyway.")

    def client(self, home: Home, week: Week) -> Llm | None:
        from dof_resources.llm.connect import connect

        return connect(home, week=week.monday, stored_only=self.stored_only)

    def judge(
        self, home: Home, week: Week, progress: Progress, backfill: bool, cases: Sequence[Case]
    ) -> list[Judgement]:
        from dof_pipeline.judging.verdicts import judge_cases

        batch = self.batch or backfill
        return judge_cases(home, cases, progress, week=week.monday, batch=batch, stored_only=self.stored_only)


@dg.resource(description="Progress: in the terminal that started the run, or else as lines in its log.")
def progress(context: dg.InitResourceContext) -> Progress:
    return terminal.get() or LogProgress(context.log or dg.get_dagster_logger())


@dg.resource(
    config_schema={"path": dg.Field(str, default_value=str(HOME.path))},
    required_resource_keys={"progress"},
    description="The team's folder. Two runs of one week take turns in it.",
)
def home(context: dg.InitResourceContext) -> Iterator[Home]:
    opened = Home(Path(context.resource_config["path"]))
    week = context.run.tags.get(PARTITION_TAG) if context.run else None
    with closing(opened.ledger), ExitStack() as held:
        if context.run and on_worker.get():
            held.enter_context(following(opened.ledger, context.run.run_id, week))
        elif week:
            held.enter_context(week_lock(opened, week, context.resources.progress))
        remove_leftovers(opened)
        yield opened


@dg.resource(required_resource_keys={"home"}, description="The queue, inventory, bytes, verdicts and decisions.")
def ledger(context: dg.InitResourceContext) -> Ledger:
    return cast(Home, context.resources.home).ledger


@dg.resource(required_resource_keys={"home"}, description="One Parquet file per asset and week.")
def tables(context: dg.InitResourceContext) -> Tables:
    return cast(Home, context.resources.home).tables


@dg.resource(required_resource_keys={"home"}, description="Headless Chrome, started on demand and always stopped.")
def browsers(context: dg.InitResourceContext) -> Iterator[BrowserPool]:
    with BrowserPool(context.resources.home.settings.collect) as pool:
        yield pool


RESOURCES = {
    "progress": progress,
    "home": home,
    "ledger": ledger,
    "tables": tables,
    "duckdb": DuckDBResource(database=":memory:"),
    "web": WebResource(),
    "browsers": browsers,
    "llm": LlmResource(),
}
