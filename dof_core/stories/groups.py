"""Union-find in which a veto between any two documents keeps their whole stories apart."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.stories.copies import StoryItem, share_their_figures, text_overlap
from dof_core.stories.vetoes import Facts, parties_of, share_a_sum, vetoed

_RECURRING = re.compile(r"\b(?:contracts?|orders?|award(?:s|ed)?|dividend|buy ?backs?|repurchases?|recalls?)\b")
ECHO_DAYS = 21
"""How long a name or a quarter in common is enough to let two reports be compared."""


@dataclass(slots=True)
class CopyGroup:
    members: list[int]
    facts: Facts
    names: set[str]
    recurs: bool
    """News that comes again with the same party, such as an order."""
    is_announced: bool
    """The subject's own release is among them."""
    days: tuple[int, int] | None
    """The first and last day, as ordinals."""
    pages: dict[tuple[str, str], StoryItem]
    """By host, the subject's own release; by host and title, any other page."""

    def days_from(self, other: "CopyGroup") -> int:
        if self.days is None or other.days is None:
            return 0
        return max(self.days[0] - other.days[1], other.days[0] - self.days[1], 0)


class Groups:
    def __init__(self, items: Sequence[StoryItem], settings: MergeSettings) -> None:
        self._settings = settings
        self._roots = list(range(len(items)))
        self.by_root = {place: _group_of(place, item) for place, item in enumerate(items)}

    def root(self, member: int) -> int:
        return self._roots[member]

    def are_apart(self, one: int, other: int) -> bool:
        return self._roots[one] != self._roots[other]

    def join_if_allowed(self, one: int, other: int, *, max_days: int | None = None) -> bool:
        if is_allowed := self.may_join(one, other, max_days=max_days):
            self.join(one, other)
        return is_allowed

    def may_join(self, one: int, other: int, *, max_days: int | None = None) -> bool:
        """Whether nothing parts two documents' stories. `max_days` overrides the days allowed between them."""
        ours, theirs = sorted(
            (self.by_root[self.root(one)], self.by_root[self.root(other)]), key=lambda g: len(g.pages)
        )
        if ours is theirs or vetoed(ours.facts, theirs.facts):
            return False
        if max_days is None:
            max_days = self._days_allowed(ours, theirs)
        if ours.days_from(theirs) > max_days:
            return False
        return all(_is_same_page(page, theirs.pages.get(slot)) for slot, page in ours.pages.items())

    def _days_allowed(self, ours: CopyGroup, theirs: CopyGroup) -> int:
        """The more particular what they have in common, the longer a retelling may take."""
        settings, parties, other_parties = self._settings, parties_of(ours.facts), parties_of(theirs.facts)
        shares_a_party = bool(parties & (theirs.names | other_parties) or other_parties & ours.names)
        shares_a_sum = share_a_sum(ours.facts, theirs.facts)
        later = max(ours, theirs, key=lambda group: group.days or (0, 0))
        # A company does not announce again what is weeks old, so its new release is news.
        if (shares_a_sum or (shares_a_party and not (ours.recurs or theirs.recurs))) and not later.is_announced:
            return settings.max_days_late
        shares_a_quarter = "quarter" in ours.facts and "quarter" in theirs.facts
        if shares_a_sum or shares_a_party or shares_a_quarter or ours.names & theirs.names:
            return max(min(ECHO_DAYS, settings.max_days_late), settings.max_days_apart)
        return settings.max_days_apart

    def join(self, one: int, other: int) -> None:
        if not self.are_apart(one, other):
            return
        kept, gone = sorted((self.root(one), self.root(other)), key=lambda root: -len(self.by_root[root].members))
        ours, theirs = self.by_root[kept], self.by_root.pop(gone)
        for member in theirs.members:
            self._roots[member] = kept
        ours.members += theirs.members
        ours.names |= theirs.names
        ours.recurs |= theirs.recurs
        ours.is_announced |= theirs.is_announced
        for kind, facts in theirs.facts.items():
            ours.facts.setdefault(kind, set()).update(facts)
        days = [*(ours.days or ()), *(theirs.days or ())]
        ours.days = (min(days), max(days)) if days else None
        for slot, page in theirs.pages.items():
            ours.pages[slot] = max(ours.pages.get(slot, page), page, key=_how_telling)


def _how_telling(page: StoryItem) -> tuple[bool, bool]:
    return page.document.published is not None, bool(page.text_key)


def _group_of(place: int, item: StoryItem) -> CopyGroup:
    document = item.document
    day = document.published.toordinal() if document.published else None
    is_release = document.official and document.channel != "filing"
    return CopyGroup(
        members=[place],
        facts={kind: set(facts) for kind, facts in item.facts.items()},
        names=set(item.others),
        recurs=bool(_RECURRING.search(item.title_key)),
        is_announced=document.official,
        days=None if day is None else (day, day),
        pages={(document.host, "" if is_release else item.title_key): item},
    )


def _is_same_page(one: StoryItem, other: StoryItem | None) -> bool:
    """A company announces a thing once on one site, so its second page there is a duplicate or other news.

    So too for an outlet that uses one headline again on another day.
    """
    if other is None or (one.text_key and one.text_key == other.text_key):
        return True
    day, other_day = one.document.published, other.document.published
    days = abs((day - other_day).days) if day and other_day else 0
    if not one.document.official and days <= 1:
        return True
    if one.text_key and other.text_key:
        return share_their_figures(one, other) and text_overlap(one, other) > (0.9 if days else 0.6)
    return one.title_key == other.title_key and not days


def likely_pairs(
    keys_by_document: Iterable[Sequence[Hashable]], keys: int = 3, compared: int = 4
) -> Iterator[tuple[int, int]]:
    """Documents that share one of their rarest keys. Each meets only a few, so common keys cost no more."""
    listed = list(keys_by_document)
    holders: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)
    for document, own in enumerate(listed):
        for key in own:
            holders[key][document] = len(holders[key])
    ordered = {key: list(documents) for key, documents in holders.items() if len(documents) > 1}
    for document, own in enumerate(listed):
        shared = [key for key in own if key in ordered and holders[key][document]]
        earlier = set()
        for key in sorted(shared, key=lambda key: len(ordered[key]))[:keys]:
            place = holders[key][document]
            earlier.update(ordered[key][max(place - compared, 0) : place])
        yield from ((other, document) for other in sorted(earlier, reverse=True))
