"""The last layer: reports that say the same thing in other words."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dof_core.embedding import Embed, Vectors
from dof_core.names.lexicon import is_everyday
from dof_core.stories.copies import Digest
from dof_core.stories.groups import Groups

WORDING_SHARE = 0.25
"""How much of the similarity comes from shared words. The model knows little of new names and figures."""
COST_PER_DAY = 0.03
MAX_COST = 0.15
LEAD_WORDS = 50
LEAD_WEIGHT = 0.4
WORDING_DIMENSIONS = 1_024
NEIGHBOURS = 12
BLOCK = 600
SPLITTINGS = 4


def join_by_meaning(digests: Sequence[Digest], groups: Groups, embed: Embed, threshold: float) -> None:
    """Average linkage, closest first: a story is joined by what resembles it as a whole, so it cannot drift."""
    speakers = [
        max(group.members, key=lambda member: (digests[member].document.official, bool(digests[member].lead), -member))
        for group in groups.by_root.values()
    ]
    speakers = sorted(speaker for speaker in speakers if _statement(digests[speaker]))
    if len(speakers) < 2:
        return
    vectors = _vectors([digests[speaker] for speaker in speakers], embed)
    totals = {groups.root(speaker): (vector, 1) for speaker, vector in zip(speakers, vectors, strict=True)}
    waiting = [
        (-score, speakers[one], speakers[other]) for (one, other), score in _close_pairs(vectors, threshold).items()
    ]
    heapq.heapify(waiting)
    while waiting:
        claimed, one, other = heapq.heappop(waiting)
        if not groups.are_apart(one, other):
            continue
        ours, theirs = groups.root(one), groups.root(other)
        (our_sum, our_count), (their_sum, their_count) = totals[ours], totals[theirs]
        days = groups.by_root[ours].days_from(groups.by_root[theirs])
        score = float(our_sum @ their_sum) / (our_count * their_count) - min(days * COST_PER_DAY, MAX_COST)
        if score < threshold:
            continue
        if score < -claimed - 0.01:
            heapq.heappush(waiting, (-score, one, other))
        elif groups.join_if_allowed(one, other):
            del totals[ours], totals[theirs]
            totals[groups.root(one)] = (our_sum + their_sum, our_count + their_count)


def _statement(digest: Digest) -> str:
    """The title, or the first sentence where the title says next to nothing."""
    if len(digest.title_stems) < 2 and digest.lead:
        return digest.lead
    return digest.gist if digest.title_stems else ""


def _vectors(digests: Sequence[Digest], embed: Embed) -> Vectors:
    bags = []
    for digest in digests:
        lead_stems = digest.stems(digest.text_key.split(maxsplit=LEAD_WORDS)[:LEAD_WORDS])
        bags.append(dict.fromkeys(lead_stems, LEAD_WEIGHT) | dict.fromkeys(digest.title_stems, 1.0))
    counts = Counter(word for bag in bags for word in bag)
    wording = np.zeros((len(digests), WORDING_DIMENSIONS), np.float32)
    for row, bag in zip(wording, bags, strict=True):
        for word in sorted(bag):
            code = crc32(word.encode())
            rarity = math.log((len(bags) + 20) / counts[word]) * (0.7 if is_everyday(word) else 1)
            row[code % WORDING_DIMENSIONS] += bag[word] * rarity * (1 if code >> 31 else -1)
    wording /= np.maximum(np.linalg.norm(wording, axis=1, keepdims=True), 1e-9)
    meaning = embed([_statement(digest) for digest in digests])
    return np.hstack([meaning * math.sqrt(1 - WORDING_SHARE), wording * math.sqrt(WORDING_SHARE)], dtype=np.float32)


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
