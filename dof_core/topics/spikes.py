"""Spikes: each day against its own history, counting only sources that saw both."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain
from math import hypot

from dof_core.inputs.settings.topics import SpikeSettings
from dof_core.model.week import monday_of
from dof_core.topics.baseline import Baseline, clumping, fit, trimmed, weekday_shape, z_score
from dof_core.topics.rows import GROUP, TopicVolume

_BUSY, _SILENT_SHARE = 7, 0.15
"""A source with news for this many topic-days in a good week, and now for under this share, has failed unnoticed."""
_SECOND_DAY = 0.7
"""The weight of the second of two days, as news fades."""
_PAUSE_DAYS = 2
"""A spike that returns within a weekend's length is the same one."""

Outages = Set[tuple[str, date]]
"""Sources and Mondays."""


@dataclass(frozen=True, slots=True)
class _Comparison:
    count: int
    baseline: Baseline


def with_spikes(
    volumes: Sequence[TopicVolume], history: Sequence[TopicVolume], settings: SpikeSettings
) -> list[TopicVolume]:
    """The topics' rows with their scores, and a row for each group and day. `history` holds earlier days' rows."""
    past, present, groups = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in volumes:
        present[row.subject_id, row.phrases].append(row)
    for row in sorted(history, key=lambda row: (row.subject_id, row.day)):
        if row.kind != GROUP:
            past[row.subject_id, row.phrases].append(row)
    outages = _unnoticed_outages([*chain(*past.values()), *volumes])
    counts = (trimmed({row.day: row.stories for row in rows if row.sources}) for rows in past.values())
    shape = weekday_shape(point for of_topic in counts for point in of_topic.items())

    scored = []
    for key, rows in sorted(present.items()):
        first = min(row.day for row in rows)
        earlier = [row for row in past[key] if 0 < (first - row.day).days <= settings.history_days]
        judge = _History(earlier, outages, shape, settings.min_history_days)
        for row in sorted(rows, key=lambda row: row.day):
            scored.append(_scored(row, judge.compare(row, for_group=False)))
            groups[row.topic_group, row.day].append((row, judge.compare(row, for_group=True)))
    for members in groups.values():
        comparisons = [comparison for _, of_member in members for comparison in of_member]
        scored.append(_scored(_group_row([row for row, _ in members]), comparisons))
    marked = mark_spikes(scored, history, settings)
    return sorted(marked, key=lambda row: (row.topic_group, row.kind != GROUP, row.subject_id, row.day))


def mark_spikes(
    scored: Sequence[TopicVolume], history: Sequence[TopicVolume], settings: SpikeSettings
) -> list[TopicVolume]:
    """News often runs into a second day, so two raised days can be a spike where neither is alone."""
    scores = {(row.subject_id, row.day): row.z for row in (*history, *scored) if row.z is not None}

    def is_spike(row: TopicVolume) -> bool:
        if row.z is None or row.compared < settings.min_stories:
            return False
        before, after = (scores.get((row.subject_id, row.day + timedelta(days=n)), 0) for n in (-1, 1))
        pairs = [(before, row.z)] * (before <= row.z) + [(row.z, after)] * (after <= row.z)
        together = ((first + _SECOND_DAY * second) / hypot(1, _SECOND_DAY) for first, second in pairs)
        return max((row.z, *together)) >= settings.z

    rows = [replace(row, spike=True) if is_spike(row) else row for row in scored]
    spiked = {(row.subject_id, row.day) for row in (*history, *rows) if row.spike}
    by_members = {(f"{GROUP}:{row.topic_group}", row.day) for row in rows if row.spike and row.kind != GROUP}

    def starts(row: TopicVolume) -> bool:
        lately = [(row.subject_id, row.day - timedelta(days=back)) for back in range(_PAUSE_DAYS + 2)]
        return spiked.isdisjoint(lately[1:]) and by_members.isdisjoint(lately[:2])

    return [replace(row, new_spike=starts(row)) if row.spike else row for row in rows]


class _History:
    """One topic's earlier days."""

    def __init__(self, rows: Sequence[TopicVolume], outages: Outages, shape: Sequence[float], least_days: int) -> None:
        self._rows, self._outages, self._shape, self._least_days = rows, outages, shape, least_days
        self._shares_stories = any(sighting.repeated for row in rows for sighting in row.sightings)
        self._baselines: dict[tuple[frozenset[str], bool], Baseline] = {}
        self._days: dict[str, set[date]] = defaultdict(set)
        for row in rows:
            for source in row.sources:
                if (source, monday_of(row.day)) not in outages:
                    self._days[source].add(row.day)

    def compare(self, row: TopicVolume, *, for_group: bool) -> list[_Comparison]:
        """None without enough history. A source that saw only some of today can hide a spike, but not feign one."""
        monday = monday_of(row.day)
        working = (source for source in (*row.sources, *row.partial_sources) if (source, monday) not in self._outages)
        ranked = sorted(working, key=lambda source: (-len(self._days[source]), source))
        while ranked and len(days := set.intersection(*map(self._days.__getitem__, ranked))) < self._least_days:
            ranked.pop()
        if not ranked:
            return []
        sources = frozenset(ranked)
        if (key := (sources, for_group and self._shares_stories)) not in self._baselines:
            counts = {old.day: _count(old, sources, for_group) for old in self._rows if old.day in days}
            self._baselines[key] = fit(counts, self._shape)
        return [_Comparison(_count(row, sources, for_group), self._baselines[key])]


def _count(row: TopicVolume, sources: frozenset[str], for_group: bool) -> int:
    return sum(_among(s.sources, sources) and not (for_group and s.repeated) for s in row.sightings)


@lru_cache(maxsize=4096)
def _among(found_by: str, sources: frozenset[str]) -> bool:
    return not sources.isdisjoint(found_by.split())


def _scored(row: TopicVolume, comparisons: Sequence[_Comparison]) -> TopicVolume:
    """A group is the sum of its members that have a history, so a new member is no spike."""
    if not comparisons:
        return row
    points: dict[date, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for baseline in (comparison.baseline for comparison in comparisons):
        for day, earlier in baseline.counts.items():
            point = points[day]
            point[0] += earlier
            point[1] += baseline.means[day.weekday()]
    count = sum(comparison.count for comparison in comparisons)
    usual = sum(comparison.baseline.means[row.day.weekday()] for comparison in comparisons)
    z = z_score(count, usual, clumping((seen, mean) for seen, mean in points.values()), len(points))
    return replace(row, compared=count, usual=round(usual, 2), z=round(z, 2))


def _group_row(members: Sequence[TopicVolume]) -> TopicVolume:
    group = members[0].topic_group
    whole = set.intersection(*(set(member.sources) for member in members))
    some = {source for member in members for source in (*member.sources, *member.partial_sources)}
    return TopicVolume(
        subject_id=f"{GROUP}:{group}",
        topic=group,
        kind=GROUP,
        topic_group=group,
        day=members[0].day,
        stories=sum(not sighting.repeated for member in members for sighting in member.sightings),
        articles=sum(member.articles for member in members),
        sources=tuple(sorted(whole)),
        partial_sources=tuple(sorted(some - whole)),
    )


def _unnoticed_outages(rows: Iterable[TopicVolume]) -> Outages:
    """Weeks in which a source answered, but with next to nothing for anyone.

    It counts the days on which a topic had any story, so that neither a spike nor a loud topic sways it.
    """
    active: dict[tuple[str, str], Counter[date]] = defaultdict(Counter)
    for row in rows:
        finders, monday = set(" ".join({sighting.sources for sighting in row.sightings}).split()), monday_of(row.day)
        for source in row.sources:
            active[source, row.subject_id][monday] += source in finders
    found: Counter[tuple[str, date]] = Counter()
    usual: Counter[tuple[str, date]] = Counter()
    for (source, _), weeks in active.items():
        good_week = sorted(weeks.values())[len(weeks) * 4 // 5]
        for monday, days in weeks.items():
            found[source, monday] += days
            usual[source, monday] += good_week
    return {week for week, days in usual.items() if days >= _BUSY and found[week] < _SILENT_SHARE * days}
