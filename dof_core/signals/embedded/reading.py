"""What the network makes of one document."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from dof_core.model.embedding import Vectors
from dof_core.signals.embedded.labels import HEADS, SPANS
from dof_core.signals.embedded.lines import SUBJECT, Line, Word, model_input
from dof_core.signals.embedded.passages import Passages

Encode = Callable[[tuple[str, ...]], tuple[Vectors, Vectors]]
"""From a model input to the scores of all heads, and each word's scores as part of a span."""

_CUTS = np.cumsum([len(names) for names in HEADS.values()])[:-1]
_WITHIN_A_NAME = {"&", "-", ".", "'", "’"}


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    chance: float
    usd: float | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    passages: Passages
    chances: dict[str, Vectors]
    """By head, in the order of its labels."""
    spans: Vectors

    def chance(self, head: str, label: str) -> float:
        return float(self.chances[head][HEADS[head].index(label)])

    def phrases(self, kind: str) -> Iterator[Phrase]:
        """The sums, parties or people that it marks, as the document writes them."""
        column, at = self.spans[:, SPANS.index(kind)].tolist(), 0
        for line in self.passages.lines:
            scored = list(zip(line.words, column[at:], strict=False))
            at += len(line.words) + 1
            yield from _sums(line, scored) if kind == "sum" else _names(line, scored)


def read(passages: Passages, encode: Encode) -> Reading:
    heads, spans = encode(model_input(passages.lines))
    chances = {name: _softmax(scores) for name, scores in zip(HEADS, np.split(heads, _CUTS), strict=True)}
    return Reading(passages, chances, 1 / (1 + np.exp(-spans)))


def _sums(line: Line, scored: list[tuple[Word, float]]) -> Iterator[Phrase]:
    return (Phrase(line.text[w.start : w.end], chance, w.usd) for w, chance in scored if w.usd is not None)


def _names(line: Line, scored: list[tuple[Word, float]]) -> Iterator[Phrase]:
    def is_marked(place: int) -> bool:
        word, chance = scored[place]
        if word.read in _WITHIN_A_NAME:
            is_possessive = place + 1 < len(scored) and scored[place + 1][0].read == "s"
            return 0 < place < len(scored) - 1 and not is_possessive and scored[place + 1][1] >= 0.5
        return chance >= 0.5 and word.read.isalnum() and word.read not in (SUBJECT, "and")

    for is_name, places in groupby(range(len(scored)), is_marked):
        words = [scored[place] for place in places if scored[place][0].read.isalnum()]
        if is_name and words and not (text := line.text[words[0][0].start : words[-1][0].end]).islower():
            yield Phrase(text, sum(chance for _, chance in words) / len(words))


def _softmax(scores: Vectors) -> Vectors:
    powers = np.exp(scores - scores.max())
    return np.asarray(powers / powers.sum())
