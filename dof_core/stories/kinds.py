"""A quick guess, from a headline's ordinary words, at what kind of event it tells and how. It only serves merging."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from dof_core.language.sentences import stem
from dof_core.model.embedding import Vectors
from dof_core.names.lexicon import is_ordinary
from dof_core.stories.weights import weights

CATEGORIES = (
    "results",
    "payout",
    "acquisition",
    "partnership",
    "leadership",
    "investment",
    "expansion",
    "product",
    "restructuring",
    "regulatory",
)
TELLINGS = ("report", "mention", "none")
BUCKETS = 8_192

_TOKEN = re.compile(r"[a-z]+\d*|\d+|[$%?:]")
_SHORT_WORD = 3
"""Up to this length, a word outside the dictionary is mostly an abbreviation, such as "eps" or "cfo"."""


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    categories: Vectors
    """The chance of each of `CATEGORIES`, supposing that it speaks of an event."""
    report: float
    """The chance that a reader learns of an event from it."""
    mention: float
    """The chance that it only refers to one. What is left is comment, or a preview."""
    rumour: float

    @property
    def is_report(self) -> bool:
        return self.report >= 0.5

    @property
    def is_comment(self) -> bool:
        return self.report < 0.15

    @property
    def category(self) -> str:
        return CATEGORIES[int(self.categories.argmax())]


def bucket_of(term: str) -> int:
    return crc32(term.encode()) % BUCKETS


def terms_of(statement: str, official: bool) -> list[str]:
    """Words and pairs of words. Names all look alike here, so no company or outlet can be learned."""
    words = [_term(token) for token in _TOKEN.findall(statement.lower())]
    pairs = (f"{one} {other}" for one, other in pairwise(["^", *words]))
    return sorted({*words, *pairs, "^own" if official else "^news"})


def _term(token: str) -> str:
    if token.isdigit():
        return "0000" if len(token) == 4 else "0"
    if token[-1].isdigit():
        return token.rstrip("0123456789")[:2] + "0"
    return stem(token) if len(token) <= _SHORT_WORD or is_ordinary(token) else "^name"


def kind_from(scores: Vectors) -> Kind:
    categories, tellings = _softmax(scores[: len(CATEGORIES)]), _softmax(scores[len(CATEGORIES) : -1])
    return Kind(categories, float(tellings[0]), float(tellings[1]), float(1 / (1 + np.exp(-scores[-1]))))


@lru_cache(maxsize=16_384)
def kind_of(statement: str, official: bool) -> Kind:
    rows = sorted(set(map(bucket_of, terms_of(statement, official))))
    return kind_from(weights()["kinds"][rows].sum(axis=0) + weights()["kinds_bias"])


def _softmax(scores: Vectors) -> Vectors:
    powers = np.exp(scores - scores.max())
    return np.asarray(powers / powers.sum(), np.float32)
