"""Stories per topic and day."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from dof_core.collect.coverage import TaskOutcome
from dof_core.model.hashing import digest
from dof_core.model.subjects import Subject
from dof_core.model.text import some_names
from dof_core.names.forms import search_names
from dof_core.reconcile.health import Diagnosis
from dof_core.topics.rows import GROUP, Sighting, TopicVolume


@dataclass(frozen=True, slots=True)
class Told:
    """One story, with the day of its first copy."""

    day: date
    urls: frozenset[str]
    sources: frozenset[str]


@dataclass(frozen=True, slots=True)
class Observed:
    """What a week's collection saw of one topic."""

    days: Sequence[date]
    stories: Sequence[Told]
    looks: Mapping[str, Sequence[TaskOutcome]]
    """By source."""


def count_volumes(observed: Mapping[Subject, Observed]) -> list[TopicVolume]:
    rows = []
    counted: dict[str, set[str]] = defaultdict(set)
    for topic in sorted(observed, key=lambda topic: topic.id):
        seen, by_day = observed[topic], defaultdict(list)
        whole = {source for source, looks in seen.looks.items() if not any(map(_fell_short, looks))}
        some = {source for source, looks in seen.looks.items() if not all(look.failure for look in looks)}
        for story in sorted(seen.stories, key=lambda story: min(story.urls)):
            by_day[story.day].append(story)
        phrases, in_group = digest(sorted(search_names(topic)), size=6), counted[topic.group]
        rows += [
            TopicVolume(
                subject_id=topic.id,
                topic=topic.name,
                kind=topic.kind,
                topic_group=topic.group,
                day=day,
                stories=len(by_day[day]),
                articles=sum(len(story.urls) for story in by_day[day]),
                sources=tuple(sorted(whole)),
                partial_sources=tuple(sorted(some - whole)),
                phrases=phrases,
                sightings=tuple(
                    Sighting(" ".join(sorted(story.sources)), not story.urls.isdisjoint(in_group))
                    for story in by_day[day]
                ),
            )
            for day in seen.days
        ]
        in_group.update(url for story in seen.stories for url in story.urls)
    return rows


def volume_finding(rows: Sequence[TopicVolume]) -> Diagnosis:
    """It only warns: a topic never stops the accounts' report."""
    if unseen := {row.topic for row in rows if row.kind != GROUP and not row.is_seen}:
        return Diagnosis((f"No source saw {some_names(unseen)}, so their volume is unknown, not nil.",))
    return Diagnosis()


def _fell_short(look: TaskOutcome) -> bool:
    return bool(look.failure or look.reason)
