"""Each subject's documents as stories. A merge is stored, and reused until its input changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version

from pydantic import TypeAdapter

from dof_core.hashing import digest
from dof_core.rows import DatedDocument, Verification
from dof_core.stories.documents import Document, Story
from dof_core.stories.merge import merge_copies, story_of
from dof_core.subjects import Subject
from dof_core.week import Week
from dof_resources.embedder import load_embedder
from dof_resources.home import Home
from dof_resources.ledger.events import store_merges, stored_merges
from dof_resources.progress import Progress
from dof_resources.weekly.texts import plain_texts


@dataclass(frozen=True, slots=True)
class Merged:
    urls: tuple[str, ...]
    """The canonical document first."""
    origins: tuple[str, ...]
    verification: Verification


_STORED = TypeAdapter(list[Merged])


def merge_subjects(
    home: Home, week: Week, documents: Mapping[Subject, Sequence[DatedDocument]], progress: Progress
) -> dict[Subject, list[Merged]]:
    with home.ledger.read() as connection:
        stored = stored_merges(connection, week.monday)
    rules = digest(version("dof"), home.settings.merge.model_dump_json())
    merged, fresh = {}, {}
    for subject, rows in documents.items():
        key = digest(rules, subject, *(_document(row, row.text_hash) for row in rows))
        if key in stored:
            merged[subject] = _STORED.validate_json(stored[key])
        else:
            stories = merge_copies(subject, _documents(home, rows), load_embedder(home).embed, home.settings.merge)
            merged[subject] = list(map(_merged, stories))
            fresh[subject.id] = key, _STORED.dump_json(merged[subject]).decode()
        progress.update("Merging", len(merged), len(documents))
    with home.ledger.write() as connection:
        store_merges(connection, week.monday, fresh)
    return merged


def as_one(home: Home, subject: Subject, rows: Sequence[DatedDocument]) -> Merged:
    """Documents that an analyst has declared to be one story."""
    return _merged(story_of(subject, _documents(home, rows), home.settings.merge))


def _documents(home: Home, rows: Sequence[DatedDocument]) -> list[Document]:
    texts = plain_texts(home.ledger, (row.text_hash for row in rows))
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
