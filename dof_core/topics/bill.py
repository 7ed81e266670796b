"""What a month will cost, from the settings alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from dof_core.collect.news.search import Limits, queries_for
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.llm import Price
from dof_core.model.subjects import Subject
from dof_core.topics.queries import packed, phrases_of, searched_together

DAYS, WEEKS = 31, 5
"""The most daily and weekly runs in a month."""
_CHARACTERS_PER_TOKEN = 4
_ANSWER_TOKENS = 500
_RELEASES_PER_WEEK = 3
_DIGEST_TOKENS = 4000


@dataclass(frozen=True, slots=True)
class Cost:
    """A quiet month and a busy one."""

    provider: str
    calls: tuple[int, int]
    dollars: tuple[float, float]
    cap: float
    """Dollars."""


def search_cost(
    provider: str, subjects: Sequence[Subject], limits: Limits, *, pages: int, cap: float, extra_searches: int
) -> Cost:
    """Quiet: each query takes one page. Busy: each topic needs a query of its own, and fills every page."""
    quiet = busy = 0
    for tiers, runs in (({1}, DAYS), ({1, 2}, WEEKS)):
        for members in searched_together((subject for subject in subjects if subject.tier in tiers), limits):
            # An account's week and the one before it are searched apart.
            searches = runs * (2 if runs == WEEKS and members[0].kind == "account" and limits.keeps_dates else 1)
            quiet += searches * sum(_queries(some, limits) for some in packed(members, {}, limits))
            busy += searches * pages * sum(_queries([member], limits) for member in members)
    busy += extra_searches * WEEKS * pages
    return Cost(provider, (quiet, busy), (quiet * limits.dollars, busy * limits.dollars), cap)


def judging_cost(
    provider: str, subjects: Sequence[Subject], settings: Settings, instructions: str, small: Price, large: Price
) -> Cost:
    """Quiet: one event for each subject in a week. Busy: every story allowed is fetched. No cache is counted on."""
    topics = sum(subject.kind != "account" for subject in subjects)
    stories = settings.sources.stories_per_company + _RELEASES_PER_WEEK
    busy = WEEKS * ((len(subjects) - topics) * stories + topics * settings.topics.stories_per_topic)
    quiet = min(WEEKS * len(subjects), busy)
    verdict = _call(small, ceil((len(instructions) + settings.llm.text_characters) / _CHARACTERS_PER_TOKEN))
    digests = topics * settings.topics.overview
    dollars = [events * verdict + digests * _call(large, _DIGEST_TOKENS) for events in (quiet, busy)]
    return Cost(provider, (quiet + digests, busy + digests), (dollars[0], dollars[1]), settings.llm.monthly_budget)


def total(costs: Sequence[Cost]) -> tuple[float, float]:
    """After the caps."""
    quiet, busy = (sum(min(cost.dollars[month], cost.cap) for cost in costs) for month in (0, 1))
    return quiet, busy


def bill_line(costs: Sequence[Cost]) -> str:
    quiet, busy = total(costs)
    line = f"A month will cost about ${quiet:,.2f} if the news is quiet and ${busy:,.2f} if it is busy"
    line += f" ({', '.join(cost.provider for cost in costs)})."
    if short := [cost.provider for cost in costs if cost.dollars[0] > cost.cap]:
        line += f" Even a quiet month reaches the cap of {' and '.join(short)}, which then stops."
    return line


def _queries(members: Sequence[Subject], limits: Limits) -> int:
    return len(queries_for(phrases_of(members), limits))


def _call(price: Price, tokens: int) -> float:
    return (tokens * price.input + _ANSWER_TOKENS * price.output) / 1e6
