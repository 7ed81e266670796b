"""A trigger's topic: the words that narrow its kind of event, as "privacy" does in "Acme is sued over privacy"."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from dof_core.model.embedding import Embed, Vectors
from dof_core.names.lexicon import is_inflected_verb, is_verb
from dof_core.names.vocabulary import AUXILIARIES, SMALL_WORDS
from dof_core.names.words import key_of
from dof_core.signals.masked_titles import STAND_IN

_SAY_NOTHING = SMALL_WORDS | AUXILIARIES | {STAND_IN.lower(), "its", "up", "down", "off", "out"}
_FIT_ANY_EVENT = {
    "new", "big", "large", "major", "first", "hundreds", "thousands", "millions", "billions", "money", "cost",
    "costs", "company", "companies", "firm", "business", "businesses", "unit", "division", "rival", "competitor",
    "plan", "plans", "programme", "deal", "agreement", "offer", "product", "products", "service", "services",
    "operations", "chief", "executive",
}  # fmt: skip
_SAME_WORD_FROM = 0.7
_UNRELATED_TO_SAME = (0.3, 0.8)


def topic_of(trigger: str, plain_headlines: Sequence[str], embed: Embed) -> list[str]:
    """Without its verb, and without what the plain headlines of its kind say too."""
    pairs = pairwise(key_of(trigger).split())
    verbs = [word for before, word in pairs if is_inflected_verb(word) or (before == "to" and is_verb(word))]
    words = [word for word in words_of(trigger) if word not in _FIT_ANY_EVENT and word not in verbs[:1]]
    nearness = (embed(words) @ embed(words_of(*plain_headlines)).T).max(axis=1)
    return [word for word, near in zip(words, nearness, strict=True) if near < _SAME_WORD_FROM]


def topic_told(topic: Vectors, story: Vectors) -> float:
    """From 0 to 1: how near the story's words come to each of the topic's. All of no topic is told."""
    if not len(topic):
        return 1.0
    return float(np.interp((story @ topic.T).max(axis=0, initial=0), _UNRELATED_TO_SAME, (0, 1)).mean())


def words_of(*texts: str) -> list[str]:
    words = dict.fromkeys(key_of(" ".join(texts)).split())
    return [word for word in words if word.isalpha() and len(word) > 1 and word not in _SAY_NOTHING]
