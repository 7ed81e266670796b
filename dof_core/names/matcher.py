"""Which subjects a text names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from dof_core.names.context import Mention, Reading
from dof_core.names.forms import NameForm, Names, names_of
from dof_core.names.words import Words, key_of
from dof_core.subjects import Subject

Bearer = tuple[int, NameForm, Names]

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
        self._automaton = AhoCorasick(list(bearers))

    def named_in(self, text: str) -> set[str]:
        """The ids of the subjects that a headline or a snippet names."""
        readings = self._readings(text)
        return {self._subjects[place].id for place, found in readings.items() if _is_named(found, [])}

    def names(self, subject: Subject, title: str, text: str = "") -> bool:
        """Whether a document names this subject. Its text settles what its title leaves open."""
        place = self._places.get(subject)
        if place is None:
            return _matcher_of(subject).names(subject, title, text)
        in_title = self._readings(title, place).get(place, [])
        return Reading.SURE in in_title or _is_named(in_title, self._readings(text, place).get(place, []))

    def _readings(self, text: str, only: int | None = None) -> dict[int, list[Reading]]:
        text = text[:MAX_CHARACTERS]
        hits = list(self._hits(text))
        readings: dict[int, list[Reading]] = {}
        if not any(only in {None, hit[2]} for hit in hits):
            return readings
        words = Words.of(text)
        long_names: defaultdict[int, list[Mention]] = defaultdict(list)
        for start, end, _, form, names in hits:
            if end - start > 1 and form.kind == "name":
                for covered in range(start, end):
                    long_names[covered].append(Mention(words, start, end, form, names))
        for start, end, place, form, names in hits:
            if only in {None, place}:
                mention = Mention(words, start, end, form, names)
                is_hidden = any(_hides(longer, mention) for longer in long_names.get(start, ()))
                readings.setdefault(place, []).append(Reading.NAMESAKE if is_hidden else mention.read())
        return readings

    def _hits(self, text: str) -> Iterator[tuple[int, int, int, NameForm, Names]]:
        key = f" {key_of(text)} "
        counted = end = 0
        # Matches come in the order of their ends, so each space is counted once.
        for pattern, first, last in self._automaton.find_matches_as_indexes(key, overlapping=True):
            end += key.count(" ", counted, last - 1)
            counted = last - 1
            start = end - key.count(" ", first, last - 1)
            for place, form, names in self._bearers[pattern]:
                yield start, end, place, form, names


@lru_cache(maxsize=1_024)
def _matcher_of(subject: Subject) -> NameMatcher:
    return NameMatcher([subject])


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
    return bool(extra) and longer.end - longer.start > mention.end - mention.start and longer.read() is Reading.SURE


def _is_named(in_title: list[Reading], in_text: list[Reading]) -> bool:
    if Reading.SURE in in_title or Reading.SURE in in_text:
        return True
    # A text gives a name in full before it shortens it: after "Harrison Ford", "Ford said" is the actor.
    first = next((reading for reading in in_text if reading in {Reading.LIKELY, Reading.NAMESAKE}), None)
    if first is not None:
        return first is Reading.LIKELY
    return Reading.LIKELY in in_title and Reading.PLAIN_WORD not in in_text
