"""Carries the model's built-in labels over to a user's own taxonomy.

A category inherits the labels of the built-in one that it renames. What its definition and examples add to those is
learnt on the spot, as a direction among the embeddings.
"""

from dataclasses import dataclass

import numpy as np

from dof_core.inputs.taxonomy import Category, Taxonomy, default_taxonomy
from dof_core.language.tokens import SUBJECT
from dof_core.model.embedding import Embed, Vectors
from dof_core.model.text import fold
from dof_core.signals.embedded.features import Line
from dof_core.signals.embedded.model import Model, softmax
from dof_core.signals.verdict import NONE

CAUTION = 1.4
"""A signal must be this many times as likely as noise, since a false one costs a reader more than a doubtful one."""
HEIR_SHARE = 0.3
"""A new category takes over a missing one when the model files this much of its description there."""
MATCH_DEVIATIONS = 3.7
"""A headline this far from ordinary ones, towards a category's description, is as likely in it as not."""
MATCH_STEEPNESS = 2.5
SINGLE_EXAMPLE_HANDICAP = 1.0

# These are about anything, so being about a category's topic does not make them its events.
_NEVER_EVENTS = {
    "stock_chatter",
    "fund_holding",
    "rating",
    "law_firm",
    "market_advert",
    "bystander",
    "round_up",
    "guide",
}


@dataclass(frozen=True, slots=True)
class Choice:
    category: str
    chance: float
    built_in: str
    """The built-in category behind the choice; empty where the taxonomy's own words decided."""
    kind: str
    """The built-in subtype, or the kind of noise."""


class Categories:
    def __init__(self, taxonomy: Taxonomy, model: Model, embed: Embed) -> None:
        self._taxonomy, self._model, self._embed = taxonomy, model, embed
        self._keys = [*taxonomy.categories, NONE]
        self._may_be_event = np.array([kind not in _NEVER_EVENTS for _, kind in model.labels], np.float32)
        built_in = {fold(key): category for key, category in default_taxonomy().categories.items()}
        own = {key: _own_words(key, category, built_in.get(fold(key))) for key, category in taxonomy.categories.items()}
        probes = {key: self._probes(texts) for key, texts in own.items() if texts}
        votes = {key: found[1] for key, found in probes.items() if fold(key) not in built_in}
        self._heirs = np.array([self._keys.index(self._heir(place, votes)) for place in range(len(model.labels))])
        self._directions = {
            self._keys.index(key): self._directions_of(vectors)
            for key, (vectors, _) in probes.items()
            if not self._only_renames(key, taxonomy.categories[key])
        }

    @property
    def need_meaning(self) -> bool:
        """Whether the taxonomy says something that only an embedding can be compared with."""
        return bool(self._directions)

    def choose(self, by_label: Vectors, vector: Vectors | None) -> Choice:
        inherited = np.bincount(self._heirs, by_label, len(self._keys))
        chances, learnt = inherited, None
        if self._directions and vector is not None:
            matches = {
                place: _match(directions, vector - self._model.centre) for place, directions in self._directions.items()
            }
            learnt = max(matches, key=matches.__getitem__)
            taken = (
                by_label * self._may_be_event / (1 + np.exp(-MATCH_STEEPNESS * (matches[learnt] - MATCH_DEVIATIONS)))
            )
            chances = np.bincount(self._heirs, by_label - taken, len(self._keys))
            chances[learnt] += taken.sum()
        best = int(chances[:-1].argmax()) if chances[:-1].max() > CAUTION * chances[-1] else len(chances) - 1
        if best == learnt and inherited[best] < chances[best] / 2:
            return Choice(self._keys[best], float(chances[best]), "", "")
        built_in, kind = self._model.labels[int((by_label * (self._heirs == best)).argmax())]
        return Choice(self._keys[best], float(chances[best]), built_in, kind)

    def subtype(self, choice: Choice, vector: Vectors | None) -> str:
        """The built-in subtype where the category keeps it, else the nearest of the user's own."""
        subtypes = self._taxonomy.categories[choice.category].subtypes
        if kept := next((name for name in subtypes if fold(name) == fold(choice.kind)), ""):
            return kept
        known = {fold(kind) for category, kind in self._model.labels if category == choice.built_in}
        own = [name for name in subtypes if fold(name) not in known]
        if not own or vector is None:
            return ""
        return own[int((self._embed([name.replace("_", " ") for name in own]) @ vector).argmax())]

    def _probes(self, texts: list[str]) -> tuple[Vectors, Vectors]:
        """The embeddings of a category's own words, and the labels that the model gives them on average."""
        lines = [Line.of(_as_headline(text)) for text in texts]
        vectors = self._embed([line.for_embedding for line in lines])
        logits = np.array(
            [self._model.read(self._model.weigh_words(line), vectors[n]).labels for n, line in enumerate(lines)]
        )
        return vectors, softmax(logits).mean(axis=0)

    def _heir(self, place: int, votes: dict[str, Vectors]) -> str:
        category, kind = self._model.labels[place]
        if category == NONE:
            return NONE
        if same := self._taxonomy.category_named(category):
            return same
        original = default_taxonomy().categories[category]
        family = np.array([label[0] == category for label in self._model.labels])
        claims = {}
        for key, vote in votes.items():
            new = self._taxonomy.categories[key]
            if new.definition == original.definition or kind in new.subtypes:
                claims[key] = 2.0
            elif vote[family].sum() >= HEIR_SHARE:
                claims[key] = float(vote[place])
        return max(claims, key=claims.__getitem__, default=NONE)

    def _only_renames(self, key: str, category: Category) -> bool:
        return any(not _own_words(key, category, other) for other in default_taxonomy().categories.values())

    def _directions_of(self, vectors: Vectors) -> Vectors:
        """Rows that measure in standard deviations of ordinary headlines: the mean's first, then each example's."""
        white = (vectors - self._model.centre) @ self._model.whitening
        white /= np.linalg.norm(white, axis=1, keepdims=True)
        mean = white.mean(axis=0)
        return np.asarray(np.vstack([mean / np.linalg.norm(mean), white]) @ self._model.whitening.T)


def _match(directions: Vectors, centred: Vectors) -> float:
    deviations = directions @ centred
    return float(max(deviations[0], deviations[1:].max() - SINGLE_EXAMPLE_HANDICAP))


def _own_words(key: str, category: Category, original: Category | None) -> list[str]:
    """What the user wrote that the built-in category does not say."""
    texts = [category.definition, *category.examples, *(name.replace("_", " ") for name in category.subtypes)]
    if original is None:
        return [key.replace("_", " "), *texts]
    known = {original.definition, *original.examples, *(name.replace("_", " ") for name in original.subtypes)}
    return [text for text in texts if text not in known]


def _as_headline(text: str) -> str:
    for name in ("The company", "the company", "Acme"):
        text = text.replace(name, SUBJECT)
    return text if SUBJECT in text or text.count(" ") > 3 else f"{SUBJECT} announces {text}"
