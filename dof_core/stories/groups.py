"""Union-find in which a veto between any two documents keeps their whole stories apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.settings.merge import MergeSettings
from dof_core.stories.copies import Digest, text_overlap
from dof_core.stories.vetoes import Facts, facts_of, share_a_specific, vetoed


@dataclass(slots=True)
class Group:
    members: list[int]
    facts: Facts
    days: tuple[int, int] | None
    """The first and last day, as ordinals."""
    releases: dict[str, Digest]
    """By host, the subject's own release."""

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
        """Join two documents' stories unless something parts them. `patience` overrides the days allowed between."""
        ours, theirs = self.by_root[self.root(one)], self.by_root[self.root(other)]
        if ours is theirs or vetoed(ours.facts, theirs.facts):
            return False
        if patience is None:
            is_specific = share_a_specific(ours.facts, theirs.facts)
            patience = self._settings.max_days_late if is_specific else self._settings.max_days_apart
        if ours.days_from(theirs) > patience:
            return False
        if not all(_is_same_release(release, theirs.releases.get(host)) for host, release in ours.releases.items()):
            return False
        self.join(one, other)
        return True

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
        ours.releases = theirs.releases | ours.releases


def _group_of(place: int, digest: Digest) -> Group:
    document = digest.document
    day = document.published.toordinal() if document.published else None
    is_release = document.official and document.channel != "filing"
    return Group(
        members=[place],
        facts=facts_of(digest.title, digest.lead, digest.names.own_words),
        days=None if day is None else (day, day),
        releases={document.host: digest} if is_release else {},
    )


def _is_same_release(one: Digest, other: Digest | None) -> bool:
    """A company announces a thing once in one place, so its second page there is a duplicate or other news."""
    if other is None or (one.text_key and one.text_key == other.text_key):
        return True
    days = (one.document.published, other.document.published)
    is_same_day = days[0] == days[1] or None in days
    if one.text_key and other.text_key:
        has_same_figures = one.figures <= other.figures or other.figures <= one.figures
        return has_same_figures and text_overlap(one, other) > (0.6 if is_same_day else 0.9)
    return one.title_key == other.title_key and is_same_day
