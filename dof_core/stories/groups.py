"""Union-find in which a veto between any two documents keeps their whole stories apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.stories.copies import Digest, share_their_figures, text_overlap
from dof_core.stories.vetoes import Facts, facts_of, share_a_specific, vetoed


@dataclass(slots=True)
class Group:
    members: list[int]
    facts: Facts
    days: tuple[int, int] | None
    """The first and last day, as ordinals."""
    pages: dict[tuple[str, str], Digest]
    """By host, the subject's own release; by host and title, any other page."""

    def days_from(self, other: "Group") -> int:
        if self.days is None or other.days is None:
            return 0
        return max(self.days[0] - other.days[1], other.days[0] - self.days[1], 0)


class Groups:
    def __init__(self, digests: Sequence[Digest], settings: MergeSettings) -> None:
        self._settings = settings
        self._roots = list(range(len(digests)))
        self.by_root = {place: _group_of(place, digest) for place, digest in enumerate(digests)}

    def root(self, member: int) -> int:
        return self._roots[member]

    def are_apart(self, one: int, other: int) -> bool:
        return self._roots[one] != self._roots[other]

    def join_if_allowed(self, one: int, other: int, *, patience: int | None = None) -> bool:
        if is_allowed := self.may_join(one, other, patience=patience):
            self.join(one, other)
        return is_allowed

    def may_join(self, one: int, other: int, *, patience: int | None = None) -> bool:
        """Whether nothing parts two documents' stories. `patience` overrides the days allowed between them."""
        ours, theirs = sorted(
            (self.by_root[self.root(one)], self.by_root[self.root(other)]), key=lambda g: len(g.pages)
        )
        if ours is theirs or vetoed(ours.facts, theirs.facts):
            return False
        if patience is None:
            is_specific = share_a_specific(ours.facts, theirs.facts)
            patience = self._settings.max_days_late if is_specific else self._settings.max_days_apart
        if ours.days_from(theirs) > patience:
            return False
        return all(_is_same_page(page, theirs.pages.get(slot)) for slot, page in ours.pages.items())

    def join(self, one: int, other: int) -> None:
        if not self.are_apart(one, other):
            return
        kept, gone = sorted((self.root(one), self.root(other)), key=lambda root: -len(self.by_root[root].members))
        ours, theirs = self.by_root[kept], self.by_root.pop(gone)
        for member in theirs.members:
            self._roots[member] = kept
        ours.members += theirs.members
        for kind, facts in theirs.facts.items():
            ours.facts.setdefault(kind, set()).update(facts)
        days = [*(ours.days or ()), *(theirs.days or ())]
        ours.days = (min(days), max(days)) if days else None
        for slot, page in theirs.pages.items():
            ours.pages[slot] = max(ours.pages.get(slot, page), page, key=_how_telling)


def _how_telling(page: Digest) -> tuple[bool, bool]:
    return page.document.published is not None, bool(page.text_key)


def _group_of(place: int, digest: Digest) -> Group:
    document = digest.document
    day = document.published.toordinal() if document.published else None
    is_release = document.official and document.channel != "filing"
    return Group(
        members=[place],
        facts=facts_of(digest.title, digest.lead, digest.names.own_words),
        days=None if day is None else (day, day),
        pages={(document.host, "" if is_release else digest.title_key): digest},
    )


def _is_same_page(one: Digest, other: Digest | None) -> bool:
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
