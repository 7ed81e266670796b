"""Carries the model's built-in labels over to a user's own taxonomy.

A category inherits the subtypes of the built-in one that it renames. What its definition and examples add to those is
learnt on the spot, as a direction among the embeddings.
"""

from functools import cache

import numpy as np

from dof_core.inputs.taxonomy import Category, Taxonomy, default_taxonomy
from dof_core.model.embedding import Embed, Vectors
from dof_core.model.subjects import Subject
from dof_core.model.text import fold
from dof_core.signals.embedded.labels import CATEGORY_OF, NOISE, SUBTYPES
from dof_core.signals.embedded.passages import passages_of
from dof_core.signals.embedded.reading import Encode, Reading, read
from dof_core.signals.embedded.weights import MEANING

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
    "essay",
}
_MAY_BE_EVENT = np.array([kind not in _NEVER_EVENTS for kind in NOISE], np.float32)
_ACME = Subject(name="Acme")


class Categories:
    def __init__(self, taxonomy: Taxonomy, encode: Encode, embed: Embed) -> None:
        self._taxonomy, self._encode, self._embed = taxonomy, encode, embed
        self.keys = list(taxonomy.categories)
        built_in = {fold(key): category for key, category in default_taxonomy().categories.items()}
        own = {key: _own_words(key, category, built_in.get(fold(key))) for key, category in taxonomy.categories.items()}
        probes = {key: self._probes(texts) for key, texts in own.items() if texts}
        votes = {key: found[1] for key, found in probes.items() if fold(key) not in built_in}
        self._heirs = {subtype: self._heir(subtype, votes) for subtype in SUBTYPES}
        self._inherits = np.array([[self._heirs[subtype] == key for subtype in SUBTYPES] for key in self.keys], float)
        self._directions = {
            self.keys.index(key): _directions_of(vectors)
            for key, (vectors, _) in probes.items()
            if all(_own_words(key, taxonomy.categories[key], other) for other in built_in.values())
        }

    def chances(self, reading: Reading) -> tuple[Vectors, Vectors]:
        """For each category, the chance that the document reports an event of it, and that it mentions one."""
        none, mention, report = reading.chances["telling"]
        inherited = self._inherits @ reading.chances["subtype"]
        if not self._directions:
            return report * inherited, mention * inherited
        centred = self._vector(reading) - _meaning()["centre"]
        match, learnt = max((_match(directions, centred), place) for place, directions in self._directions.items())
        taken = 1 / (1 + np.exp(-MATCH_STEEPNESS * (match - MATCH_DEVIATIONS)))
        reports = report * inherited * (1 - taken)
        reports[learnt] += taken * (report + mention + none * (_MAY_BE_EVENT @ reading.chances["noise"]))
        return reports, mention * inherited * (1 - taken)

    def inherited_by(self, key: str) -> list[str]:
        """The built-in subtypes that a category stands for."""
        return [subtype for subtype, heir in self._heirs.items() if heir == key]

    def subtype(self, key: str, built_in: str, reading: Reading) -> str:
        """The built-in subtype where the category keeps it, else the nearest of the user's own."""
        subtypes = self._taxonomy.categories[key].subtypes
        if kept := next((name for name in subtypes if fold(name) == fold(built_in)), ""):
            return kept
        if not (own := [name for name in subtypes if fold(name) not in map(fold, self.inherited_by(key))]):
            return ""
        return own[int((self._embed([name.replace("_", " ") for name in own]) @ self._vector(reading)).argmax())]

    def _vector(self, reading: Reading) -> Vectors:
        return np.asarray(self._embed([reading.passages.title.unnamed])[0])

    def _probes(self, texts: list[str]) -> tuple[Vectors, Vectors]:
        """The embeddings of a category's own words, and the subtypes that the model gives them on average."""
        readings = [read(passages_of(_ACME, _as_headline(text)), self._encode) for text in texts]
        votes = [reading.chances["subtype"] * (1 - reading.chance("telling", "none")) for reading in readings]
        return np.array([self._vector(reading) for reading in readings]), np.mean(votes, axis=0)

    def _heir(self, subtype: str, votes: dict[str, Vectors]) -> str:
        category = CATEGORY_OF[subtype]
        if same := self._taxonomy.category_named(category):
            return same
        original = default_taxonomy().categories[category]
        family = np.array([other == category for other in CATEGORY_OF.values()])
        claims = {}
        for key, vote in votes.items():
            new = self._taxonomy.categories[key]
            if new.definition == original.definition or subtype in new.subtypes:
                claims[key] = 2.0
            elif vote[family].sum() >= HEIR_SHARE:
                claims[key] = float(vote[SUBTYPES.index(subtype)])
        return max(claims, key=claims.__getitem__, default="")


def _directions_of(vectors: Vectors) -> Vectors:
    """Rows that measure in standard deviations of ordinary headlines: the mean's first, then each example's."""
    whitening = _meaning()["whitening"]
    white = (vectors - _meaning()["centre"]) @ whitening
    white /= np.linalg.norm(white, axis=1, keepdims=True)
    mean = white.mean(axis=0)
    return np.asarray(np.vstack([mean / np.linalg.norm(mean), white]) @ whitening.T)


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
    text = text.replace("The company", _ACME.name).replace("the company", _ACME.name)
    return text if _ACME.name in text or text.count(" ") > 3 else f"{_ACME.name} announces {text}"


@cache
def _meaning() -> dict[str, Vectors]:
    """The mean of ordinary headlines' embeddings, and the matrix that gives them unit spread."""
    with np.load(MEANING) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}
