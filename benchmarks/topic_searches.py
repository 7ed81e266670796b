"""Paid calls of group searches against one query per topic, over two weeks of the fictional web, and the bill.

All sides run the product's daily and weekly searches against the Serper stand-in. `by name` searches each topic as an
account is searched. `alone` is the stricter rival: a group for each topic, which pays only once for any day.
The first week starts from an empty ledger, and is reported apart.
"""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from dof_core.collect.news.search import each_day
from dof_core.model.subjects import Subject
from dof_core.topics.bill import total
from dof_demo.home import write_home
from dof_demo.server import FictionalWeb, serve
from dof_demo.services.paid import PAID_KEY
from dof_demo.topics import TopicWorld, make_topics
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.jobs import daily_job, weekly_job
from dof_pipeline.collect.news.sources.serper import Serper
from dof_pipeline.collection import drain, plan
from dof_pipeline.topics.bill import month_costs
from dof_resources.home import Home
from dof_resources.ledger.collection.inventory import links_between
from dof_resources.llm.connect import connect
from dof_resources.runtime.progress import Silent

MEDIAN_RATE = 0.4
QUICK = {"collect": {"host_gap_seconds": 0, "browser": {"instances": 0}}}


def report(seeds: Sequence[int]) -> None:
    for seed in seeds:
        world = TopicWorld(seed, accounts=1, weeks=3, topics=make_topics(seed, 150, 20, MEDIAN_RATE), spikes={})
        grouped = [replace(topic.subject, id=f"topic-{n}") for n, topic in enumerate(world.topics)]
        with serve(world) as web, TemporaryDirectory() as folder:
            os.environ.update(web.environment, SERPER_API_KEY=PAID_KEY)
            ours, our_stories = _follow(web, Path(folder, "grouped"), grouped)
            rivals = {
                "by name": [replace(topic, kind="account") for topic in grouped],
                "alone": [replace(topic, group=topic.id) for topic in grouped],
            }
            for rival, topics in rivals.items():
                theirs, their_stories = _follow(web, Path(folder, rival), topics)
                same = len(our_stories & their_stories) / len(their_stories)
                print(f"seed {seed}, against {rival}: {same:.1%} of its {len(their_stories):,} stories")
                for name, calls in ours.items():
                    print(f"  {name}: {calls:,} calls against {theirs[name]:,} ({calls / theirs[name]:.1%})")
            _show_bill(write_home(world, Path(folder, "bill")), grouped)


def _follow(web: FictionalWeb, folder: Path, topics: list[Subject]) -> tuple[dict[str, int], set[str]]:
    world, calls = web.world, dict[str, int]()
    home, daily = write_home(world, folder, QUICK), [topic for topic in topics if topic.is_daily]

    def search(job: Job, *names: str) -> None:
        web.move_to(job.today)
        web.clear_requests()
        plan(job, [Serper(home.settings.sources).plan])
        drain(home, job, Silent())
        for name in names:
            calls[name] = calls.get(name, 0) + sum(visit.kind == "serper" for visit in web.requests())

    with closing(home.ledger):
        for week, title in zip(world.weeks[1:], ("first week", "second week"), strict=True):
            for day in each_day((week.monday, week.sunday)):
                search(daily_job(home, daily, datetime.combine(day, time(22), UTC), "daily"), title, f"{title}, daily")
            monday_morning = week.end + timedelta(hours=5)
            search(replace(weekly_job(home, week, topics), now=monday_morning), title, f"{title}, weekly")
        with home.ledger.read() as connection:
            days = world.weeks[0].monday, world.last_week.sunday
            links = [link for topic in topics for link in links_between(connection, topic.id, *days)]
    kept = ((link, world.document_at(link.found.hit.url)) for link in links if link.found.state != "dropped")
    names = {topic.id: topic.name for topic in topics}
    return calls, {d.story.key for link, d in kept if d and d.company.name == names[link.found.subject_id]}


def _show_bill(home: Home, topics: list[Subject]) -> None:
    """At list prices, with Serper and Anthropic's default models. The estimate calls nobody."""
    os.environ["ANTHROPIC_API_KEY"] = "never-sent"
    costs = month_costs(
        home.settings, home.keys, home.taxonomy, connect(home.settings.llm, home.keys, home.ledger), topics
    )
    del os.environ["ANTHROPIC_API_KEY"]
    for cost in costs:
        print(
            "  {}: {:,} to {:,} calls, ${:.2f} to ${:.2f} before its cap".format(
                cost.provider, *cost.calls, *cost.dollars
            )
        )
    print("  a month: ${:.2f} to ${:.2f}".format(*total(costs)))
