"""The topics file of a team that follows the fictional topics, and the weeks of history that it would have."""

from typing import Any

import yaml

from dof_core.catalog import TOPIC_VOLUMES
from dof_core.topics.file import KINDS
from dof_demo.topics import TopicWorld
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collect.news.sources.gdelt import Gdelt
from dof_pipeline.collection import drain, plan
from dof_pipeline.subjects import current_subjects
from dof_pipeline.topics.volumes import week_volumes
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent

_HISTORY_WEEKS = 4


def write_topics(world: TopicWorld, home: Home) -> None:
    headings = {kind: heading for heading, kind in KINDS.items()}
    groups: dict[str, dict[str, Any]] = {}
    for topic in (followed.subject for followed in world.topics):
        entry = {"name": topic.name, "queries": list(topic.queries)} if topic.queries else topic.name
        groups.setdefault(topic.group, {"tier": topic.tier}).setdefault(headings[topic.kind], []).append(entry)
    (home.path / "topics.yaml").write_text(yaml.safe_dump({"groups": groups}, sort_keys=False), encoding="utf-8")


def follow_earlier_weeks(home: Home, world: TopicWorld) -> None:
    """A spike needs a history. Headlines are enough for that, so no article is fetched."""
    topics = [subject for subject in current_subjects(home) if subject.kind != "account"]
    for week in world.weeks[-1 - _HISTORY_WEEKS : -1]:
        job = weekly_job(home, week, topics)
        plan(job, [Gdelt(home.settings.sources).plan])
        drain(home, job, Silent())
        home.tables.write(TOPIC_VOLUMES, week.monday, week_volumes(home, week, topics))
