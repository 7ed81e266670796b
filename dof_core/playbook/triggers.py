"""Which trigger a signal means: by the words of its headline, and by the kind of event that each tells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dof_core.model.embedding import Embed, Vectors
from dof_core.model.rows import JudgedEvent
from dof_core.signals.masked_titles import STAND_IN


@dataclass(frozen=True, slots=True)
class EventKind:
    category: str
    subtype: str
    role: str

    @classmethod
    def of(cls, event: JudgedEvent) -> "EventKind":
        return cls(event.category, event.subtype, event.role)


KindsOf = Callable[[Sequence[str]], list[EventKind]]
"""The embedded judge's reading of headlines about the stand-in company."""

# The likeness of words that a match needs, the less the more that the two events have in common.
SAME_SUBTYPE = 0.2
SAME_CATEGORY = 0.35
OTHER_CATEGORY = 0.5


class TriggerMatcher:
    def __init__(self, triggers: Sequence[str], embed: Embed, kinds_of: KindsOf) -> None:
        self._embed = embed
        self._kinds = kinds_of(triggers)
        self._name = embed([STAND_IN])[0]
        self._vectors = self._meanings(triggers)

    def margins(self, titles: Sequence[str], kinds: Sequence[EventKind]) -> NDArray[np.float64]:
        """For each masked headline and each trigger, how far it is above the bar of a match."""
        bars = {kind: [_bar(kind, trigger) for trigger in self._kinds] for kind in set(kinds)}
        likeness = self._meanings(titles) @ self._vectors.T
        return np.asarray(likeness - np.array([bars[kind] for kind in kinds]).reshape(likeness.shape))

    def _meanings(self, texts: Sequence[str]) -> Vectors:
        """Without the share of the stand-in's name, which every text has."""
        vectors = self._embed(texts)
        vectors = vectors - np.outer(vectors @ self._name, self._name)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6), np.float32)


def _bar(event: EventKind, trigger: EventKind) -> float:
    if event.category != trigger.category:
        return OTHER_CATEGORY
    return SAME_SUBTYPE if (event.subtype, event.role) == (trigger.subtype, trigger.role) else SAME_CATEGORY
