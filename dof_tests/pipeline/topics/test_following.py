"""Topics through the real collector, against the fictional web."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import pytest

from dof_core.collect.news.bulk import BulkMatcher, read_headlines
from dof_core.collect.news.search import Results
from dof_core.model.dates import Stamp
from dof_core.model.hits import Hit
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.names.matcher import NameMatcher
from dof_core.signals.headlines import importance
from dof_demo.home import write_home
from dof_demo.services.gdelt import bulk_row, zipped
from dof_demo.services.paid import PAID_KEY
from dof_demo.topics import DEMO_TOPICS, Followed, TopicWorld
from dof_demo.topics_demo import follow_earlier_weeks, write_topics
from dof_pipeline.collect.documents import week_documents
from dof_pipeline.collect.jobs import daily_job, weekly_job
from dof_pipeline.collect.news.sources.serper import Serper
from dof_pipeline.collect.news.sources.themes import is_about_theme
from dof_pipeline.collect.news.tasks import plan_news
from dof_pipeline.collection import drain, plan
from dof_pipeline.subjects import current_subjects
from dof_pipeline.topics.deeper import plan_deeper_searches
from dof_pipeline.topics.volumes import week_volumes
from dof_resources.ledger.collection.inventory import links_between
from dof_resources.ledger.spending import week_totals
from dof_resources.runtime.progress import Silent

WEEK = Week(date(2026, 12, 21))
QUIET = ("Thermavane", "Orbaleth", "Dunvareth", "Kelvoneth")
COOLING = DEMO_TOPICS[0].subject


def company(name, rate=0, group="Plant", tier=2):
    return Followed(Subject(name=name, kind="company", group=group, tier=tier), rate)


@pytest.fixture
def world():
    topics = [company("Loudareth", 8), *map(company, QUIET), DEMO_TOPICS[0], company("Monthaleth", group="Far", tier=3)]
    spikes = {(COOLING.name, WEEK.monday + timedelta(days=1)): 14}
    spikes |= {(name, WEEK.monday): 1 for name in (*QUIET, "Monthaleth")}
    return TopicWorld(accounts=1, last_week=WEEK, weeks=5, topics=topics, spikes=spikes)


@pytest.fixture
def home_with(fictional_web, world, tmp_path, monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", PAID_KEY)
    homes = []

    def make(*names, **settings):
        sources = {name: {"enabled": name in names} for name in ("gdelt", "gdelt_doc", "wires", "sec", "serper")}
        sources["second_source"] = {"searches": 0}
        sources["serper"] |= settings.pop("serper", {})
        quick = {"host_gap_seconds": 0, "browser": {"instances": 0}}
        homes.append(write_home(world, tmp_path / "home", {"collect": quick, "sources": sources, "topics": settings}))
        write_topics(world, homes[-1])
        return homes[-1]

    yield make
    for home in homes:
        home.ledger.close()


def topics_in(home, *names):
    return [s for s in current_subjects(home) if s.kind != "account" and (not names or s.name in names)]


def run(home, job, *planners):
    plan(job, planners or [plan_news, plan_deeper_searches])
    drain(home, job, Silent())


def kept(home, topic):
    with home.ledger.read() as connection:
        links = links_between(connection, topic.id, WEEK.monday, WEEK.sunday)
    return {link.found.hit.url for link in links if link.found.state != "dropped"}


def published(world, name):
    return {d.url for d in world.documents(start=WEEK.monday, end=WEEK.sunday) if d.company.name == name}


def asked(web, kind):
    return [visit.url for visit in web.requests() if visit.kind == kind]


def test_a_loud_member_crowds_out_nobody_and_is_then_asked_for_alone(home_with, world, fictional_web):
    home = home_with("serper")
    topics = topics_in(home, "Loudareth", *QUIET)
    run(home, weekly_job(home, WEEK, topics), Serper(home.settings.sources).plan)
    assert {t.name: kept(home, t) for t in topics if t.name in QUIET} == {n: published(world, n) for n in QUIET}
    assert len(published(world, "Loudareth")) > len(kept(home, topics_in(home, "Loudareth")[0])) >= 20

    fictional_web.clear_requests()
    run(home, weekly_job(home, WEEK, topics, refresh=True), Serper(home.settings.sources).plan)
    assert len(asked(fictional_web, "serper")) < 8  # Less than one shared answer's pages: none was thrown away.


def test_days_that_daily_searches_covered_are_not_paid_for_again(home_with, fictional_web):
    home = home_with("serper")
    topics = topics_in(home, *QUIET[:2])
    for days in range(-6, 8):
        evening = datetime.combine(WEEK.monday + timedelta(days=days), time(22), UTC)
        run(home, daily_job(home, topics, evening, "daily"), Serper(home.settings.sources).plan)
    run(home, weekly_job(home, WEEK, topics), Serper(home.settings.sources).plan)
    assert len(asked(fictional_web, "serper")) == 14
    with home.ledger.read() as connection:
        assert [(total.provider, total.calls) for total in week_totals(connection, WEEK.monday)] == [("serper", 7)]


def test_the_monthly_cap_holds_and_leaves_the_volume_unknown(home_with, fictional_web):
    home = home_with("serper", serper={"monthly_credits": 1})
    topics = topics_in(home, "Loudareth", *QUIET)
    run(home, weekly_job(home, WEEK, topics), Serper(home.settings.sources).plan)
    assert len(asked(fictional_web, "serper")) == 1
    assert not any(row.is_seen for row in week_volumes(home, WEEK, topics))


def test_a_result_goes_to_every_topic_that_it_names_and_is_fetched_once(home_with, world, fictional_web, monkeypatch):
    url = min(published(world, "Orbaleth"))
    hit = Hit(url, "Orbaleth to buy Kelvoneth's liquid cooling arm for $2 billion", Stamp(WEEK.monday, "search"))

    async def query(self, run, phrases, days, depth):
        return Results([hit, Hit("http://other.example/", "Rain expected", hit.stamp)] * ("Orbaleth" in phrases))

    monkeypatch.setattr(Serper, "query", query)
    home = home_with("serper")
    run(home, weekly_job(home, WEEK, topics_in(home)))
    documents = week_documents(home.ledger, home.settings, WEEK, topics_in(home))
    assert {d.company for d in documents if d.status == "fetched"} == {"Orbaleth", "Kelvoneth", COOLING.name}
    assert {d.status for d in documents if d.title == "Rain expected"} == {"dropped"}
    assert asked(fictional_web, "article") == [url]


def test_volumes_count_stories_not_reprints_and_a_monthly_topic_waits(home_with, world):
    home = home_with("gdelt", stories_per_topic=0)
    topics = topics_in(home, COOLING.name, "Monthaleth", *QUIET)
    run(home, weekly_job(home, WEEK, topics))
    rows = [row for row in week_volumes(home, WEEK, topics) if row.kind != "group"]
    copies = [
        d for d in world.documents(start=WEEK.monday, end=WEEK.sunday) if d.company.name in {COOLING.name, *QUIET}
    ]
    truth = Counter((story.company.name, story.day) for story in {copy.story for copy in copies})
    assert {(row.topic, row.day): row.stories for row in rows if row.stories} == truth
    assert sum(row.articles for row in rows) == len(copies) > truth.total()

    month_end = WEEK.shifted(1)
    run(home, weekly_job(home, month_end, topics))
    assert {r.day: r.stories for r in week_volumes(home, month_end, topics) if r.topic == "Monthaleth"}[
        WEEK.monday
    ] == 1


def test_a_spike_starts_one_deeper_search_and_important_stories_go_first(home_with, world, fictional_web):
    home = home_with("gdelt", "gdelt_doc", stories_per_topic=2, important=0.75, spikes={"more_stories": 20})
    follow_earlier_weeks(home, world)
    topics = topics_in(home, COOLING.name)
    run(home, weekly_job(home, WEEK, topics))
    kinds = [visit.kind for visit in fictional_web.requests() if visit.kind in {"article", "gdelt_search"}]
    first = [world.document_at(url).title for url in asked(fictional_web, "article")[: kinds.index("gdelt_search")]]
    assert 1 <= len(first) <= 4 and min(map(importance, first)) >= 0.75  # Two for each of the two weeks.
    assert kinds.count("article") >= 14
    volumes = week_volumes(home, WEEK, topics)
    assert [(row.topic, row.day.weekday()) for row in volumes if row.new_spike] == [(COOLING.name, 1)]
    assert {sighting.sources for row in volumes for sighting in row.sightings} == {"gdelt"}

    run(home, weekly_job(home, WEEK, topics, refresh=True))
    assert len(asked(fictional_web, "gdelt_search")) == 1


@pytest.mark.parametrize(
    ("title", "text", "is_about"),
    [
        ("Elmford wins an Immersion-Cooling order", "", True),
        ("Elmford wins an order", "It makes liquid cooling for servers.", True),
        ("Makers of liquid-cooled immersion tanks for servers see demand soar", "", True),
        ("Cooling inflation lifts hopes of a rate cut", "", False),
    ],
)
def test_a_theme_matches_by_phrase_or_by_meaning(home, title, text, is_about):
    assert is_about_theme(home.settings.topics, home.embedder.embed, COOLING, title, text) == is_about


def test_bulk_files_match_a_theme_by_phrase_alone():
    titles, theme = (
        ["Racks move to liquid cooling", "Cooling inflation cheers liquid markets"],
        replace(COOLING, id="c"),
    )
    rows = b"".join(bulk_row(WEEK.start, f"http://news.example/{n}", title) for n, title in enumerate(titles))
    mentions = BulkMatcher([theme], NameMatcher([theme])).mentions(read_headlines(zipped("a.csv", rows)))
    assert [mention.hit.title for mention in mentions] == titles[:1]


def test_stories_are_counted_again_when_the_rules_of_merging_change(home_with, monkeypatch):
    home = home_with("gdelt", stories_per_topic=0)
    topics = topics_in(home, COOLING.name)
    run(home, weekly_job(home, WEEK, topics))
    before = week_volumes(home, WEEK, topics)
    monkeypatch.setattr("dof_pipeline.topics.volumes.merge_copies", lambda *_: [])
    assert week_volumes(home, WEEK, topics) == before and any(row.stories for row in before)
    monkeypatch.setattr("dof_pipeline.merging.stories.code_version", lambda *_: "next")
    assert not any(row.stories for row in week_volumes(home, WEEK, topics))
