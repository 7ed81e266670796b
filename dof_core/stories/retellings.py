"""Stories that are told again: weeks later, or under another account."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from dof_core.model.rows import Event
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of
from dof_core.names.matcher import NameMatcher
from dof_core.stories.copies import Digest
from dof_core.stories.documents import Document
from dof_core.stories.vetoes import parties_of, vetoed

KEPT_REPORTS = 3
SAME_DEAL_DAYS = 7
_BOTH_SIDES_AGREE_ON = ("amount", "stage")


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


def same_story(one: Event, other: Event, subjects: Mapping[str, Subject] | None = None) -> bool:
    """Whether two accounts' events are one story: a report in common, or one deal told from each side.

    With `subjects`, by id, each side is also known by its aliases and its ticker.
    """
    if one.subject_id == other.subject_id:
        return one.event_id == other.event_id
    if abs(one.published - other.published).days > SAME_DEAL_DAYS:
        return False
    ours, theirs = _side_of(one, subjects or {}), _side_of(other, subjects or {})
    if not ours.keys.isdisjoint(theirs.keys):
        return True
    if ours.words.isdisjoint(theirs.own_words) or theirs.words.isdisjoint(ours.own_words):
        return False
    matcher = NameMatcher([ours.subject, theirs.subject])
    naming = [
        [report for report in side.reports if matcher.spans(across.subject, report.title, candidates=True)]
        for side, across in ((ours, theirs), (theirs, ours))
    ]
    return any(_is_one_deal(report, counterpart) for report in naming[0] for counterpart in naming[1])


def _is_one_deal(one: Digest, other: Digest) -> bool:
    terms = ({k: facts for k, facts in d.facts.items() if k.startswith(_BOTH_SIDES_AGREE_ON)} for d in (one, other))
    return float(one.kind.categories @ other.kind.categories) > 0.1 and not vetoed(*terms)


@dataclass(frozen=True, slots=True)
class _Side:
    subject: Subject
    reports: list[Digest]
    keys: frozenset[str]
    """The reports' addresses and titles."""
    words: frozenset[str]
    own_words: frozenset[str]


def _side_of(event: Event, subjects: Mapping[str, Subject]) -> _Side:
    copies = tuple((copy.url, copy.title) for copy in event.copies) or ((event.link, event.title),)
    return _side(subjects.get(event.subject_id) or Subject(name=event.company), event.published, copies)


@lru_cache(maxsize=4_096)
def _side(subject: Subject, day: date, copies: tuple[tuple[str, str], ...]) -> _Side:
    """A round-up that lists two companies' results does not make them one story."""
    names = names_of(subject)
    lead, *rest = (Digest(Document(url, title, published=day), names) for url, title in copies)
    reports = [lead, *(digest for digest in rest if digest.kind.is_report and digest.kind.category != "results")]
    return _Side(
        subject=subject,
        reports=reports,
        keys=frozenset(
            key for d in reports for key in (d.document.url, d.title_key if len(d.title_key.split()) > 3 else "") if key
        ),
        words=frozenset(word for digest in reports for word in digest.title_key.split()),
        own_words=frozenset(form.key.partition(" ")[0] for form in names.forms),
    )
