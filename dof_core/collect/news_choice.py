"""Which of a week's hits are worth a fetch: the best stories, each with its copies in the order to try them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of
from dof_core.names.matcher import NameMatcher
from dof_core.signals.headlines import importance
from dof_core.stories.copies import Digest
from dof_core.stories.documents import Document
from dof_core.stories.meaning import tell_one_event
from dof_core.stories.verification import outlet_tier

_UNNAMED = 0.5
"""The weight of a headline that does not itself name the subject."""


@dataclass(frozen=True, slots=True)
class Chosen:
    copies: tuple[Document, ...]
    importance: float


def best_stories(
    subject: Subject, hits: Sequence[Document], own: Sequence[Document], count: int, settings: MergeSettings
) -> list[Chosen]:
    """The order of the hits has no effect. A story that the subject's `own` pages tell takes none of the places."""
    names, matcher = names_of(subject), NameMatcher([subject])
    is_theme = subject.kind == "theme"
    by_title: dict[str, list[Digest]] = defaultdict(list)
    for hit in sorted(hits, key=lambda hit: _precedence(hit, settings)):
        headline = Digest(hit, names)
        by_title[headline.title_key].append(headline)
    weights = {
        key: importance(same[0].title)
        * (1 if is_theme or same[0].document.official or matcher.names(subject, same[0].title) else _UNNAMED)
        for key, same in by_title.items()
    }

    def rank(key: str) -> tuple[object, ...]:
        best = _precedence(by_title[key][0].document, settings)
        return -weights[key], best[:2], -len({copy.document.host for copy in by_title[key]}), best

    told = [Digest(document, names) for document in own]
    left, chosen = sorted(by_title, key=rank), list[Chosen]()
    while left and len(chosen) < count:
        key = left.pop(0)
        lead = by_title[key][0]
        if any(tell_one_event(lead, release, settings) for release in told):
            continue
        alike = {other for other in left if tell_one_event(lead, by_title[other][0], settings)}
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
