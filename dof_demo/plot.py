"""What happens to whom, and in which week.

Each week, two accounts of each vertical make an announcement of strength 4 or 5. Everything else is at least two points
weaker, so the week's right picks are beyond dispute. Weeks are counted back from the last one: the plot is the same
whatever the calendar says.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.signals.verdict import Timing
from dof_demo.phrases import book, chance, roll
from dof_demo.truth import Company

_DEAL_CYCLE = 8
_WEEKS_TO_CLOSE = 3
_QUARTER = 13
_FEWEST_STORIES = 1.7
_DOCUMENTS_PER_STORY = 1.17
_DOCUMENTS_OF_A_LEAD = 4.7
_ROUTINE_SHARE = 0.55


@dataclass(frozen=True, slots=True, kw_only=True)
class Storyline:
    """One kind of story, as `text/` words it. With no `lead`, the company says nothing and only outlets write."""

    name: str
    category: str = "none"
    subtype: str = ""
    strength: int = 1
    timing: Timing = "announced"
    item: str = ""
    titles: Sequence[str] = ()
    lead: str = ""
    details: Sequence[str] = ()
    reports: Sequence[Sequence[str]] = ()
    """Each is an outlet's headline, then its paragraphs."""


@dataclass(frozen=True, slots=True)
class Happening:
    topic: Storyline
    key: str
    """Seeds the facts. The stages of one deal share it."""
    leading: bool = False


@cache
def topics(group: str) -> tuple[Storyline, ...]:
    return tuple(Storyline(name=name, **fields) for name, fields in book(group).items())


class Plot:
    def __init__(self, seed: int, companies: Sequence[Company], documents_per_account: float) -> None:
        self._seed = seed
        self._documents_per_account = documents_per_account
        self._verticals = default_taxonomy().verticals
        self._casts: dict[str, list[Company]] = {vertical: [] for vertical in self._verticals}
        for company in companies:
            if company.site.reachable and not company.site.scripted:
                self._casts[company.vertical].append(company)

    def happenings(self, company: Company, age: int) -> Iterator[Happening]:
        """What happens to a company `age` weeks before the last."""
        leads = self._leads(company.vertical, age)
        own = [happening for who, happening in leads if who is company]
        yield from own
        if (deal := self._deal(company.vertical, age - 1)) and deal[0] is company:
            yield Happening(topics("deal")[0], deal[1])
        for place, topic in enumerate(topics("quarterly")):
            if company.ticker and (age + company.index + 5 * place) % _QUARTER == 0:
                yield Happening(topic, f"{self._seed}/{company.index}/{age}")
        ceiling = min((happening.topic.strength for _, happening in leads), default=5) - 2
        for happening in self._everyday(company, age):
            if happening.topic.strength <= ceiling:
                yield happening

    def _everyday(self, company: Company, age: int) -> Iterator[Happening]:
        """Each company walks through the topics in its own order, so that it does not soon repeat itself."""
        lead_share = min(1, 2 / max(1, len(self._casts[company.vertical])))
        stories = max(
            _FEWEST_STORIES, (self._documents_per_account - lead_share * _DOCUMENTS_OF_A_LEAD) / _DOCUMENTS_PER_STORY
        )
        for group, share in (("routine", _ROUTINE_SHARE), ("noise", 1 - _ROUTINE_SHARE)):
            order = sorted(topics(group), key=lambda topic: roll(self._seed, company.index, topic.name))
            phase = chance(self._seed, company.index, group)
            for turn in range(int(age * stories * share + phase), int((age + 1) * stories * share + phase)):
                yield Happening(order[turn % len(order)], f"{self._seed}/{company.index}/{group}/{turn}")

    def _leads(self, vertical: str, age: int) -> list[tuple[Company, Happening]]:
        cast, leads = self._casts[vertical], []
        _, agreed, completed = topics("deal")
        for topic, signed in ((agreed, age), (completed, age + _WEEKS_TO_CLOSE)):
            if deal := self._deal(vertical, signed):
                leads.append((deal[0], Happening(topic, deal[1], leading=True)))
        majors = topics("major")
        for turn in range(2 * age, 2 * age + len(cast)):
            if len(leads) == 2:
                break
            company = cast[turn % len(cast)]
            if all(company is not who for who, _ in leads):
                place = self._seed + 2 * (age + self._verticals.index(vertical)) + len(leads)
                happening = Happening(majors[place % len(majors)], f"{self._seed}/{company.index}/lead/{age}", True)
                leads.append((company, happening))
        return leads

    def _deal(self, vertical: str, age: int) -> tuple[Company, str] | None:
        """The buyer and the key of the takeover agreed in this week, if there is one."""
        cast = self._casts[vertical]
        if not cast or (age + self._seed + self._verticals.index(vertical)) % _DEAL_CYCLE:
            return None
        return cast[2 * age % len(cast)], f"{self._seed}/{vertical}/deal/{age}"
