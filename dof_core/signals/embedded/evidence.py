"""One event from all its copies: what they agree on, and the chance that it is real and new."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from dof_core.model.embedding import Vectors
from dof_core.signals.embedded.labels import HEADS
from dof_core.signals.embedded.lines import has_ticker
from dof_core.signals.embedded.reading import Reading
from dof_core.signals.embedded.weights import EVIDENCE
from dof_core.signals.verdict import SourceDocument

USUAL_STRENGTH = 3
MAJOR_OUTLET = 2
"""The lowest tier that counts as one."""

_SEEKS_BIDS = re.compile(r"(?<!reportedly )\b(?:seeks|invites) (?:bids|proposals)\b(?!.*\bsources?\b)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Witness:
    source: SourceDocument
    reading: Reading
    reports: Vectors
    """For each category of the taxonomy, the chance that the copy reports an event of it."""
    mentions: Vectors


@dataclass(frozen=True)
class Testimony:
    witnesses: Sequence[Witness]

    @cached_property
    def category(self) -> int:
        """Its place in the taxonomy. Sure copies outvote vague ones."""
        return int(np.sum([w.reports**2 + 0.1 * w.mentions**2 for w in self.witnesses], axis=0).argmax())

    @cached_property
    def reports(self) -> Vectors:
        return np.array([witness.reports[self.category] for witness in self.witnesses])

    @cached_property
    def mentions(self) -> Vectors:
        return np.array([witness.mentions[self.category] for witness in self.witnesses])

    def chances(self, head: str, among: Sequence[str] = (), weights: Vectors | None = None) -> dict[str, float]:
        """The copies' vote, each weighed by how surely it tells the event."""
        weights = self._say if weights is None else weights
        votes = (weights @ [witness.reading.chances[head] for witness in self.witnesses]).tolist()
        kept = {name: vote + 1e-9 for name, vote in zip(HEADS[head], votes, strict=True) if not among or name in among}
        total = sum(kept.values())
        return {name: vote / total for name, vote in kept.items()}

    @cached_property
    def _say(self) -> Vectors:
        say = self.reports**2 + 1e-6 * (1 + self.mentions)
        return np.asarray(say / say.sum())

    @cached_property
    def timings(self) -> dict[str, float]:
        chances = self.chances("timing")
        if self._has(official=True) or self._is_open_tender():  # A company does not report rumours of itself.
            return {"announced": chances["announced"] + chances["rumour"], "rumour": 0.0, "recap": chances["recap"]}
        return chances

    @property
    def features(self) -> dict[str, float]:
        by_origin: dict[str, float] = {}
        for witness, chance in zip(self.witnesses, self.reports, strict=True):
            by_origin[witness.source.origin] = max(by_origin.get(witness.source.origin, 0), chance)
        subtypes = self.chances("subtype")
        return {
            "best copy": _logit(self.reports.max()),
            "all copies": _logit((self.reports + self.mentions).mean()),
            "reports": math.log1p(self.reports.sum()),
            "origins": math.log1p(sum(by_origin.values())),
            "mentions": math.log1p(self.mentions.sum()),
            "one category": _logit(self.reports.sum() / (sum(w.reports.sum() for w in self.witnesses) + 1e-9)),
            "announced": _logit(self.timings["announced"]),
            "official": self._has(official=True),
            "major outlet": self._has(official=False),
            # Investor sites, which write tickers, retell news days or weeks later.
            "ticker": float(np.average([has_ticker(w.source.title) for w in self.witnesses], 0, self.reports + 1e-9)),
            "results": subtypes["results"],
        }

    def strength_features(self, level: int) -> dict[str, float]:
        """A strong event is seldom told only once, and seldom without its sum."""
        sums = (phrase.chance for witness in self.witnesses for phrase in witness.reading.phrases("sum"))
        is_strong, coverage = level > USUAL_STRENGTH, math.log(max((self.reports + self.mentions).sum(), 1))
        return {
            "vote": _logit(sum(list(self.chances("strength").values())[level - 1 :])),
            "coverage": coverage,
            "strong": is_strong,
            "strong, coverage": is_strong * coverage,
            "strong, sum": is_strong * max(sums, default=0),
            "strong, major outlet": is_strong * self._has(official=False),
        }

    @cached_property
    def confidence(self) -> float:
        return _chance("confidence", self.features)

    def at_least(self, level: int) -> float:
        """The chance that the event, if it is real, is this strong."""
        return _chance("strength", self.strength_features(level)) if level > 1 else 1.0

    def _is_open_tender(self) -> bool:
        """Seeking bids for a business is the rumour of a sale, but seeking them for work is the event itself."""
        title = self.witnesses[int(self.reports.argmax())].source.title
        return bool(_SEEKS_BIDS.search(title)) and self.chances("subtype")["tender"] > 0.5

    def _has(self, *, official: bool) -> bool:
        sources = (witness.source for witness, chance in zip(self.witnesses, self.reports, strict=True) if chance > 0.3)
        return any(source.official if official else source.tier <= MAJOR_OUTLET for source in sources)


def likeliest(chances: dict[str, float]) -> tuple[str, float]:
    return max(chances.items(), key=lambda item: item[1])


def _logit(chance: float) -> float:
    chance = min(max(float(chance), 0.002), 0.998)
    return math.log(chance / (1 - chance))


def _chance(model: str, features: dict[str, float]) -> float:
    weights = _weights()[model]
    return 1 / (1 + math.exp(-weights["bias"] - sum(weights[name] * value for name, value in features.items())))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(EVIDENCE.read_bytes()))
