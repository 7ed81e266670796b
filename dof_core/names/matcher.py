"""Which subjects a text names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from dof_core.model.subjects import Subject
from dof_core.names.context import NameReading, read
from dof_core.names.evidence import claim_of
from dof_core.names.forms import NameForm, Names, end_of_legal_form, names_of
from dof_core.names.lexicon import is_ordinary
from dof_core.names.mention import NameMention
from dof_core.names.words import Words, key_of, unaccented, word_ranges

Bearer = tuple[int, NameForm, Names]
"""A subject's place in the list, and one of its forms."""
Match = tuple[int, int, int]
"""The automaton's pattern, and its span in the text's key."""
Hit = tuple[int, int, int, NameForm, Names]
"""A span of words, and then a bearer."""

MAX_CHARACTERS = 50_000
"""An article that has not named a company by then is not about it."""


class NameMatcher:
    """One pass of Aho-Corasick finds every form of every subject; only its hits are read in context."""

    def __init__(self, subjects: Iterable[Subject]) -> None:
        self._subjects = list(subjects)
        self._places = {subject: place for place, subject in enumerate(self._subjects)}
        bearers: defaultdict[str, list[Bearer]] = defaultdict(list)
        for subject, place in self._places.items():
            names = names_of(subject)
            for form in names.forms:
                bearers[f" {form.key} "].append((place, form, names))
                if form.kind in {"name", "acronym"} and len(form.key) > 3:
                    bearers[f" {form.key}s "].append((place, form, names))
        self._bearers = list(map(_rightful, bearers.values()))
        self._spellings = list(map(_telling_spellings, self._bearers))
        self._automaton = AhoCorasick(list(bearers))

    def named_in(self, text: str) -> set[str]:
        """The ids of the subjects that a headline or a snippet names."""
        text = unaccented(text[:MAX_CHARACTERS])
        key, matches = self._matches(text)
        # Most hits are tickers or names in lower case, such as "team" or "open", and need no reading.
        matches = [match for match in matches if any(map(text.__contains__, self._spellings[match[0]]))]
        if not matches:
            return set()
        hits = list(self._hits(key, matches))
        readings = zip(hits, _readings(text, hits), strict=True)
        return {self._subjects[hit[2]].id for hit, reading in readings if reading.is_named}

    def names(self, subject: Subject, title: str, text: str = "") -> bool:
        """Whether a document names this subject. Its text settles what its title leaves open."""
        place = self._places.get(subject)
        if place is None:
            return _matcher_of(subject).names(subject, title, text)
        in_title = self._readings_of(place, title[:MAX_CHARACTERS])
        return NameReading.SURE in in_title or _is_named(in_title, self._readings_of(place, text[:MAX_CHARACTERS]))

    def spans(self, subject: Subject, text: str, *, candidates: bool = False) -> list[tuple[int, int]]:
        """The character ranges that name the subject, in order and apart, each with its legal form.

        With `candidates`, every capitalised spelling of its names, whatever the context says.
        """
        place = self._places.get(subject)
        if place is None:
            return _matcher_of(subject).spans(subject, text, candidates=candidates)
        text = text[:MAX_CHARACTERS]
        hits = list(self._hits(*self._matches(text)))
        own = [hit for hit in hits if hit[2] == place]
        if own and not candidates:
            own = [hit for hit, found in zip(own, _readings(text, hits, place), strict=True) if found.is_named]
        ranges = word_ranges(text) if own else []
        spans: list[tuple[int, int]] = []
        for first, last, _, form, _ in sorted(own, key=lambda hit: hit[:2]):
            start, end = ranges[first][0], ranges[last - 1][1]
            if candidates and not _may_be_name(text[start:end], form):
                continue
            end = end_of_legal_form(text, end)
            if spans and start <= spans[-1][1]:
                start, end = spans[-1][0], max(spans.pop()[1], end)
            spans.append((start, end))
        return spans

    def mentions(self, subject: Subject, text: str) -> list[NameMention]:
        """A listed subject's spellings in a text that no longer name hides, before any is read."""
        hits = list(self._hits(*self._matches(text)))
        return [
            one for place, one, is_hidden in _mentions(text, hits) if place == self._places[subject] and not is_hidden
        ]

    def _readings_of(self, place: int, text: str) -> list[NameReading]:
        hits = list(self._hits(*self._matches(text)))
        return _readings(text, hits, place) if any(hit[2] == place for hit in hits) else []

    def _matches(self, text: str) -> tuple[str, list[Match]]:
        key = f" {key_of(text)} "
        return key, self._automaton.find_matches_as_indexes(key, overlapping=True)

    def _hits(self, key: str, matches: list[Match]) -> Iterator[Hit]:
        counted = end = 0
        # Matches come in the order of their ends, so each space is counted once.
        for pattern, first, last in matches:
            end += key.count(" ", counted, last - 1)
            counted = last - 1
            start = end - key.count(" ", first, last - 1)
            for place, form, names in self._bearers[pattern]:
                yield start, end, place, form, names


@lru_cache(maxsize=1_024)
def _matcher_of(subject: Subject) -> NameMatcher:
    return NameMatcher([subject])


def _may_be_name(written: str, form: NameForm) -> bool:
    if form.kind == "ticker" or (form.kind == "acronym" and len(form.key) < 4):
        return written.isupper()
    return form.kind == "phrase" or not (written.islower() and all(map(is_ordinary, form.key.split())))


def _telling_spellings(bearers: list[Bearer]) -> tuple[str, ...]:
    """A text that names any of these bearers holds one of these strings."""
    spellings = set()
    for _, form, _ in bearers:
        first = form.key.partition(" ")[0]
        if form.kind == "ticker":
            is_short = len(form.key) < 3
            spellings |= {sign + first.upper() for sign in (("$", "(", ":", ": ") if is_short else ("",))}
        elif form.kind == "acronym" and len(form.key) < 4:
            spellings.add(first.upper())
        elif form.kind == "acronym" or (form.kind == "word" and is_ordinary(first)):
            spellings |= {first.upper(), first.title()}
        else:
            return ("",)
    return tuple(spellings)


def _mentions(text: str, hits: list[Hit]) -> list[tuple[int, NameMention, bool]]:
    """Each hit's subject and mention, and whether it lies inside another subject's longer name."""
    words = Words.of(text)
    found = [(place, NameMention(words, start, end, form, names)) for start, end, place, form, names in hits]
    long_names: defaultdict[int, list[NameMention]] = defaultdict(list)
    for _, mention in found:
        if mention.end - mention.start > 1 and mention.form.kind not in {"ticker", "phrase"}:
            for covered in range(mention.start, mention.end):
                long_names[covered].append(mention)
    return [
        (place, one, _is_excluded(one) or any(_hides(longer, one) for longer in long_names.get(one.start, ())))
        for place, one in found
    ]


def _is_excluded(mention: NameMention) -> bool:
    """Whether it lies inside a name that the user says is another company's."""
    return any(
        key_of(" ".join(mention.words.lower[start : start + size])) == key
        for key in mention.names.excluded
        for size in [len(key.split())]
        for start in range(max(mention.end - size, 0), mention.start + 1)
    )


def _readings(text: str, hits: list[Hit], only: int | None = None) -> list[NameReading]:
    """Of all hits, or of one subject's. Words that several subjects could mean go to the best fit, or to none."""
    mentions = _mentions(text, hits)
    wanted = {(one.start, one.end) for place, one, _ in mentions if only in {None, place}}
    found = [
        (place, one, NameReading.NAMESAKE if is_hidden else read(one))
        for place, one, is_hidden in mentions
        if (one.start, one.end) in wanted
    ]
    claimants: defaultdict[tuple[int, int], list[NameMention]] = defaultdict(list)
    for _, one, reading in found:
        if reading.is_named and one.form.kind != "phrase":
            claimants[one.start, one.end].append(one)

    def is_outranked(one: NameMention) -> bool:
        rivals = [rival for rival in claimants[one.start, one.end] if not rival.names.is_same_company(one.names)]
        return one.form.kind != "phrase" and any(claim_of(rival) >= claim_of(one) for rival in rivals)

    return [
        NameReading.UNCLEAR if reading.is_named and is_outranked(one) else reading
        for place, one, reading in found
        if only in {None, place}
    ]


def _rightful(bearers: list[Bearer]) -> list[Bearer]:
    """Where one account's whole name is only the beginning of a sister's, it means the first."""
    brands = {names.brand for _, form, names in bearers if form.key in names.given and form.kind != "phrase"} - {""}
    return [
        (place, form, names)
        for place, form, names in bearers
        if not brands
        or names.brand in brands
        or form.key in names.given
        or form.key == names.brand
        or form.kind in {"ticker", "phrase"}
    ]


def _hides(longer: NameMention, mention: NameMention) -> bool:
    """Whether these words are part of another subject's name."""
    if mention.form.kind == "phrase" or longer.names is mention.names or longer.end < mention.end:
        return False
    if longer.end - longer.start <= mention.end - mention.start or longer.names.is_same_company(mention.names):
        return False
    is_shared = any(form.key == longer.form.key for form in mention.names.forms)
    return not is_shared and read(longer) in {NameReading.SURE, NameReading.LIKELY, NameReading.ANALYST}


def _is_named(in_title: list[NameReading], in_text: list[NameReading]) -> bool:
    if NameReading.ANALYST in in_title and NameReading.LIKELY not in in_title:
        return False
    if NameReading.SURE in in_text:
        return True
    # A text gives a name in full before it shortens it: after "Harrison Ford", "Ford said" is the actor.
    first = next((reading for reading in in_text if reading in {NameReading.LIKELY, NameReading.NAMESAKE}), None)
    if first is not None:
        return first is NameReading.LIKELY
    return NameReading.LIKELY in in_title and NameReading.PLAIN_WORD not in in_text
