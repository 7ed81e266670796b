"""Which of a week's hits are worth a fetch: the best stories, each with its copies in the order to try them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of
from dof_core.names.matcher import NameMatcher
from dof_core.signals.headlines import importance
from dof_core.stories.copies import Digest
from dof_core.stories.documents import Document
from dof_core.stories.verification import outlet_tier
from dof_core.stories.vetoes import Facts, facts_of, share_a_specific, vetoed

_UNNAMED = 0.5
"""The weight of a headline that does not itself name the subject."""


@dataclass(frozen=True, slots=True)
class Chosen:
    copies: tuple[Document, ...]
    importance: float

    @property
    def is_single_source(self) -> bool:
        """Reprints keep their headline, so only another headline at another outlet is a second source."""
        lead = self.copies[0]
        return not any(copy.official or (copy.host != lead.host and copy.title != lead.title) for copy in self.copies)


@dataclass(frozen=True)
class _Headline(Digest):
    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.title, "", self.names.own_words)


def best_stories(
    subject: Subject, hits: Sequence[Document], own: Sequence[Document], count: int, settings: MergeSettings
) -> list[Chosen]:
    """The order of the hits has no effect. A story that the subject's `own` pages tell takes none of the places."""
    names, matcher = names_of(subject), NameMatcher([subject])
    is_theme = subject.kind == "theme"
    by_title: dict[str, list[_Headline]] = defaultdict(list)
    for hit in sorted(hits, key=lambda hit: _precedence(hit, settings)):
        headline = _Headline(hit, names)
        by_title[headline.title_key].append(headline)
    weights = {
        key: importance(same[0].title)
        * (1 if is_theme or same[0].document.official or matcher.names(subject, same[0].title) else _UNNAMED)
        for key, same in by_title.items()
    }

    def rank(key: str) -> tuple[object, ...]:
        best = _precedence(by_title[key][0].document, settings)
        return -weights[key], best[:2], -len({copy.document.host for copy in by_title[key]}), best

    told = [_Headline(document, names) for document in own]
    left, chosen = sorted(by_title, key=rank), list[Chosen]()
    while left and len(chosen) < count:
        key = left.pop(0)
        lead = by_title[key][0]
        if any(_is_copy(lead, release, settings) for release in told):
            continue
        alike = {other for other in left if _is_copy(lead, by_title[other][0], settings)}
        left = [other for other in left if other not in alike]
        copies = [copy.document for title in (key, *alike) for copy in by_title[title]]
        chosen.append(Chosen(tuple(sorted(copies, key=lambda copy: _precedence(copy, settings))), weights[key]))
    return chosen


def _precedence(hit: Document, settings: MergeSettings) -> tuple[object, ...]:
    return (
        not hit.official,
        outlet_tier(hit.host, settings),
        hit.published is None,
        hit.published,
        hit.host,
        hit.title,
        hit.url,
    )


def _is_copy(one: _Headline, other: _Headline, settings: MergeSettings) -> bool:
    """A wrong yes would hide a story, so headlines in other words must share a party or an amount as well."""
    days = one.document.published, other.document.published
    if days[0] and days[1] and abs((days[0] - days[1]).days) > settings.max_days_apart:
        return False
    if one.title_key == other.title_key:
        return True
    if not (shared := one.title_stems & other.title_stems) or vetoed(one.facts, other.facts):
        return False
    if fuzz.ratio(one.gist, other.gist) >= settings.title_similarity * 100:
        return True
    is_close = len(shared) * 3 >= min(len(one.title_stems), len(other.title_stems))
    return is_close and share_a_specific(one.facts, other.facts)
