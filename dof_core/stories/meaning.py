"""The last layer: reports that say the same thing in other words."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dof_core.language.cues import find_cues
from dof_core.language.tokens import words_of
from dof_core.model.embedding import Embed, Vectors
from dof_core.names.lexicon import is_everyday
from dof_core.stories.copies import Digest
from dof_core.stories.groups import Groups
from dof_core.stories.vetoes import Facts, amount_words, topics_of

WORDING_SHARE = 0.3
"""How much of the similarity comes from shared words. The model knows little of new names and figures."""
COST_PER_DAY = 0.07
COSTED_DAYS = 2
COST_OF_TWO_EVENTS = 0.07
COST_OF_TWO_KINDS = 0.16
GAIN_OF_ONE_TOPIC = 0.14
LEAD_WORDS = 50
LEAD_WEIGHT = 0.4
FACT_WEIGHT = 1.3
WORDING_DIMENSIONS = 1_024
HOPE_WITHOUT_WORDS = 0.3
"""The best similarity to be expected of two reports that share no word; shared words and a shared category add."""
HOPE_PER_OVERLAP = 1.0
HOPE_OF_ONE_KIND = 0.15
HOPES = 40
NEIGHBOURS = 12
BLOCK = 600
SPLITTINGS = 4
_TOLERANCE = 0.005
_NOT_CATEGORIES = {"noise", "timing", "role", "style"}


class _Report(NamedTuple):
    day: date | None
    categories: frozenset[str]
    """Those of which the headline announces an event. Commentary has none."""
    topics: frozenset[str]
    """Happenings of which a company has one at a time, such as a quarter's results or a change of CFO."""

    def cost(self, other: "_Report") -> float:
        days = abs((self.day - other.day).days) if self.day and other.day else 1
        cost = min(days, COSTED_DAYS) * COST_PER_DAY
        if self.topics & other.topics and self.categories & other.categories:
            cost -= GAIN_OF_ONE_TOPIC
        elif self.categories and other.categories:
            # Only here can a wrong merge hide a signal, so two announcements must be closer than other reports.
            cost += COST_OF_TWO_KINDS if self.categories.isdisjoint(other.categories) else COST_OF_TWO_EVENTS
        return cost


@dataclass(frozen=True, slots=True, eq=False)
class _Tally:
    total: Vectors
    reports: Counter[_Report]

    def similarity(self, other: "_Tally") -> float:
        """The mean over all pairs of their reports."""
        cost = sum(
            ours * theirs * report.cost(other_report)
            for report, ours in self.reports.items()
            for other_report, theirs in other.reports.items()
        )
        return (float(self.total @ other.total) - cost) / (self.reports.total() * other.reports.total())


def join_by_meaning(digests: Sequence[Digest], groups: Groups, embed: Embed, threshold: float) -> None:
    """Average linkage, closest first: a story is joined by what resembles it as a whole, so it cannot drift."""
    speakers = [
        max(group.members, key=lambda member: (digests[member].document.official, bool(digests[member].lead), -member))
        for group in groups.by_root.values()
    ]
    speakers = sorted(speaker for speaker in speakers if _statement(digests[speaker]))
    facts = {speaker: groups.by_root[groups.root(speaker)].facts for speaker in speakers}
    wording = _wording([_bag(digests[speaker], facts[speaker]) for speaker in speakers])
    reports = {speaker: _report(digests[speaker], facts[speaker]) for speaker in speakers}
    if len(speakers) <= BLOCK:
        hopeful = _hopeful(speakers, wording, reports, groups, threshold)
        speakers, wording = [speakers[place] for place in hopeful], wording[hopeful]
    if not speakers:
        return
    meaning = embed([_statement(digests[speaker]) for speaker in speakers])
    vectors = np.hstack([meaning * math.sqrt(1 - WORDING_SHARE), wording * math.sqrt(WORDING_SHARE)], dtype=np.float32)
    tallies = {
        groups.root(speaker): _Tally(vector, Counter([reports[speaker]]))
        for speaker, vector in zip(speakers, vectors, strict=True)
    }
    close = _close_pairs(vectors, threshold - GAIN_OF_ONE_TOPIC)
    waiting = [(-score - GAIN_OF_ONE_TOPIC, speakers[one], speakers[other]) for (one, other), score in close.items()]
    heapq.heapify(waiting)
    refused: set[tuple[_Tally, _Tally]] = set()
    while waiting:
        claimed, one, other = heapq.heappop(waiting)
        roots = groups.root(one), groups.root(other)
        ours, theirs = tallies[min(roots)], tallies[max(roots)]
        if ours is theirs or (ours, theirs) in refused:
            continue
        score = ours.similarity(theirs)
        if threshold <= score < -claimed - _TOLERANCE:
            heapq.heappush(waiting, (-score, one, other))
        elif score >= threshold and groups.join_if_allowed(one, other):
            del tallies[roots[0]], tallies[roots[1]]
            tallies[groups.root(one)] = _Tally(ours.total + theirs.total, ours.reports + theirs.reports)
        else:
            refused.add((ours, theirs))


def _report(digest: Digest, facts: Facts) -> _Report:
    groups = frozenset(cue.group for cue in find_cues(words_of(digest.title)))
    return _Report(digest.document.published, groups - _NOT_CATEGORIES, topics_of(facts))


def _statement(digest: Digest) -> str:
    """The title, or the first sentence where the title says next to nothing."""
    if len(digest.title_stems) < 2 and digest.lead:
        return digest.lead
    return digest.gist if digest.title_stems else ""


def _hopeful(
    speakers: Sequence[int], wording: Vectors, reports: dict[int, _Report], groups: Groups, threshold: float
) -> list[int]:
    """The places of the reports that could merge with another. Only those are worth the model's time."""
    hopeful: set[int] = set()
    overlaps = wording @ wording.T
    for place, row in enumerate(overlaps):
        for other in [] if place in hopeful else np.argsort(-row, kind="stable").tolist()[:HOPES]:
            ours, theirs = reports[speakers[place]], reports[speakers[other]]
            hope = HOPE_WITHOUT_WORDS + HOPE_PER_OVERLAP * float(row[other])
            if ours.categories & theirs.categories:
                hope += HOPE_OF_ONE_KIND
            if hope - ours.cost(theirs) >= threshold and groups.may_join(speakers[place], speakers[other]):
                hopeful |= {place, other}
                break
    return sorted(hopeful)


def _bag(digest: Digest, facts: Facts) -> dict[str, float]:
    lead_stems = digest.stems(digest.text_key.split(maxsplit=LEAD_WORDS)[:LEAD_WORDS])
    bag = dict.fromkeys(lead_stems, LEAD_WEIGHT) | dict.fromkeys(digest.title_stems, 1.0)
    return bag | dict.fromkeys((*topics_of(facts), *amount_words(facts)), FACT_WEIGHT)


def _wording(bags: Sequence[dict[str, float]]) -> Vectors:
    counts = Counter(word for bag in bags for word in bag)
    wording = np.zeros((len(bags), WORDING_DIMENSIONS), np.float32)
    for row, bag in zip(wording, bags, strict=True):
        for word in sorted(bag):
            code = crc32(word.encode())
            rarity = math.log((len(bags) + 20) / counts[word]) * (0.7 if is_everyday(word) else 1)
            row[code % WORDING_DIMENSIONS] += bag[word] * rarity * (1 if code >> 31 else -1)
    wording /= np.maximum(np.linalg.norm(wording, axis=1, keepdims=True), 1e-9)
    return wording


def _close_pairs(vectors: Vectors, threshold: float) -> dict[tuple[int, int], float]:
    pairs = {}
    everything = np.arange(len(vectors))
    for seed in range(SPLITTINGS if len(vectors) > BLOCK else 1):
        for block in _blocks(vectors, everything, np.random.default_rng(seed)):
            scores = vectors[block] @ vectors[block].T
            np.fill_diagonal(scores, -1)
            nearest = np.argsort(-scores, axis=1, kind="stable")[:, :NEIGHBOURS]
            rows, ranks = np.nonzero(np.take_along_axis(scores, nearest, axis=1) >= threshold)
            columns = nearest[rows, ranks]
            for one, other, score in zip(
                block[rows].tolist(), block[columns].tolist(), scores[rows, columns].tolist(), strict=True
            ):
                pairs[min(one, other), max(one, other)] = score
    return pairs


def _blocks(vectors: Vectors, rows: NDArray[np.intp], random: np.random.Generator) -> Iterator[NDArray[np.intp]]:
    """Halve a large set along the line between two of its members, so that near ones mostly stay together."""
    if len(rows) <= BLOCK:
        yield rows
        return
    one, other = random.choice(rows, 2, replace=False)
    ordered = rows[np.argsort(vectors[rows] @ (vectors[one] - vectors[other]), kind="stable")]
    for half in np.array_split(ordered, 2):
        yield from _blocks(vectors, half, random)
