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
from dof_core.stories.copies import StoryItem, share_their_figures, share_their_news, text_overlap
from dof_core.stories.documents import Document, Story
from dof_core.stories.groups import Groups, likely_pairs
from dof_core.stories.meaning import join_by_meaning, join_results
from dof_core.stories.translations import join_translations
from dof_core.stories.verification import verify

_SKETCH = 10
_OPENING_SHINGLES = 50


def merge_copies(subject: Subject, documents: Sequence[Document], embed: Embed, settings: MergeSettings) -> list[Story]:
    """One subject's documents as stories, oldest first. Their order has no effect on the result."""
    return merge_items(subject, items_of(subject, documents), embed, settings)


def merge_items(subject: Subject, items: Sequence[StoryItem], embed: Embed, settings: MergeSettings) -> list[Story]:
    groups = Groups(items, settings)
    _join_by_address(items, groups)
    _join_by_text(items, groups, settings)
    _join_by_title(items, groups, settings)
    join_translations(items, groups)
    join_by_meaning(items, groups, embed, settings)
    join_results(items, groups, settings)
    memberships = sorted(sorted(group.members) for group in groups.by_root.values())
    return [verify(subject, [items[member] for member in members], settings) for members in memberships]


def story_of(subject: Subject, documents: Sequence[Document], settings: MergeSettings) -> Story:
    """The story of documents that are already known to belong together."""
    return verify(subject, items_of(subject, documents), settings)


def items_of(subject: Subject, documents: Sequence[Document]) -> list[StoryItem]:
    def order(d: Document) -> tuple[object, ...]:
        return d.published or date.max, d.url, d.title, d.text, d.outlet, d.channel, d.official, d.stated_url

    names = names_of(subject)
    return [StoryItem(document, names) for document in sorted(documents, key=order)]


def _join_by_address(items: Sequence[StoryItem], groups: Groups) -> None:
    for one, other in likely_pairs([canonical_url(d.document.url)] if d.document.url else [] for d in items):
        groups.join(one, other)
    # Some sites give every page the same canonical link, so a stated address needs a title to agree with it.
    stated = ({canonical_url(url) for url in (d.document.url, d.document.stated_url) if url} for d in items)
    for one, other in likely_pairs(map(sorted, stated)):
        ours, theirs = items[one].title_stems, items[other].title_stems
        if len(ours & theirs) * 2 > min(len(ours), len(theirs)):
            groups.join_if_allowed(one, other)


def _join_by_text(items: Sequence[StoryItem], groups: Groups, settings: MergeSettings) -> None:
    for one, other in likely_pairs([item.text_key] if item.text_key else [] for item in items):
        ours, theirs = items[one], items[other]
        if groups.are_apart(one, other) and share_their_news(ours, theirs):
            groups.join_if_allowed(one, other, max_days=settings.max_days_late)
    for one, other in likely_pairs(map(_sketch, items)):
        ours, theirs = items[one], items[other]
        if (
            groups.are_apart(one, other)
            and text_overlap(ours, theirs) >= settings.text_overlap
            and share_their_news(ours, theirs)
        ):
            max_days = settings.max_days_late if share_their_figures(ours, theirs) else settings.max_days_apart
            groups.join_if_allowed(one, other, max_days=max_days)


def _sketch(item: StoryItem) -> list[int]:
    smallest = (np.sort(shingles)[:_SKETCH] for shingles in (item.shingles[:_OPENING_SHINGLES], item.shingles))
    return sorted({shingle for part in smallest for shingle in part.tolist()})


def _join_by_title(items: Sequence[StoryItem], groups: Groups, settings: MergeSettings) -> None:
    for one, other in likely_pairs([item.title_key] if item.title_stems else [] for item in items):
        groups.join_if_allowed(one, other)
    for one, other in likely_pairs(sorted(item.title_stems) for item in items):
        if (
            groups.are_apart(one, other)
            and fuzz.ratio(items[one].gist, items[other].gist) >= settings.title_similarity * 100
        ):
            groups.join_if_allowed(one, other)
