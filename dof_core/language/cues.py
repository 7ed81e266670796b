"""Finds the phrases of `cues.yaml` in a headline. Phrases are indexed by first word, so their number costs little."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

MAX_GAP = 5
_START = "^"


class Cue(NamedTuple):
    group: str
    """A built-in category, or `noise`, `timing` or `role`."""
    kind: str
    start: int
    end: int


class _Step(NamedTuple):
    choices: frozenset[str]
    after_gap: bool


def find_cues(words: Sequence[str]) -> list[Cue]:
    """Every phrase that occurs, in the order of the headline."""
    index = _index()
    found = []
    for position, word in enumerate((_START, *words), -1):
        for group, kind, steps in index.get(word, ()):
            if (end := _follow(steps, words, position + 1)) is not None:
                found.append(Cue(group, kind, max(position, 0), end))
    return found


def is_cue_word(word: str) -> bool:
    return word in _cue_words()


@cache
def _cue_words() -> frozenset[str]:
    steps = {step for phrases in _index().values() for _, _, steps in phrases for step in steps}
    return frozenset(_index()).union(*(step.choices for step in steps))


def _follow(steps: Sequence[_Step], words: Sequence[str], position: int) -> int | None:
    if not steps:
        return position
    choices, after_gap = steps[0]
    for at in range(position, min(len(words), position + 1 + after_gap * MAX_GAP)):
        if words[at] in choices and (end := _follow(steps[1:], words, at + 1)) is not None:
            return end
    return None


@cache
def _index() -> dict[str, list[tuple[str, str, list[_Step]]]]:
    book = yaml.load(files(__package__).joinpath("cues.yaml").read_bytes(), yaml.BaseLoader)
    classes = {f"${name}": _choices("|".join(listed.split()), {}) for name, listed in book.pop("classes").items()}
    index = defaultdict(list)
    for group, kinds in book.items():
        for kind, phrases in kinds.items():
            for phrase in phrases.split(", "):
                parts = phrase.split()
                first, *rest = (
                    _Step(_choices(part, classes), before == "..")
                    for before, part in zip(["", *parts], parts, strict=False)
                    if part != ".."
                )
                for word in first.choices:
                    index[word].append((group, kind, rest))
    return dict(index)


def _choices(part: str, classes: dict[str, frozenset[str]]) -> frozenset[str]:
    return frozenset(form for word in part.split("|") for form in classes.get(word) or _inflect(word))


def _inflect(word: str) -> set[str]:
    """`close+` stands for its regular forms. A few non-words come with them, and match nothing."""
    if not word.endswith("+"):
        return {word}
    base = word[:-1]
    stems = (base, base.removesuffix("e"), base + base[-1], base[:-1] + "i" if base.endswith("y") else base)
    return {base, base + "s"} | {stem + ending for stem in stems for ending in ("es", "ed", "ing")}
