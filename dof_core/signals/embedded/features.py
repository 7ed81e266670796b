"""What the model sees of a line: its words, its phrases, and where the company stands among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from dof_core.language.cues import Cue, find_cues, is_cue_word
from dof_core.language.tokens import SUBJECT, words_of
from dof_core.names.lexicon import is_ordinary
from dof_core.names.vocabulary import word_set
from dof_core.signals.embedded.masking import without_tickers

MAX_WORDS = 40
STEM_LETTERS = 5
_STAND_IN = "Acme"
_NOT_EVENTS = {"noise", "timing", "role"}
_OPENS_A_CLAUSE = word_set("after as amid despite following while but because ahead ; : - . ? |")


@dataclass(frozen=True, slots=True)
class Line:
    """A headline or a sentence, with the company masked."""

    masked: str
    words: list[str]
    cues: list[Cue]

    @classmethod
    def of(cls, masked: str) -> "Line":
        masked = without_tickers(masked)
        words = words_of(masked)[:MAX_WORDS]
        return cls(masked, words, find_cues(words))

    @property
    def for_embedding(self) -> str:
        return " ".join(self.masked.replace(SUBJECT, _STAND_IN).split()[:MAX_WORDS])

    @property
    def events(self) -> list[Cue]:
        return [cue for cue in self.cues if cue.group not in _NOT_EVENTS]

    def has(self, kind: str) -> bool:
        return any(cue.kind == kind for cue in self.cues)


def features_of(line: Line) -> list[str]:
    """Distinct names, each led by a letter for its family."""
    stems = ["^", *map(_stem, line.words), "$"]
    place = line.words.index(SUBJECT) if SUBJECT in line.words else None
    found = [f"w {word}" for word in line.words]
    found += [f"s {stem}" for stem in stems[1:-1]]
    found += [f"b {first} {second}" for first, second in pairwise(stems)]
    found += _role_features(stems, place)
    found += _cue_features(line, stems, place)
    return list(dict.fromkeys(found))


def _stem(word: str) -> str:
    is_name = word.isalpha() and word.islower() and not is_ordinary(word) and not is_cue_word(word)
    return "NAME" if is_name else word[:STEM_LETTERS]


def _role_features(stems: list[str], place: int | None) -> Iterator[str]:
    if place is None:
        return
    yield f"r at {min(place.bit_length(), 4)}"
    yield from (f"r before {stem}" for stem in stems[max(place - 2, 0) : place + 1])
    yield from (f"r after {stem}" for stem in stems[place + 2 : place + 5])


def _cue_features(line: Line, stems: list[str], place: int | None) -> Iterator[str]:
    events = line.events
    clauses = list(accumulate(int(word in _OPENS_A_CLAUSE) for word in line.words))
    roles = [cue.kind for cue in line.cues if cue.group == "role"]
    yield f"c first {events[0].group if events else ''}"
    for cue in line.cues:
        yield f"c {cue.group}"
        yield f"c {cue.group} {cue.kind}"
        if cue.group in _NOT_EVENTS:
            yield f"p {cue.kind} {'alone' if not events else 'leads' if cue.start <= events[0].start else 'trails'}"
    for event in events:
        side = _side(event, place, clauses)
        yield f"p {event.group} {side}"
        yield f"p {event.group} {event.kind} {side}"
        yield f"p {event.group} {'aside' if clauses[event.start] else 'main'}"
        if event.group != events[0].group:
            yield f"p {events[0].group} then {event.group}"
    if events:
        side = _side(events[0], place, clauses)
        yield f"c event {side}"
        yield f"p actor {stems[events[0].start]}"
        yield from (f"p {role} {side}" for role in roles)
        if place is not None and "NAME" in stems[place + 2 : events[0].start + 1]:
            yield "c name between"


def _side(cue: Cue, place: int | None, clauses: list[int]) -> str:
    """Where the phrase stands as seen from the company."""
    if place is None:
        return "unnamed"
    if cue.start <= place < cue.end:
        return "around"
    if cue.start > place:
        return "next" if cue.start - place <= 2 else "later" if clauses[cue.start] == clauses[place] else "next clause"
    return "last clause" if clauses[cue.end - 1] != clauses[place] else "before" if place - cue.end <= 2 else "earlier"
