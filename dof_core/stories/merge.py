"""One story for each event: the same address, the same text, the same title, a translation, then the same meaning."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from rapidfuzz import fuzz

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.embedding import Embed
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url
from dof_core.names.forms import names_of
from dof_core.stories.copies import Digest, share_their_figures, share_their_news, text_overlap
from dof_core.stories.documents import Document, Story
from dof_core.stories.groups import Groups, likely_pairs
from dof_core.stories.meaning import join_by_meaning, join_results
from dof_core.stories.translations import join_translations
from dof_core.stories.verification import verify

_SKETCH = 10
_OPENING_SHINGLES = 50


def merge_copies(subject: Subject, documents: Sequence[Document], embed: Embed, settings: MergeSettings) -> list[Story]:
    """One subject's documents as stories, oldest first. Their order has no effect on the result."""
    return merge_digests(subject, digests_of(subject, documents), embed, settings)


def merge_digests(subject: Subject, digests: Sequence[Digest], embed: Embed, settings: MergeSettings) -> list[Story]:
    groups = Groups(digests, settings)
    _join_by_address(digests, groups)
    _join_by_text(digests, groups, settings)
    _join_by_title(digests, groups, settings)
    join_translations(digests, groups)
    join_by_meaning(digests, groups, embed, settings)
    join_results(digests, groups, settings)
    memberships = sorted(sorted(group.members) for group in groups.by_root.values())
    return [verify(subject, [digests[member] for member in members], settings) for members in memberships]


def story_of(subject: Subject, documents: Sequence[Document], settings: MergeSettings) -> Story:
    """The story of documents that are already known to belong together."""
    return verify(subject, digests_of(subject, documents), settings)


def digests_of(subject: Subject, documents: Sequence[Document]) -> list[Digest]:
    def order(d: Document) -> tuple[object, ...]:
        return d.published or date.max, d.url, d.title, d.text, d.outlet, d.channel, d.official, d.stated_url

    names = names_of(subject)
    return [Digest(document, names) for document in sorted(documents, key=order)]


def _join_by_address(digests: Sequence[Digest], groups: Groups) -> None:
    for one, other in likely_pairs([canonical_url(d.document.url)] if d.document.url else [] for d in digests):
        groups.join(one, other)
    # Some sites give every page the same canonical link, so a stated address needs a title to agree with it.
    stated = ({canonical_url(url) for url in (d.document.url, d.document.stated_url) if url} for d in digests)
    for one, other in likely_pairs(map(sorted, stated)):
        ours, theirs = digests[one].title_stems, digests[other].title_stems
        if len(ours & theirs) * 2 > min(len(ours), len(theirs)):
            groups.join_if_allowed(one, other)


def _join_by_text(digests: Sequence[Digest], groups: Groups, settings: MergeSettings) -> None:
    for one, other in likely_pairs([digest.text_key] if digest.text_key else [] for digest in digests):
        ours, theirs = digests[one], digests[other]
        if groups.are_apart(one, other) and share_their_news(ours, theirs):
            groups.join_if_allowed(one, other, max_days=settings.max_days_late)
    for one, other in likely_pairs(map(_sketch, digests)):
        ours, theirs = digests[one], digests[other]
        if (
            groups.are_apart(one, other)
            and text_overlap(ours, theirs) >= settings.text_overlap
            and share_their_news(ours, theirs)
        ):
            max_days = settings.max_days_late if share_their_figures(ours, theirs) else settings.max_days_apart
            groups.join_if_allowed(one, other, max_days=max_days)


def _sketch(digest: Digest) -> list[int]:
    smallest = (np.sort(shingles)[:_SKETCH] for shingles in (digest.shingles[:_OPENING_SHINGLES], digest.shingles))
    return sorted({shingle for part in smallest for shingle in part.tolist()})


def _join_by_title(digests: Sequence[Digest], groups: Groups, settings: MergeSettings) -> None:
    for one, other in likely_pairs([digest.title_key] if digest.title_stems else [] for digest in digests):
        groups.join_if_allowed(one, other)
    for one, other in likely_pairs(sorted(digest.title_stems) for digest in digests):
        if (
            groups.are_apart(one, other)
            and fuzz.ratio(digests[one].gist, digests[other].gist) >= settings.title_similarity * 100
        ):
            groups.join_if_allowed(one, other)
