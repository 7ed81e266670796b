"""Facts on which two reports of one event cannot disagree."""

import re
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from dof_core.language.figures import Span, amounts, periods
from dof_core.language.roles import posts_in
from dof_core.names import vocabulary as v
from dof_core.names.words import Words
from dof_core.stories.parties import Cast
from dof_core.stories.stages import possible_stages


@dataclass(frozen=True, slots=True)
class Choice:
    """Values of which two reports must share one."""

    values: frozenset[str]

    def clashes(self, other: "Fact") -> bool:
        return isinstance(other, Choice) and self.values.isdisjoint(other.values)


@dataclass(frozen=True, slots=True)
class Amounts:
    spans: frozenset[Span]

    def clashes(self, other: "Fact") -> bool:
        return isinstance(other, Amounts) and not any(
            low <= other_high and other_low <= high for low, high in self.spans for other_low, other_high in other.spans
        )


@dataclass(frozen=True, slots=True)
class Named:
    """Two reports differ when each is about someone whom the other does not mention."""

    names: frozenset[str]
    mentioned: frozenset[str]

    def clashes(self, other: "Fact") -> bool:
        return isinstance(other, Named) and not (self.names <= other.mentioned or other.names <= self.mentioned)


Value = TypeVar("Value")
Fact = Choice | Amounts | Named
Facts = dict[str, set[Fact]]
"""By kind, the distinct facts of a story's documents."""

_UP = r"rais(?:es|ed)|lifts|boosts|hikes|increases|ups"
_DOWN = r"cuts|lowers|slashes|trims|reduces|suspends|withdraws"
_FEW = r"(?: \S+){0,4}? "
_SITE = (
    r"(?:plants?|factory|factories|stores?|offices?|branch(?:es)?|facility|sites?|warehouse|mill|mine|cent(?:er|re))"
)
_OUTLOOK = r"(?:guidance|outlook|forecast)"
_ALTERNATIVES = {
    "outlook": {"up": rf"(?:{_UP}){_FEW}{_OUTLOOK}", "down": rf"(?:{_DOWN}){_FEW}{_OUTLOOK}"},
    "dividend": {"up": rf"(?:{_UP}){_FEW}dividend", "down": rf"(?:{_DOWN}){_FEW}dividend"},
    "prices": {"up": rf"(?:{_UP}){_FEW}prices?", "down": rf"(?:{_DOWN}){_FEW}prices?"},
    "holding": {"up": rf"(?:{_UP}){_FEW}stake", "down": rf"(?:{_DOWN}){_FEW}stake"},
    "notice": {
        "results": "results|earnings|profit|revenue|eps|guidance",
        "dividend": "dividend",
        "buyback": "buy ?back|repurchase",
    },
    "rating": {"up": "upgrade[sd]", "down": "downgrade[sd]"},
    "site": {
        "opens": rf"(?:opens?|builds?|reopens|expands?){_FEW}{_SITE}",
        "closes": rf"(?:closes?|closing|shuts?|shutters?){_FEW}{_SITE}",
    },
    "staff": {
        "hires": rf"(?:hires?|adds?|creates?){_FEW}(?:jobs|workers|staff|employees)",
        "cuts": rf"(?:cuts?|axes?|slash(?:es)?|sheds?){_FEW}(?:jobs|workers|staff|employees)|lays? off|layoffs",
    },
    "lawsuit": {"filed": "sues|sued|files (?:law)?suit", "settled": "settles?|settlement"},
    "ruling": {
        "for": "approves|approved|clears|(?:wins|gets|receives) (?:\\w+ )?approval",
        "against": "rejects|rejected|blocks",
    },
    "contest": {
        "won": rf"wins{_FEW}(?:contract|case|appeal|lawsuit)",
        "lost": rf"loses{_FEW}(?:contract|case|appeal|lawsuit)",
    },
    "results": {
        "scheduled": r"(?:to (?:report|announce|release|host|hold)|(?:sets|announces) (?:the )?date|schedules)"
        r"(?: \S+){0,7}? (?:results|earnings)",
        "reported": r"(?:reports|posts)(?: \S+){0,7}? (?:results|earnings|profit|loss)",
    },
}
_MOVE = re.compile(
    r"\b(?:appoint\w*|names|named|hires|promotes|elects|taps|joins|resign\w*|retire\w*|steps? down|quits|new)\b"
)
_ACCOUNTS = re.compile(
    r"\b(?:earnings|eps|guid(?:ance|es)|outlook|(?:q[1-4]|[1-4]q|quarter(?:ly)?|half|year|annual|fy\d*|financial)"
    r"(?: \S+){0,3}? (?:results|profit|loss|revenues?|sales|income)|(?:forecasts|sees)(?: \S+){0,3}? profit)\b"
)
_OTHER_RESULTS = re.compile(
    r"\b(?:trial|study|contract|order|acquires?|acquisition|buys|to buy|sells|to sell|appoints|names|sues|fined)\b"
)
_SINCE = re.compile(r" since (?:[a-z]+ )?20\d\d\b")
_OUTLOOK_NOUN = re.compile(rf"{_OUTLOOK}\b")
_AHEAD = re.compile(rf"\b(?:sees|guides|expects|forecasts|projects|(?:re)?affirms|reiterates|{_OUTLOOK})\b")
_NUMBERED = re.compile(r"\b(series|phase|tranche|part|unit|line|version|week) ([b-h]|(?<=series )a|i{1,3}|iv|\d+)\b")
_NO_PART_OF_A_PATTERN = v.SMALL_WORDS | v.LEGAL_FORMS | v.DESCRIPTORS | {"s", "new"}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}


def _either(options: dict[str, str]) -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in options.items()) + r")\b")


_ALTERNATIVE_PATTERNS = {kind: _either(options) for kind, options in _ALTERNATIVES.items()}


def facts_of(title: str, lead: str, own_words: Set[str]) -> Facts:
    """What a headline commits to. Its first sentence supplies the party where it names none."""
    words, lead_words = Words.of(title), Words.of(lead)
    key, lead_key = _SINCE.sub("", " ".join(words.lower)), " ".join(lead_words.lower)
    if _ACCOUNTS.search(key) and not _OTHER_RESULTS.search(key):
        return _facts_of_results(key, lead_key)
    in_lead = Cast(lead_words, own_words, frozenset())
    cast = Cast(words, own_words, in_lead.names())
    choices = [*((f"number of {name}", number) for name, number in cast.versions()), *periods(key), *_choices(key)]
    if "quarter" not in dict(choices) and "quarter" in lead_words.lower:
        choices += _under(key, periods(lead_key))
    spans = list(amounts(title)) or _under(key, amounts(lead))
    named: Facts = {kind: {fact} for kind, fact in _named(words, cast, in_lead, own_words) if fact.names}
    return _by_kind(Choice, choices) | _by_kind(Amounts, spans) | named


def _facts_of_results(key: str, lead_key: str) -> Facts:
    """Reports of one quarter pick different figures, and name the periods of the outlook beside the quarter's own."""
    ahead = found.start() if (found := _AHEAD.search(key)) else len(key)
    if _OUTLOOK_NOUN.match(key, ahead):  # Its period stands before it: "raises 2027 profit outlook".
        ahead = len(key[:ahead].rsplit(" ", 4)[0]) if key.count(" ", 0, ahead) > 3 else 0
    choices = [*periods(key[:ahead]), *((f"outlook {kind}", value) for kind, value in periods(key[ahead:]))]
    if "quarter" in dict(choices):
        choices = [(kind, value) for kind, value in choices if kind != "month"]
    elif "quarter" in lead_key:
        choices += _under(key, periods(lead_key))
    choices += [(kind, value) for kind, value in _choices(key) if kind in {"notice", "outlook", "results", "role"}]
    return _by_kind(Choice, choices)


def _under(key: str, found: Iterable[tuple[str, Value]]) -> list[tuple[str, Value]]:
    """A first sentence picks its figures freely, so they only tell apart reports under one and the same title."""
    return [(f"under {key}: {kind}", value) for kind, value in found]


def _by_kind(fact: Callable[[frozenset[Value]], Fact], found: list[tuple[str, Value]]) -> Facts:
    return {kind: {fact(frozenset(value for own, value in found if own == kind))} for kind in dict(found)}


def _choices(key: str) -> Iterator[tuple[str, str]]:
    yield from (("stage", stage) for stage in possible_stages(key))
    yield from ((f"number of {word}", _ROMAN.get(number, number)) for word, number in _NUMBERED.findall(key))
    for kind, pattern in _ALTERNATIVE_PATTERNS.items():
        yield from ((kind, str(match.lastgroup)) for match in pattern.finditer(key))
    if _MOVE.search(key):
        yield from (("role", post) for post in posts_in(key))


def _named(words: Words, cast: Cast, in_lead: Cast, own_words: Set[str]) -> Iterator[tuple[str, Named]]:
    lead_names = in_lead.names()
    mentioned = frozenset(word for place, word in enumerate(words.lower) if words.is_capital(place))
    if parties := cast.parties():
        yield "party", Named(parties, mentioned)
    else:
        yield "party", Named(in_lead.parties(), mentioned | lead_names)
    yield "product", Named(cast.products(), mentioned)
    places = cast.places()
    yield "place", Named(places, places | lead_names)
    # Titles cut from one pattern differ by whatever fills it, in whichever role.
    filled = cast.name_places | {place for place, word in enumerate(words.lower) if not word.isalpha()}
    pattern = [
        word
        for place, word in enumerate(words.lower)
        if place not in filled and word not in own_words and word not in _NO_PART_OF_A_PATTERN
    ]
    if pattern:
        owners = {word for word, following in pairwise(words.lower) if following == "s"}
        yield f"pattern {' '.join(sorted(pattern))}", Named(cast.names() - owners or cast.names(), cast.names())


def vetoed(ours: Facts, theirs: Facts) -> bool:
    """Whether any document of one story disagrees with any of the other."""
    if len(ours) > len(theirs):
        ours, theirs = theirs, ours
    return any(fact.clashes(other) for kind, facts in ours.items() for other in theirs.get(kind, ()) for fact in facts)


def parties_of(facts: Facts) -> set[str]:
    return {name for fact in facts.get("party", ()) if isinstance(fact, Named) for name in fact.names}


def share_a_sum(ours: Facts, theirs: Facts) -> bool:
    """For reports that no veto parts. A price per share recurs, and says too little."""
    return any(kind.startswith("amount") and "price" not in kind for kind in ours.keys() & theirs.keys())
