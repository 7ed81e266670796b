"""The fictional web's followed companies, investors and themes, with their daily news and planted spikes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, partial
from random import Random

from dof_core.collect.news.search import each_day
from dof_core.model.subjects import Subject, SubjectKind, Tier
from dof_core.model.week import Week
from dof_demo.phrases import Facts, book, chance, choose, roll, slug_of
from dof_demo.press import OUTLETS
from dof_demo.truth import Publication, TrueStory
from dof_demo.world import LAST_WEEK, World

SPIKE_WEEKDAY = 1
_WEEKDAYS = (1.2, 1.35, 1.3, 1.25, 1.05, 0.45, 0.4)
_CLUMPING = 5
"""The shape of the gamma that a day's rate is drawn from: the lower, the burstier."""
_REPRINT_SHARE = 0.35
_KINDS: tuple[SubjectKind, ...] = ("company", "company", "investor", "company", "theme")
_TIERS: tuple[Tier, ...] = (1, 2, 2, 1, 2, 3, 2, 1, 2, 3)
_OUTLETS = [outlet for outlet in OUTLETS if not outlet.wire]


@dataclass(frozen=True, slots=True)
class Followed:
    subject: Subject
    rate: float
    """Stories on an average day."""


_COOLING = Subject(
    name="Liquid cooling", kind="theme", group="Data centres", tier=2, queries=("liquid cooling", "immersion cooling")
)
DEMO_TOPICS = (
    Followed(_COOLING, 0.5),
    Followed(Subject(name="Thermavane", kind="company", group="Data centres", tier=2), 0.3),
    Followed(Subject(name="Quarrendon Ventures", kind="investor", group="Growth investors", tier=2), 0.5),
)


def make_topics(seed: int, count: int, groups: int, median_rate: float) -> list[Followed]:
    """A few are loud and most are quiet, as on the real web."""
    random, names, syllables = Random(seed), book("topics")["names"], book("names")["syllables"]
    themes = [f"{field} {thing}" for thing in names["things"] for field in names["fields"]]
    words = random.sample([first + middle + "eth" for first in syllables[0] for middle in syllables[1]], count)
    followed = []
    for index, word in enumerate(words):
        group, kind = index * groups // count, _KINDS[index % len(_KINDS)]
        name = themes.pop(0).capitalize() if kind == "theme" else f"{word} {random.choice(names[kind])}"
        subject = Subject(name=name, kind=kind, group=f"Group {group + 1}", tier=_TIERS[group % len(_TIERS)])
        followed.append(Followed(subject, median_rate * random.lognormvariate(0, 1)))
    return followed


def usual_stories(topic: Followed, day: date) -> float:
    return topic.rate * _WEEKDAYS[day.weekday()]


def draw_stories(random: Random, mean: float) -> int:
    """A Poisson count whose rate itself varies, as news comes in clumps."""
    left, count = mean * random.gammavariate(_CLUMPING, 1 / _CLUMPING), 0
    while (left := left - random.expovariate(1)) > 0:
        count += 1
    return count


class TopicWorld(World):
    """`spikes` gives the extra stories of a topic's name and day. By default the first topic has one."""

    def __init__(
        self,
        seed: int = 1,
        accounts: int = 24,
        last_week: Week = LAST_WEEK,
        weeks: int = 6,
        *,
        topics: Sequence[Followed] = DEMO_TOPICS,
        spikes: Mapping[tuple[str, date], int] | None = None,
    ) -> None:
        super().__init__(seed, accounts, last_week, weeks)
        self.topics = topics
        planted = {(topics[0].subject.name, last_week.monday + timedelta(days=SPIKE_WEEKDAY)): 9}
        self.spikes = planted if spikes is None else spikes

    def document_at(self, url: str) -> Publication | None:
        document = self._about_topics.get(url)
        return document if document and document.visible_from <= self.today else super().document_at(url)

    def _all_documents(self) -> list[Publication]:
        return [*super()._all_documents(), *self._about_topics.values()]

    @cached_property
    def _about_topics(self) -> dict[str, Publication]:
        documents: dict[str, Publication] = {}
        for topic in self.topics:
            for day in each_day((self.weeks[0].monday, self.last_week.sunday)):
                # By the day's age, so that the demo tells the same stories in any week.
                key = f"{self.seed}/{topic.subject.name}/{(self.last_week.sunday - day).days}"
                count = draw_stories(Random(roll(key)), usual_stories(topic, day))
                for place in range(count + self.spikes.get((topic.subject.name, day), 0)):
                    documents |= {copy.url: copy for copy in self._copies(topic.subject, day, f"{key}/{place}")}
        return documents

    def _copies(self, topic: Subject, day: date, key: str) -> Iterator[Publication]:
        category, headline, lead = choose(book("topics")[topic.kind], key)
        it = choose(topic.queries or [topic.name.lower()], key, "phrase") if topic.kind == "theme" else topic.name
        facts = Facts(key, "Technology", {"it": it, "weekday": f"{day:%A}"})
        story = TrueStory(
            key=key,
            company=replace(self.companies[0], name=topic.name, short_name=topic.name, vertical=""),
            day=day,
            title=facts.fill(headline),
            topic=topic.kind,
            category=category,
            subtype="",
            strength=3,
            timing="announced",
            filing_item="",
        )
        slug = slug_of(story.title)
        for place in range(len(_OUTLETS)):
            outlet = _OUTLETS[(roll(key, "outlet") + place) % len(_OUTLETS)]
            yield Publication(
                url=f"http://{outlet.host}/business/{slug}-t{roll(key) % 10**8}",
                kind="reprint" if place else "report",
                title=story.title,
                story=story,
                moment=datetime.combine(day, time(6), UTC) + timedelta(minutes=roll(key, "time") % 420 + 60 * place),
                visible_from=day,
                outlet=outlet,
                write=partial(_paragraphs, facts, lead, key),
            )
            if chance(key, "reprint", place) >= _REPRINT_SHARE:
                return


def _paragraphs(facts: Facts, lead: str, key: str) -> list[str]:
    details = sorted(book("topics")["details"], key=lambda detail: roll(key, detail))
    return [facts.fill(paragraph) for paragraph in (lead, *details[:4])]
