"""A served fictional web, homes that follow it, and results scored against its truth."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmarks.speed.meter import ProcessCost, measure
from dof_core.catalog import DATED_DOCUMENTS
from dof_core.model.urls import canonical_url
from dof_core.model.week import Week
from dof_demo.faults import Faults
from dof_demo.server import FictionalWeb, serve
from dof_demo.truth import Publication
from dof_demo.world import World
from dof_resources.home import Home

NO_CHROME = {"browser": {"instances": 0}}
ODD_SITES_EVERY = 75
SLOW_SECONDS = 2.0
FLAKY_SHARE = 0.3


@dataclass(frozen=True)
class Bench:
    web: FictionalWeb

    @property
    def world(self) -> World:
        return self.web.world

    def python(self, *arguments: object) -> ProcessCost:
        self.web.clear_requests()
        return measure(arguments, self.web.environment)

    def dof(self, home: Home, *arguments: object) -> ProcessCost:
        return self.python("-m", "dof_cli", *arguments, "--home", home.path)

    def run(self, home: Home, week: Week | None = None) -> ProcessCost:
        return self.dof(home, "run", "--week", (week or self.world.last_week).key)

    def inside(self, what: str, home: Home, *arguments: object) -> ProcessCost:
        return self.python("-m", "benchmarks.speed.inside", what, home.path, *arguments)

    def traffic(self) -> str:
        """Of the latest command."""
        kinds = Counter(visit.kind for visit in self.web.requests())
        return f"{kinds.total():,} requests, {kinds['article']:,} for articles"


@contextmanager
def serving(world: World, latency: float) -> Iterator[Bench]:
    """With a latency, one site in 75 is slow as well, and another flaky."""
    hosts = [company.news_host for company in world.companies] if latency else []
    slow, flaky = hosts[30::ODD_SITES_EVERY], hosts[31::ODD_SITES_EVERY]
    faults = Faults(latency=latency, slow=dict.fromkeys(slow, SLOW_SECONDS), flaky=dict.fromkeys(flaky, FLAKY_SHARE))
    world.documents()  # Made before it is sent to the server's process, so that no request waits for it.
    with serve(world, faults=faults, process=True) as web:
        yield Bench(web)


def days_read(home: Home, week: Week) -> dict[str, date | None]:
    rows = home.tables.frame(DATED_DOCUMENTS, week.monday, ["url", "published", "text_hash"])
    return {url: day for url, day, text_hash in rows.iter_rows() if text_hash}


def recall(truth: Iterable[Publication], days: Mapping[str, date | None]) -> str:
    """A document that states no date is rightly dated by giving it none."""
    true_days = {canonical_url(one.url): one.day if one.dated else None for one in truth}
    found = true_days.keys() & days.keys()
    dated = sum(days[url] == true_days[url] for url in found)
    return f"of {len(true_days):,}: {len(found) / len(true_days):.2%} found, {dated / len(true_days):.2%} rightly dated"


def megabytes_in(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6
