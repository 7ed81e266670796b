"""Spike detection over a simulated year of the fictional web's 150 topics, week by week as the asset does it.

Counts are clumped, follow the weekday, drift by about 3% a week, and are thinned by three sources. One fails for
a week now and then, one answers with nothing for three weeks unnoticed, and one is turned on in the middle.
Each topic has three planted spikes of one to three days. A `clear` one adds 3 to 7 times the usual day, and at
least 5 to 9 stories; a `faint` one adds 1 to 3 times, and at least 2 to 4. Only clear ones count for the target.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from random import Random
from statistics import mean, stdev

from dof_core.collect.coverage import TaskOutcome
from dof_core.collect.news.search import each_day
from dof_core.inputs.settings.topics import SpikeSettings
from dof_core.model.week import Week
from dof_core.topics.rows import GROUP, TopicVolume
from dof_core.topics.spikes import with_spikes
from dof_core.topics.volumes import Observed, Told, count_volumes
from dof_demo.topics import Followed, draw_stories, make_topics, usual_stories

FIRST, WARM_UP, WEEKS = Week(date(2026, 1, 5)), 4, 52
REACH = {"gdelt": 0.75, "serper": 0.6, "newsdata": 0.5}
"""The chance that a source finds a story."""
SIZES = {"clear": ((3, 7), (5, 9)), "faint": ((1, 3), (2, 4))}
FADING = (1.0, 0.5, 0.25)

Key = tuple[str, date]


@dataclass
class Year:
    planted: dict[Key, str] = field(default_factory=dict)
    """The size of each spike, by its first day."""
    extra: dict[Key, int] = field(default_factory=dict)
    rows: list[TopicVolume] = field(default_factory=list)


def report(seeds: Sequence[int]) -> None:
    for seed in seeds:
        year = simulate(seed, SpikeSettings())
        judged = [row for row in year.rows if row.day >= FIRST.shifted(WARM_UP).monday]
        print(f"seed {seed}: {_score(year, [row for row in judged if row.new_spike])}")
        print(f"  mean and deviation of the last 28 days, z from 3: {_score(year, _plain_alarms(year.rows))}")


def simulate(seed: int, settings: SpikeSettings) -> Year:
    random, year = Random(seed), Year()
    topics = [replace(t, subject=replace(t.subject, id=t.subject.name)) for t in make_topics(seed, 150, 20, 0.4)]
    for topic in topics:
        _plant(random, topic, year)
    silent = random.randrange(12, 40)
    for number in range(WARM_UP + WEEKS):
        week = FIRST.shifted(number)
        topics = [replace(topic, rate=topic.rate * random.lognormvariate(0, 0.03)) for topic in topics]
        failed = {source for source in REACH if number >= WARM_UP and random.random() < 0.04}
        on = [source for source in REACH if source != "newsdata" or number >= 26]
        working = [s for s in on if s not in failed and not (s == "serper" and 0 <= number - silent < 3)]
        looks = {source: [TaskOutcome(source, (), "server" * (source in failed), "", "")] for source in on}
        days = list(each_day((week.monday, week.sunday)))
        seen = {t.subject: Observed(days, _stories(random, t, days, working, year), looks) for t in topics}
        history = [row for row in year.rows if (week.monday - row.day).days <= settings.history_days]
        year.rows += with_spikes(count_volumes(seen), history, settings)
    return year


def _plant(random: Random, topic: Followed, year: Year) -> None:
    for number, size in zip(random.sample(range(0, WEEKS, 2), 3), ("clear", "clear", "faint"), strict=True):
        day = FIRST.shifted(WARM_UP + number).monday + timedelta(days=random.randrange(6))
        times, least = SIZES[size]
        extra = max(random.uniform(*times) * usual_stories(topic, day), random.randint(*least))
        year.planted[topic.subject.id, day] = size
        for later, share in enumerate(FADING[: random.randint(1, 3)]):
            year.extra[topic.subject.id, day + timedelta(days=later)] = round(extra * share)


def _stories(random: Random, topic: Followed, days: list[date], working: list[str], year: Year) -> list[Told]:
    return [
        Told(day, frozenset({f"{topic.subject.id} {day} {place}"}), sources)
        for day in days
        for place in range(draw_stories(random, usual_stories(topic, day)) + year.extra.get((topic.subject.id, day), 0))
        if (sources := frozenset(source for source in working if random.random() < REACH[source]))
    ]


def _plain_alarms(rows: Sequence[TopicVolume]) -> list[TopicVolume]:
    """The textbook z-score, for comparison, with the same least count."""
    alarms, before = [], dict[str, list[int]]()
    for row in sorted(rows, key=lambda row: row.day):
        last = before.setdefault(row.subject_id, [])[-28:]
        if len(last) == 28 and row.stories >= SpikeSettings().min_stories:
            alarms += [row] * (row.stories - mean(last) >= 3 * stdev(last))
        before[row.subject_id].append(row.stories)
    return alarms


def _score(year: Year, alarms: Sequence[TopicVolume]) -> str:
    """An alarm is right on a day with planted stories of its topic, or of one in its group."""
    groups = {row.subject_id: f"{GROUP}:{row.topic_group}" for row in year.rows}
    right = {*year.extra, *((groups[subject_id], day) for subject_id, day in year.extra)}
    rung = {(row.subject_id, row.day) for row in alarms}
    true = rung & right
    found = Counter(
        size
        for (subject_id, first), size in year.planted.items()
        if any((subject_id, day) in true for day in each_day((first, first + timedelta(days=2))))
    )
    planted = Counter(year.planted.values())
    shares = ", ".join(f"{found[size] / planted[size]:.1%} of {planted[size]} {size}" for size in SIZES)
    return f"found {shares}; {len(rung - right) / WEEKS:.2f} false alarms a week"
