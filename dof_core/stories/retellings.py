"""Stories that are told again weeks later."""

from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.stories.copies import Digest
from dof_core.stories.vetoes import parties_of

KEPT_REPORTS = 3


@dataclass(frozen=True, slots=True)
class Outline:
    """What is kept of a story, to find the few later ones that are worth comparing with it."""

    urls: tuple[str, ...]
    """Its plainest reports."""
    specifics: tuple[str, ...]
    """Their parties, figures and whole titles."""
    names: tuple[str, ...]
    is_reported: bool
    """Comment alone is no event to be retold."""

    def may_retell(self, earlier: "Outline") -> bool:
        is_shared = {*self.specifics} & {*earlier.specifics, *earlier.names} or {*earlier.specifics} & {*self.names}
        return earlier.is_reported and bool(is_shared)


def outline_of(digests: Sequence[Digest]) -> Outline:
    kept = sorted(digests, key=lambda d: (not d.document.official, -d.kind.report, d.document.url))[:KEPT_REPORTS]
    specifics = {digest.title_key for digest in kept}
    for digest in kept:
        specifics |= parties_of(digest.facts)
        if any(kind.startswith("amount") for kind in digest.facts):
            specifics |= {word for word in digest.title_stems if word[0].isdigit()}
    return Outline(
        urls=tuple(digest.document.url for digest in kept),
        specifics=tuple(sorted(specifics)),
        names=tuple(sorted({name for digest in kept for name in digest.others})),
        is_reported=not all(digest.kind.is_comment for digest in kept),
    )
