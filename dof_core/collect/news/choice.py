"""Which of a week's hits are worth a fetch, with their copies in the order to try them, and which need none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of
from dof_core.names.matcher import NameMatcher
from dof_core.signals.embedded.judge import Worth
from dof_core.signals.headlines import importance
from dof_core.stories.copies import StoryItem
from dof_core.stories.documents import Document
from dof_core.stories.meaning import tell_one_event
from dof_core.stories.verification import outlet_tier

CLEAR = 0.8
"""A story that gets no fetch is still judged if one headline alone gives it this confidence."""
UNFETCHED_PER_PLACE = 2
"""The most such stories for each that is fetched. It bounds what an LLM is asked."""

_UNNAMED = 0.5
"""The weight of a headline that does not itself name the subject."""
_SAME_KIND = 0.5
"""The weight of a headline whose kind of event has a place already: it often tells that event again."""
_SAME_RESULTS = 0.1


@dataclass(frozen=True, slots=True)
class Chosen:
    copies: tuple[Document, ...]
    importance: float
    is_fetched: bool


def best_stories(
    subject: Subject,
    hits: Sequence[Document],
    own: Sequence[Document],
    count: int,
    settings: MergeSettings,
    worth: Callable[[Subject, str], Worth],
) -> list[Chosen]:
    """The order of the hits has no effect. A story that the subject's `own` pages tell takes none of the places."""
    names, matcher = names_of(subject), NameMatcher([subject])
    is_theme = subject.kind == "theme"
    by_title: dict[str, list[StoryItem]] = defaultdict(list)
    for hit in sorted(hits, key=lambda hit: _precedence(hit, settings)):
        headline = StoryItem(hit, names)
        by_title[headline.title_key].append(headline)
    # The judge is asked only where there is a choice to make.
    is_crowded = len(by_title) > count
    judged = {key: worth(subject, same[0].title) if is_crowded else Worth(1, key) for key, same in by_title.items()}
    named = {
        key: 1 if is_theme or same[0].document.official or matcher.names(subject, same[0].title) else _UNNAMED
        for key, same in by_title.items()
    }
    places: Counter[str] = Counter()

    def rank(key: str) -> tuple[object, ...]:
        (merit, kind, _), best = judged[key], _precedence(by_title[key][0].document, settings)
        merit *= named[key] * (_SAME_RESULTS if kind == "results" else _SAME_KIND) ** places[kind]
        return -merit, best[:2], -len({copy.document.host for copy in by_title[key]}), best

    told = [StoryItem(document, names) for document in own]
    left, chosen = list(by_title), list[Chosen]()
    clear = {key for key in left if subject.kind == "account" and named[key] == 1 and judged[key].confidence >= CLEAR}
    while len(chosen) < count * (1 + UNFETCHED_PER_PLACE):
        is_fetched = len(chosen) < count
        if not (open_to := [key for key in left if is_fetched or key in clear]):
            break
        left.remove(key := min(open_to, key=rank))
        lead = by_title[key][0]
        places[judged[key].kind] += 1
        if any(tell_one_event(lead, release, settings) for release in told):
            continue
        alike = {other for other in left if tell_one_event(lead, by_title[other][0], settings)}
        left = [other for other in left if other not in alike]
        copies = [copy.document for title in (key, *alike) for copy in by_title[title]]
        copies.sort(key=lambda copy: _precedence(copy, settings))
        chosen.append(Chosen(tuple(copies), importance(lead.title) * named[key], is_fetched))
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
