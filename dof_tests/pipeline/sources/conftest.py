"""News sources against their stand-ins, one at a time and without newsrooms."""

from dataclasses import dataclass, field

import pytest

from dof_demo.home import write_home
from dof_demo.routes import Routes
from dof_demo.services.paid import PAID_KEY
from dof_demo.world import World
from dof_pipeline.collect.coverage import week_coverage
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.engine.run import open_run
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collect.news.sources.registry import SOURCES, sources_of
from dof_pipeline.collect.news.tasks import plan_news
from dof_pipeline.collection import drain, plan
from dof_pipeline.subjects import current_subjects
from dof_resources.runtime.progress import Silent
from dof_resources.web.loop import run_to_end

QUICK = {
    "host_gap_seconds": 0,
    "request_retry_seconds": [],
    "search_retry_seconds": [],
    "pause_seconds": [],
    "browser": {"instances": 0},
}
FULL_REACH = {"gdelt_doc": {"by_name": True}, "newsdata": {"archive": True, "daily_credits": 6000}}


@dataclass
class Said(Silent):
    lines: list = field(default_factory=list)

    def say(self, message):
        self.lines.append(message)


@pytest.fixture
def world():
    return World(accounts=3, weeks=3)


@pytest.fixture
def make_home(fictional_web, tmp_path, monkeypatch):
    """A home with these sources alone. Settings of `sources` are given by keyword."""
    homes = []
    for name in ("SERPER_API_KEY", "NEWSDATA_API_KEY"):
        monkeypatch.setenv(name, PAID_KEY)

    def make(*names, folder="home", collect=None, **more):
        sources = {kind.name: {"enabled": kind.name in names} | FULL_REACH.get(kind.name, {}) for kind in SOURCES}
        sources["second_source"] = {"searches": 0}
        sources |= {key: sources[key] | value if key in sources else value for key, value in more.items()}
        homes.append(
            write_home(fictional_web.world, tmp_path / folder, {"collect": QUICK | (collect or {}), "sources": sources})
        )
        return homes[-1]

    yield make
    for home in homes:
        home.ledger.close()


@pytest.fixture
def said():
    return Said()


@pytest.fixture
def collect(world, said):
    def run(home, week=world.last_week, subjects=None, planners=(plan_news,), **options):
        subjects = subjects or current_subjects(home)
        job = weekly_job(home, week, subjects, **options)
        plan(job, planners)
        drain(home, job, said)
        documents = week_documents(home.ledger, home.settings, week, subjects)
        return documents, [
            row
            for row in week_coverage(home.ledger, home.settings, week, subjects, documents)
            if row.source != "newsroom"
        ]

    return run


@pytest.fixture
def search(world):
    def run(home, name, phrases, days=(world.last_week.monday, world.last_week.sunday)):
        async def ask():
            async with open_run(weekly_job(home, world.last_week, []), Silent()) as opened:
                return await sources_of(opened)[name].search(opened, phrases, days)

        return run_to_end(ask())

    return run


@pytest.fixture
def intercept(monkeypatch):
    """Answer before the fictional web does; None leaves a request to it."""
    usual = Routes.answer
    return lambda answer: monkeypatch.setattr(Routes, "answer", lambda self, asked: answer(asked) or usual(self, asked))


@pytest.fixture
def asked(fictional_web):
    return lambda kind: [visit.url for visit in fictional_web.requests() if visit.kind == kind]
