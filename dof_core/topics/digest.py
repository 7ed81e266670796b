"""One topic's month: its stories by importance."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import get_args

from dof_core.model.rows import OTHER_WEEKS, JudgedEvent, Verification
from dof_core.model.subjects import Subject
from dof_core.signals.headlines import importance
from dof_core.topics.overview import Claim
from dof_core.topics.rows import TopicVolume

_VERIFICATIONS: tuple[Verification, ...] = get_args(Verification)


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicDigest:
    topic: Subject
    month: date
    stories: Sequence[JudgedEvent]
    """Signals first, then what is not judged yet, then other coverage."""
    unlisted: int
    """Stories that were read, beyond the most that a digest lists."""
    volume: int
    """Stories seen, read or not."""
    days_seen: int
    spikes: Sequence[TopicVolume]
    overview: Sequence[Claim] = ()
    overview_problem: str = ""


def make_digests(
    month: date, topics: Iterable[Subject], events: Iterable[JudgedEvent], volumes: Iterable[TopicVolume], most: int
) -> list[TopicDigest]:
    """`events` come in the order of their weeks, so that a later verdict replaces a pending one."""
    stories: dict[str, dict[str, JudgedEvent]] = defaultdict(dict)
    for event in events:
        if event.published.replace(day=1) == month and event.status not in OTHER_WEEKS:
            stories[event.subject_id][event.event_id] = event
    days: dict[str, dict[date, TopicVolume]] = defaultdict(dict)
    for row in volumes:
        if row.day.replace(day=1) == month and row.is_seen:
            days[row.subject_id][row.day] = row
    ordered = sorted(topics, key=lambda topic: (topic.group.casefold(), topic.name.casefold(), topic.id))
    return [_digest(month, topic, stories[topic.id].values(), days[topic.id], most) for topic in ordered]


def by_importance(events: Iterable[JudgedEvent]) -> list[JudgedEvent]:
    """Without those that an analyst rejected, and those that later turned out to be a better story's copies."""
    kept, told = [], set[tuple[str, str]]()
    for event in sorted(events, key=_key):
        urls = {(event.subject_id, copy.url) for copy in event.copies}
        if told.isdisjoint(urls) and not (event.decided_by and event.status == "rejected"):
            kept.append(event)
        told |= urls
    return kept


def _digest(
    month: date, topic: Subject, events: Iterable[JudgedEvent], days: Mapping[date, TopicVolume], most: int
) -> TopicDigest:
    stories = by_importance(events)
    return TopicDigest(
        topic=topic,
        month=month,
        stories=stories[:most],
        unlisted=len(stories[most:]),
        volume=sum(row.stories for row in days.values()),
        days_seen=len(days),
        spikes=[row for _, row in sorted(days.items()) if row.new_spike],
    )


def _key(event: JudgedEvent) -> tuple[object, ...]:
    return (
        (event.status != "valid", event.status != "pending"),
        -event.strength,
        _VERIFICATIONS.index(event.verification),
        -importance(event.title),
        -event.origins,
        -event.published.toordinal(),
        event.event_id,
    )
