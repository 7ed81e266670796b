"""A release and its editions in other languages, which share their names and figures and little else."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from dof_core.language.detect import ENGLISH
from dof_core.model.urls import site_of
from dof_core.names import vocabulary as v
from dof_core.names.lexicon import is_ordinary
from dof_core.names.words import key_of
from dof_core.stories.copies import StoryItem
from dof_core.stories.groups import Groups

LEAST_AGREEMENT = 0.6
TELLING_FIGURES = 3
COMPARED_PER_DAY = 20

_LANGUAGE_IN_PATH = re.compile(r"/[a-z]{2}(?:[-_][a-z]{2})?(?=/)", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![a-z\d])(?!20\d\d\b)\d+")


def join_translations(items: Sequence[StoryItem], groups: Groups) -> None:
    """Best match first, and one edition for each language, so two releases of one day keep their own."""
    taken: set[tuple[int, str]] = set()
    found = [(-_agreement(items[one], items[other]), one, other) for one, other in _editions(items)]
    for agreement, one, other in sorted(found):
        seats = {(one, items[other].language), (other, items[one].language)}
        if -agreement >= LEAST_AGREEMENT and taken.isdisjoint(seats):
            taken |= seats
            groups.join(one, other)


def _editions(items: Sequence[StoryItem]) -> Iterator[tuple[int, int]]:
    """Pairs of one publisher's pages in two languages, at most a day apart. An English one comes first."""
    by_day: defaultdict[tuple[str, date], list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        if (day := item.document.published) and date.min < day < date.max:
            by_day["" if item.document.official else site_of(item.document.host), day].append(place)
    for (publisher, day), places in by_day.items():
        days = (day + timedelta(days=step) for step in (-1, 0, 1))
        near = [place for one in days for place in by_day.get((publisher, one), [])[:COMPARED_PER_DAY]]
        for foreign in (place for place in places if len(near) > 1 and items[place].language != ENGLISH):
            yield from ((place, foreign) for place in near if items[place].language != items[foreign].language)


def _agreement(one: StoryItem, other: StoryItem) -> float:
    """From 0 to 1 by names and figures, and 1 more where the addresses differ only by the language."""
    ours, theirs = (set(f"{item.title_key} {item.text_key}".split()) for item in (one, other))
    names = {name for name in one.others if not is_ordinary(name)} - v.PLACES if one.language == ENGLISH else set()
    checks = [name in theirs for name in names]
    for item, against in ((one, theirs), (other, ours)):
        numbers = _NUMBER.findall(" ".join(against))
        checks += [number in numbers for number in _NUMBER.findall(item.title_key)]
    shares = [sum(checks) / len(checks)] if checks else []
    if min(len(one.figures), len(other.figures)) >= TELLING_FIGURES:
        shares.append(len(one.figures & other.figures) / len(one.figures | other.figures))
    addresses = {key_of(_LANGUAGE_IN_PATH.sub("", item.document.url)) for item in (one, other)}
    return (len(addresses) == 1 and bool(one.document.url)) + (sum(shares) / len(shares) if shares else 0)
