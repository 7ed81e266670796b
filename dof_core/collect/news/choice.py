"""Which of a week's hits are worth a fetch: the best stories, each with its copies in the order to try them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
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

Worth = Callable[[Subject, str], tuple[float, str]]
"""The judge's word on a headline: how much it deserves a fetch, and the kind of event with its other party."""

_UNNAMED = 0.5
"""The weight of a headline that does not itself name the subject."""
_SAME_KIND = 0.5
"""The weight of a headline whose kind of event has a place already: it often tells that event again."""
_SAME_RESULTS = 0.1


@dataclass(frozen=True, slots=True)
class Chosen:
    copies: tuple[Document, ...]
    importance: float


def best_stories(
    subject: Subject,
    hits: Sequence[Document],
    own: Sequence[Document],
    count: int,
    settings: MergeSettings,
    worth: Worth,
) -> list[Chosen]:
    """The order of the hits has no effect. A story that the subject's `own` pages tell takes none of the places."""
    names, matcher = names_of(subject), NameMatcher([subject])
    is_theme = subject.kind == "theme"
    by_title: dict[str, list[Digest]] = defaultdict(list)
    for hit in sorted(hits, key=lambda hit: _precedence(hit, settings)):
        headline = Digest(hit, names)
        by_title[headline.title_key].append(headline)
    # The judge is asked only where there is a choice to make.
    judged = {
        key: worth(subject, same[0].title) if len(by_title) > count else (1.0, key) for key, same in by_title.items()
    }
    named = {
        key: 1 if is_theme or same[0].document.official or matcher.names(subject, same[0].title) else _UNNAMED
        for key, same in by_title.items()
    }
    places: Counter[str] = Counter()

    def rank(key: str) -> tuple[object, ...]:
        (merit, kind), best = judged[key], _precedence(by_title[key][0].document, settings)
        merit *= named[key] * (_SAME_RESULTS if kind == "results" else _SAME_KIND) ** places[kind]
        return -merit, best[:2], -len({copy.document.host for copy in by_title[key]}), best

    told = [Digest(document, names) for document in own]
    left, chosen = list(by_title), list[Chosen]()
    while left and len(chosen) < count:
        left.remove(key := min(left, key=rank))
        lead = by_title[key][0]
        places[judged[key][1]] += 1
        if any(tell_one_event(lead, release, settings) for release in told):
            continue
        alike = {other for other in left if tell_one_event(lead, by_title[other][0], settings)}
        left = [other for other in left if other not in alike]
        copies = [copy.document for title in (key, *alike) for copy in by_title[title]]
        copies.sort(key=lambda copy: _precedence(copy, settings))
        chosen.append(Chosen(tuple(copies), importance(lead.title) * named[key]))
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
