"""Themes by meaning, for headlines that lack their phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from dof_core.model.embedding import Embed
from dof_core.model.subjects import Subject
from dof_core.names.words import key_of

SHARED_WORDS = 2
_STEM = 5
_FILLERS = frozenset(("a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "s", "the", "to", "&"))


def closeness(theme: Subject, headline: str, embed: Embed) -> float:
    """The cosine to all of its phrases. The added word steers "cooling" or "credit" away from its everyday sense."""
    centre = embed([f"{wording} industry" for wording in _wordings(theme)]).sum(axis=0)
    return float(embed([headline])[0] @ centre / (centre @ centre) ** 0.5)


class ThemeWords:
    """A cheap guess at the themes that a headline is about: those that it shares words with."""

    def __init__(self, subjects: Iterable[Subject]) -> None:
        self._themes: dict[str, list[str]] = defaultdict(list)
        for theme in (subject for subject in subjects if subject.kind == "theme"):
            for stem in _stems(" ".join(_wordings(theme))):
                self._themes[stem].append(theme.id)

    def near(self, headline: str) -> set[str]:
        if not self._themes:
            return set()
        shared = Counter(theme for stem in _stems(headline) for theme in self._themes.get(stem, ()))
        return {theme for theme, count in shared.items() if count >= SHARED_WORDS}


def _wordings(theme: Subject) -> list[str]:
    return list(dict.fromkeys(phrase.casefold() for phrase in (theme.name, *theme.aliases, *theme.queries)))


def _stems(text: str) -> set[str]:
    words = (word for word in key_of(text).split() if word not in _FILLERS)
    return {word.removesuffix("ing").removesuffix("ed").removesuffix("s")[:_STEM] for word in words}
