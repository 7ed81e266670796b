"""Each subject's documents as stories. A merge is stored, and reused until its input changes."""

from collections.abc import Mapping, Sequence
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
from dof_core.names.forms import names_of
from dof_core.stories.copies import Digest
from dof_core.stories.documents import Document, Story
from dof_core.stories.events import starts_event
from dof_core.stories.merge import merge_copies, story_of
from dof_core.stories.retellings import Outline, outline_of
from dof_pipeline.texts import plain_texts
from dof_resources.embedder import load_embedder
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.events import store_merges, stored_merges
from dof_resources.runtime.parallel import results_of
from dof_resources.runtime.progress import Progress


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


STORED = TypeAdapter(list[Merged])
_RULES = ("dof_core.stories", "dof_core.names", "dof_core.language", "dof_resources.embedder", __name__)


def merge_subjects(
    home: Home, week: Week, documents: Mapping[Subject, Sequence[DatedDocument]], progress: Progress
) -> dict[Subject, list[Merged]]:
    with home.ledger.read() as connection:
        stored = stored_merges(connection, week.monday)
    rules = digest(code_version(*_RULES), home.settings.merge.model_dump_json())
    keys = {
        s: digest(rules, s, *((_document(row, row.text_hash), starts_event(row)) for row in rows))
        for s, rows in documents.items()
    }
    new, embed = [subject for subject, key in keys.items() if key not in stored], load_embedder(home).embed
    calls = (
        partial(_merge, s, documents[s], _documents(home.ledger, documents[s]), embed, home.settings.merge) for s in new
    )
    for done, stories in enumerate(results_of(calls, len(new), home.settings.collect.readers)):
        stored[keys[new[done]]] = stories
        progress.update("Merging", done + 1, len(new))
    with home.ledger.write() as connection:
        store_merges(connection, week.monday, {subject.id: (keys[subject], stored[keys[subject]]) for subject in new})
    return {subject: STORED.validate_json(stored[key]) for subject, key in keys.items()}


def as_one(ledger: Ledger, settings: Settings, subject: Subject, rows: Sequence[DatedDocument]) -> Merged:
    """Documents that an analyst has declared to be one story."""
    return _merged(story_of(subject, _documents(ledger, rows), settings.merge))


def _merge(
    subject: Subject,
    rows: Sequence[DatedDocument],
    documents: Sequence[Document],
    embed: Embed,
    settings: MergeSettings,
) -> str:
    names, by_url, merged = names_of(subject), {row.url: row for row in rows}, []
    for story in merge_copies(subject, documents, embed, settings):
        merged.append(_merged(story))
        if any(starts_event(by_url[document.url]) for document in story.documents):
            outline = outline_of([Digest(document, names) for document in story.documents if document.published])
            reports = tuple(_document(by_url[url], by_url[url].text_hash) for url in outline.urls)
            merged[-1] = replace(merged[-1], outline=outline, reports=reports)
    return STORED.dump_json(merged).decode()


def _documents(ledger: Ledger, rows: Sequence[DatedDocument]) -> list[Document]:
    texts = plain_texts(ledger, (row.text_hash for row in rows))
    return [_document(row, texts[row.text_hash]) for row in rows]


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
