"""The chance that two documents of one subject tell the same event, by a small fitted network."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from dof_core.language.sentences import stem
from dof_core.model.embedding import Vectors
from dof_core.names.lexicon import is_everyday, is_ordinary
from dof_core.names.words import Words, key_of
from dof_core.stories.copies import StoryItem
from dof_core.stories.kinds import bucket_of
from dof_core.stories.vetoes import vetoed
from dof_core.stories.weights import weights

Pairs = NDArray[np.intp]
"""Two columns of places in a list of documents that is in order of date, the earlier first."""

SAME_DAY = 0
"""The column of that feature."""
COUNTED_DAYS = 14
"""Beyond this, a longer gap makes no difference."""
_AGREEMENTS = (("party",), ("amount",), ("quarter",), ("stage",), ("role",), ("place", "product"), ("staff", "lawsuit"))


@dataclass(frozen=True, slots=True)
class Wording:
    """What is compared of one document."""

    rarity: dict[str, float]
    """Of each stem of the title, from 0 to 1."""
    size: float
    names: frozenset[str]
    numbers: frozenset[str]
    opening: frozenset[str]
    """The stems of the title and of the first sentence."""

    @classmethod
    def of(cls, item: StoryItem) -> "Wording":
        words, stems = Words.of(item.title), item.title_stems
        rarity = {stem(word): _rarity(word) for word in words.lower if stem(word) in stems}
        return cls(
            rarity=rarity,
            size=math.sqrt(sum(weight**2 for weight in rarity.values())) or 1.0,
            names=stems.intersection(map(stem, item.others)),
            numbers=frozenset(word for word in stems if word[0].isdigit() and len(word) > 1 and word[:2] != "20"),
            opening=stems | item.stems(key_of(item.lead).split()),
        )

    def found_in(self, other: "Wording") -> float:
        """The share of this title that the other's opening holds. Two openings could share mere boilerplate."""
        return sum(self.rarity[word] ** 2 for word in sorted(self.rarity.keys() & other.opening)) / self.size**2


@lru_cache(maxsize=65_536)
def _rarity(word: str) -> float:
    if is_ordinary(word) or len(word) <= 4:
        return min(float(weights()["rarity"][bucket_of(stem(word))]), 0.8 if is_everyday(word) else 1.0)
    return 1.0


def wording_features(items: Sequence[StoryItem], wordings: Sequence[Wording], pairs: Pairs) -> Vectors:
    """A row for each pair. It does not depend on any other document."""
    shared = [_compare(items[a], items[b], wordings[a], wordings[b]) for a, b in pairs.tolist()]
    kinds = np.array([item.kind.categories for item in items])
    own = np.array([(d.kind.report, d.kind.mention, d.kind.rumour, d.document.official) for d in items])
    earlier, later = pairs.T
    both = kinds[earlier] * kinds[later]
    return np.column_stack([shared, both, both.sum(axis=1), own[earlier], own[later]]).astype(np.float32)


def _compare(one: StoryItem, other: StoryItem, ours: Wording, theirs: Wording) -> list[float]:
    first, last = one.document.published, other.document.published
    days = min(abs((last - first).days), COUNTED_DAYS) if first and last else 1
    common = sorted((ours.rarity[word] for word in ours.rarity.keys() & theirs.rarity.keys()), reverse=True)
    mass = sum(weight**2 for weight in common)
    unshared = len(ours.names - theirs.opening), len(theirs.names - ours.opening)
    agreed = one.facts.keys() & other.facts.keys()
    is_vetoed = vetoed(one.facts, other.facts)
    return [
        days == 0,
        days <= 1,
        math.log1p(days),
        mass / (ours.size * theirs.size),
        mass / min(ours.size, theirs.size) ** 2,
        *(*common, 0, 0, 0)[:3],
        min(len(ours.names & theirs.opening | theirs.names & ours.opening), 2),
        min(*unshared, 2),
        min(max(unshared), 2),
        bool(ours.numbers & theirs.numbers),
        (ours.found_in(theirs) + theirs.found_in(ours)) / 2,
        fuzz.ratio(one.gist, other.gist) / 100,
        min(len(ours.rarity), len(theirs.rarity), 10) / 10,
        is_vetoed,
        *(not is_vetoed and any(kind.startswith(of) for kind in agreed) for of in _AGREEMENTS),
    ]


def chance_by_wording(one: StoryItem, other: StoryItem) -> float:
    """For two documents alone, in any order. It needs no embedding."""
    pair = sorted((one, other), key=lambda item: (item.document.published or date.max, item.document.url))
    return float(chances("wording", wording_features(pair, list(map(Wording.of, pair)), np.array([(0, 1)])))[0])


def with_meaning(features: Vectors, vectors: Vectors, pairs: Pairs) -> Vectors:
    closeness = np.einsum("ij,ij->i", vectors[pairs[:, 0]], vectors[pairs[:, 1]])
    return np.column_stack([features, closeness]).astype(np.float32)


def chances(network: str, features: Vectors) -> Vectors:
    """By the `wording` network, or by the `meaning` network, whose features are `with_meaning`."""
    inner, bias, outer, last = (weights()[f"{network}_{part}"] for part in ("inner", "bias", "outer", "last"))
    log_odds = np.maximum(features @ inner + bias, 0) @ outer + last
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-30, 30))), np.float32)
