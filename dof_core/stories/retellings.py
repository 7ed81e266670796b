"""Stories that are told again weeks later."""

from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.stories.copies import StoryItem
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


def outline_of(items: Sequence[StoryItem]) -> Outline:
    kept = sorted(items, key=lambda d: (not d.document.official, -d.kind.report, d.document.url))[:KEPT_REPORTS]
    specifics = {item.title_key for item in kept}
    for item in kept:
        specifics |= parties_of(item.facts)
        if any(kind.startswith("amount") for kind in item.facts):
            specifics |= {word for word in item.title_stems if word[0].isdigit()}
    return Outline(
        urls=tuple(item.document.url for item in kept),
        specifics=tuple(sorted(specifics)),
        names=tuple(sorted({name for item in kept for name in item.others})),
        is_reported=not all(item.kind.is_comment for item in kept),
    )
