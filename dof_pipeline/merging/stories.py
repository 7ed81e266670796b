"""Each subject's documents as stories. A merge is stored, and reused until its input changes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pydantic import TypeAdapter

from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.embedding import Embed
from dof_core.model.hashing import digest
from dof_core.model.rows import DatedDocument, Verification
from dof_core.model.subjects import Subject
from dof_core.model.versions import code_version
from dof_core.model.week import Week
from dof_core.stories.documents import Document, Story
from dof_core.stories.events import starts_event
from dof_core.stories.merge import items_of, merge_items, story_of
from dof_core.stories.retellings import Outline, outline_of
from dof_pipeline.texts import plain_texts
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.events import stored_merges
from dof_resources.runtime.parallel import paired_results


@dataclass(frozen=True, slots=True)
class Merged:
    urls: tuple[str, ...]
    """The canonical document first."""
    origins: tuple[str, ...]
    verification: Verification
    outline: Outline | None = None
    """Only a story with a document in its week has one."""
    reports: tuple[Document, ...] = ()
    """The outline's documents. Each has its text's hash in place of the text."""


Part = Mapping[Subject, Sequence[DatedDocument]]
STORED = TypeAdapter(list[Merged])
_RULES = ("dof_core.stories", "dof_core.names", "dof_core.language", "dof_resources.embedder", __name__)


@dataclass(frozen=True, slots=True)
class MergedPart:
    rows: Part
    stories: Mapping[Subject, Sequence[Merged]]
    new: Mapping[str, tuple[str, str]]
    """By subject id, the key and text of each merge that is yet to be stored."""


def merge_version(settings: MergeSettings) -> str:
    return digest(code_version(*_RULES), settings.model_dump_json())


def merge_parts(
    ledger: Ledger,
    settings: Settings,
    embed: Embed,
    week: Week,
    parts: Iterable[Part],
    count: int,
) -> Iterator[MergedPart]:
    """Later parts are merged in other processes while the caller deals with one."""
    rules = merge_version(settings.merge)

    def work_on(part: Part) -> tuple[tuple[Part, dict[Subject, str], dict[str, str]], Callable[[], dict[str, str]]]:
        keys = {
            s: digest(rules, s, *((_document(row, row.text_hash), starts_event(row)) for row in rows))
            for s, rows in part.items()
        }
        with ledger.read() as connection:
            stored = stored_merges(connection, week.monday, [subject.id for subject in part])
        new = {subject: rows for subject, rows in part.items() if keys[subject] not in stored}
        texts = plain_texts(ledger, (row.text_hash for rows in new.values() for row in rows))
        return (part, keys, stored), partial(_merge_each, new, texts, embed, settings.merge)

    for (part, keys, stored), fresh in paired_results(map(work_on, parts), count, settings.collect.readers):
        stories = {s: STORED.validate_json(fresh.get(s.id) or stored[key]) for s, key in keys.items()}
        yield MergedPart(part, stories, {s.id: (key, fresh[s.id]) for s, key in keys.items() if s.id in fresh})


def as_one(ledger: Ledger, settings: MergeSettings, subject: Subject, rows: Sequence[DatedDocument]) -> Merged:
    """Documents that an analyst has declared to be one story."""
    texts = plain_texts(ledger, (row.text_hash for row in rows))
    return _merged(story_of(subject, [_document(row, texts[row.text_hash]) for row in rows], settings))


def _merge_each(part: Part, texts: Mapping[str, str], embed: Embed, settings: MergeSettings) -> dict[str, str]:
    return {subject.id: _merge(subject, rows, texts, embed, settings) for subject, rows in part.items()}


def _merge(
    subject: Subject, rows: Sequence[DatedDocument], texts: Mapping[str, str], embed: Embed, settings: MergeSettings
) -> str:
    items = items_of(subject, [_document(row, texts[row.text_hash]) for row in rows])
    by_url, item_at, merged = {row.url: row for row in rows}, {one.document.url: one for one in items}, []
    for story in merge_items(subject, items, embed, settings):
        merged.append(_merged(story))
        if any(starts_event(by_url[document.url]) for document in story.documents):
            outline = outline_of([item_at[document.url] for document in story.documents if document.published])
            reports = tuple(_document(by_url[url], by_url[url].text_hash) for url in outline.urls)
            merged[-1] = replace(merged[-1], outline=outline, reports=reports)
    return STORED.dump_json(merged).decode()


def _document(row: DatedDocument, text: str) -> Document:
    return Document(
        url=row.url,
        title=row.title,
        text=text,
        published=row.published,
        outlet=row.outlet,
        channel=row.channel,
        official=row.official,
        stated_url=row.stated_url,
    )


def _merged(story: Story) -> Merged:
    urls = tuple(document.url for document in story.documents)
    return Merged(urls, tuple(story.origin_names), story.verification)
