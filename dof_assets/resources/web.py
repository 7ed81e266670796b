"""The web, and the browsers for the pages that need one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collection import collect_daily, drain
from dof_pipeline.watch.daily import watch_pages
from dof_resources.browser.pool import BrowserPool
from dof_resources.home import Home
from dof_resources.home.last_good import with_usable_settings
from dof_resources.runtime.progress import Progress

COLLECTION_POOL = "collection"
"""The Dagster pool of the runs that may take hours. Its limit leaves a place in the queue for the short ones."""


class BrowserResource(dg.ConfigurableResource[Any]):
    """Headless Chrome, started on demand and always stopped."""

    home: dg.ResourceDependency[Home]
    instances: int | None = Field(default=None, ge=0, description="In place of collect.browser.instances. 0: none.")

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[BrowserPool]:
        settings = with_usable_settings(Home(self.home.path)).settings.collect  # A fault is for the step to tell.
        if self.instances is not None:
            browser = settings.browser.model_copy(update={"instances": self.instances})
            settings = settings.model_copy(update={"browser": browser})
        with BrowserPool(settings) as pool:
            yield pool


class WebResource(dg.ConfigurableResource[Any]):
    """The web: live, replayed from an archive, or left alone."""

    home: dg.ResourceDependency[Home]
    browsers: dg.ResourceDependency[BrowserPool]
    progress: dg.ResourceDependency[Progress]
    replay: str = Field(default="", description="A WARC file that answers every request.")
    discover: bool = Field(default=True, description="Look for new links. Off: only fetch those already known.")
    refresh: bool = Field(default=False, description="Look again even where this week's discovery has finished.")
    offline: bool = Field(default=False, description="Make no request: use what the ledger holds.")

    @property
    def is_live(self) -> bool:
        return self.discover and not (self.offline or self.replay)

    def job_of(self, week: Week, subjects: Sequence[Subject]) -> Job:
        replay = Path(self.replay) if self.replay else None
        return weekly_job(self.home, week, subjects, replay=replay, discover=self.discover, refresh=self.refresh)

    def collect_week(self, week: Week, subjects: Sequence[Subject]) -> None:
        drain(self.home, self.job_of(week, subjects), self.progress, self.browsers)

    def collect_today(self, subjects: Sequence[Subject]) -> None:
        collect_daily(self.home, subjects, datetime.now(UTC), self.progress, browsers=self.browsers)

    def watch_pages(self, subjects: Sequence[Subject]) -> None:
        watch_pages(self.home, subjects, datetime.now(UTC), self.progress, self.browsers)
