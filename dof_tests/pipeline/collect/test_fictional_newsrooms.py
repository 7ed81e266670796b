from itertools import cycle

import pytest

from dof_core.model.urls import canonical_url
from dof_demo.faults import CHALLENGES, Faults
from dof_demo.home import write_home
from dof_demo.world import World
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.engine import run
from dof_pipeline.subjects import current_subjects


@pytest.fixture
def world():
    return World(accounts=14, weeks=4, styles=("rss", "atom", "news_sitemap", "sitemap", "listing", "wordpress", "q4"))


@pytest.mark.parametrize("is_rough", [False, True])
def test_every_release_of_every_style_of_site_is_read(fictional_web, tmp_path, collect, monkeypatch, is_rough):
    world = fictional_web.world
    quick = {"host_gap_seconds": 0, "request_retry_seconds": [0] * 3, "browser": {"instances": 0}, "readers": 2}
    home = write_home(world, tmp_path, {"collect": quick})
    if is_rough:
        fictional_web.set_faults(Faults(failure_share=0.2))
        monkeypatch.setattr(run, "TASKS_PER_SHARD", 1)
    for week in (world.last_week, world.weeks[1]):
        _, coverage = collect(home, week, subjects := current_subjects(home))
        rows = week_documents(home.ledger, home.settings, week, subjects)
        releases = world.documents(kinds=["release"], start=week.monday, end=week.sunday)
        expected = {canonical_url(release.url) for release in releases if release.dated}
        assert expected and not expected - {row.url for row in rows if row.status == "fetched"}
        assert not [row for row in coverage if row.state not in {"news", "quiet"}]


@pytest.mark.parametrize("world", [World(accounts=4, weeks=3, styles=("q4",))])
def test_q4_sites_are_read_through_their_api_behind_any_bot_check(fictional_web, tmp_path, collect):
    world = fictional_web.world
    home = write_home(world, tmp_path, {"collect": {"host_gap_seconds": 0, "browser": {"instances": 0}}})
    hosts = [company.news_host for company in world.companies]
    fictional_web.set_faults(Faults(challenges=dict(zip(hosts, cycle(CHALLENGES)))))
    week, subjects = world.last_week, current_subjects(home)
    collect(home, week, subjects)
    fetched = {row.url for row in week_documents(home.ledger, home.settings, week, subjects) if row.status == "fetched"}
    home.ledger.close()
    releases = world.documents(kinds=["release"], start=week.monday, end=week.sunday)
    assert releases and fetched >= {canonical_url(release.url) for release in releases}
    assert not [visit for visit in fictional_web.requests() if "bm-verify" in visit.url]
