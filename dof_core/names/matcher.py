"""Which subjects a text names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from dof_core.model.subjects import Subject
from dof_core.names.context import Reading, read
from dof_core.names.forms import NameForm, Names, end_of_legal_form, names_of
from dof_core.names.lexicon import is_ordinary
from dof_core.names.mention import Mention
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
        readings = _read_hits(text, list(self._hits(key, matches)))
        return {self._subjects[place].id for place, found in readings.items() if _is_named(found, [])}

    def names(self, subject: Subject, title: str, text: str = "") -> bool:
        """Whether a document names this subject. Its text settles what its title leaves open."""
        place = self._places.get(subject)
        if place is None:
            return _matcher_of(subject).names(subject, title, text)
        in_title = self._readings_of(place, title[:MAX_CHARACTERS])
        return Reading.SURE in in_title or _is_named(in_title, self._readings_of(place, text[:MAX_CHARACTERS]))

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
            readings = _read_hits(text, hits, place)[place]
            own = [hit for hit, reading in zip(own, readings, strict=True) if reading in {Reading.SURE, Reading.LIKELY}]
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

    def _readings_of(self, place: int, text: str) -> list[Reading]:
        hits = list(self._hits(*self._matches(text)))
        return _read_hits(text, hits, place)[place] if any(hit[2] == place for hit in hits) else []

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


def _read_hits(text: str, hits: list[Hit], only: int | None = None) -> dict[int, list[Reading]]:
    words = Words.of(text)
    long_names: defaultdict[int, list[Mention]] = defaultdict(list)
    for start, end, _, form, names in hits:
        if end - start > 1 and form.kind == "name":
            for covered in range(start, end):
                long_names[covered].append(Mention(words, start, end, form, names))
    readings: dict[int, list[Reading]] = {}
    for start, end, place, form, names in hits:
        if only in {None, place}:
            mention = Mention(words, start, end, form, names)
            is_hidden = any(_hides(longer, mention) for longer in long_names.get(start, ()))
            readings.setdefault(place, []).append(Reading.NAMESAKE if is_hidden else read(mention))
    return readings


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


def _hides(longer: Mention, mention: Mention) -> bool:
    """Whether these words are part of a sister company's name."""
    if mention.form.kind == "phrase" or longer.names is mention.names or longer.end < mention.end:
        return False
    extra = set(longer.form.key.split()) - set(mention.form.key.split()) - mention.names.own_words - {"&", "s"}
    return bool(extra) and longer.end - longer.start > mention.end - mention.start and read(longer) is Reading.SURE


def _is_named(in_title: list[Reading], in_text: list[Reading]) -> bool:
    if Reading.SURE in in_title or Reading.SURE in in_text:
        return True
    # A text gives a name in full before it shortens it: after "Harrison Ford", "Ford said" is the actor.
    first = next((reading for reading in in_text if reading in {Reading.LIKELY, Reading.NAMESAKE}), None)
    if first is not None:
        return first is Reading.LIKELY
    return Reading.LIKELY in in_title and Reading.PLAIN_WORD not in in_text
