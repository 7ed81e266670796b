"""The last layer: reports that tell one event in other words, and the comment that follows them."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.embedding import DIMENSIONS, Embed, Vectors
from dof_core.stories.copies import StoryItem
from dof_core.stories.groups import Groups, likely_pairs
from dof_core.stories.pairs import SAME_DAY, Pairs, Wording, chance_by_wording, chances, with_meaning, wording_features

HOPELESS = 0.08
"""A document whose wording gives it no better chance with any other is not worth the embedding model's time."""
RESULTS = 0.8
SAME_DAY_POWER, OTHER_DAY_POWER = 0.58, 1.6
"""A wrong merge across days can bury new news under old, so it needs a better chance than one within a day."""
LEAST_SAY = 0.3
SURE = 0.85
"""Asked of two headlines alone, where a wrong yes would leave a story unread."""
FEW = 200
NEXT_IN_TIME = 12


def join_by_meaning(items: Sequence[StoryItem], groups: Groups, embed: Embed, settings: MergeSettings) -> None:
    """`items` are in order of date. Each group of copies speaks through one of them."""
    speakers = [
        max(group.members, key=lambda member: (items[member].document.official, bool(items[member].lead), -member))
        for group in groups.by_root.values()
    ]
    speakers = sorted(speaker for speaker in speakers if items[speaker].statement)
    if len(speakers) < 2:
        return
    spoken = [items[speaker] for speaker in speakers]
    wordings = [Wording.of(item) for item in spoken]
    pairs = _pairs_to_compare(spoken)
    features = wording_features(spoken, wordings, pairs)
    found = chances("wording", features)
    hopeful = pairs[found >= HOPELESS].tolist()
    embedded = sorted({place for a, b in hopeful if groups.may_join(speakers[a], speakers[b]) for place in (a, b)})
    if not embedded:
        return
    vectors = np.zeros((len(spoken), DIMENSIONS), np.float32)
    vectors[embedded] = embed([spoken[place].statement for place in embedded])
    is_known = np.isin(pairs, embedded).all(axis=1)
    found[is_known] = chances("meaning", with_meaning(features[is_known], vectors, pairs[is_known]))
    found **= np.where(features[:, SAME_DAY] > 0, SAME_DAY_POWER, OTHER_DAY_POWER)
    _link(items, groups, np.array(speakers)[pairs], found, settings.meaning_similarity)


def _link(items: Sequence[StoryItem], groups: Groups, pairs: Pairs, found: Vectors, threshold: float) -> None:
    """Average linkage, closest first: a story is joined by what resembles it as a whole, so it cannot drift.

    A report has more say in the average than a comment has.
    """
    say = [max(item.kind.report, LEAST_SAY) for item in items]
    members = {groups.root(speaker): [speaker] for speaker in np.unique(pairs).tolist()}
    links: defaultdict[int, dict[int, tuple[float, float]]] = defaultdict(dict)
    waiting = []
    for (one, other), chance in zip(pairs.tolist(), found.tolist(), strict=True):
        weight, one, other = say[one] * say[other], groups.root(one), groups.root(other)
        links[one][other] = links[other][one] = (chance * weight, weight)
        if chance >= threshold:
            waiting.append((-chance, one, other, links[one][other]))
    heapq.heapify(waiting)
    while waiting:
        _, one, other, link = heapq.heappop(waiting)
        if links[one].get(other) != link:
            continue
        if _is_preview([items[m] for m in members[one]], [items[m] for m in members[other]]):
            continue
        if not groups.join_if_allowed(one, other):
            continue
        kept, gone = (one, other) if groups.root(one) == one else (other, one)
        members[kept] += members.pop(gone)
        del links[kept][gone], links[gone][kept]
        for third, (total, weight) in links.pop(gone).items():
            del links[third][gone]
            our_total, our_weight = links[kept].get(third, (0.0, 0.0))
            link = links[kept][third] = links[third][kept] = (total + our_total, weight + our_weight)
            if link[0] >= threshold * link[1]:
                heapq.heappush(waiting, (-link[0] / link[1], min(kept, third), max(kept, third), link))


def tell_one_event(one: StoryItem, other: StoryItem, settings: MergeSettings) -> bool:
    """Whether merging would surely join two headlines. It needs no embedding, so it suits choosing what to fetch."""
    is_copy = one.title_key == other.title_key
    if not (is_copy or one.title_stems & other.title_stems) or not Groups((one, other), settings).may_join(0, 1):
        return False
    return is_copy or chance_by_wording(one, other) >= max(SURE, settings.meaning_similarity)


def join_results(items: Sequence[StoryItem], groups: Groups, settings: MergeSettings) -> None:
    """A company has one set of results at a time, whichever figure each report leads with."""
    told = []
    for group in groups.by_root.values():
        kinds = [items[member].kind for member in group.members]
        share = np.average([kind.categories[0] for kind in kinds], weights=[kind.report + 1e-6 for kind in kinds])
        if (
            group.days
            and share >= RESULTS
            and any(kind.is_report for kind in kinds)
            and {"notice", "quarter"} & group.facts.keys()
        ):
            told.append((group.days, min(group.members)))
    for (_, one), (_, other) in pairwise(sorted(told)):
        if not _is_preview(*([items[m] for m in groups.by_root[groups.root(at)].members] for at in (one, other))):
            groups.join_if_allowed(one, other, max_days=settings.max_days_apart)


def _is_preview(ours: Sequence[StoryItem], theirs: Sequence[StoryItem]) -> bool:
    """Whether joining would put comment before an event's first report, and so give the event an earlier day."""
    dated = [(day, item.kind) for item in (*ours, *theirs) if (day := item.document.published)]
    if not any(kind.is_report for _, kind in dated):
        return False
    return min(day for day, _ in dated) < min(day for day, kind in dated if not kind.is_comment)


def _pairs_to_compare(items: Sequence[StoryItem]) -> Pairs:
    """All of them or, for a crowded subject, those that share rare words or follow each other with one kind of news."""
    if len(items) <= FEW:
        return np.column_stack(np.triu_indices(len(items), 1))
    by_word = likely_pairs((sorted(item.title_stems) for item in items), keys=4, compared=6)
    by_kind = likely_pairs(([item.kind.category] for item in items), compared=NEXT_IN_TIME)
    return np.array(sorted({*by_word, *by_kind}), np.intp)
