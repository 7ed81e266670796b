"""A week's rows, from the ledger alone."""

from collections.abc import Sequence
from dataclasses import replace

from dof_core.collect.links import document_of
from dof_core.inputs.settings import Settings
from dof_core.model.rows import RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.collect.engine.job import span_of
from dof_resources.ledger.collection import inventory
from dof_resources.ledger.collection.pages import read_pages
from dof_resources.ledger.collection.queue import QUEUE_LOCK
from dof_resources.ledger.database import Ledger, chunks
from dof_resources.ledger.reporting.subjects import last_known

UNLISTED = "It is no longer in the list of accounts and topics."


def week_documents(ledger: Ledger, settings: Settings, week: Week, subjects: Sequence[Subject]) -> list[RawDocument]:
    """One row per subject and release, sorted. What has to come out is fixed in the ledger before any row is built."""
    span, by_id = span_of(ledger, settings, week), {subject.id: subject for subject in subjects}
    with ledger.write(QUEUE_LOCK) as connection:
        inventory.seal(connection, week.monday, span, by_id.keys())
    documents = []
    with ledger.read() as connection:
        keys = sorted(inventory.week_keys(connection, week.monday))
        unlisted = last_known(connection, {subject_id for subject_id, _ in keys} - by_id.keys())
        for some in chunks(keys):
            held, pages = inventory.links_at(connection, set(some)), read_pages(connection, (url for _, url in some))
            for (subject_id, url), links in sorted(held.items()):
                row = document_of(by_id.get(subject_id) or unlisted[subject_id], links, pages.get(url), week, span)
                documents.append(row if subject_id in by_id else replace(row, status="dropped", reason=UNLISTED))
    waiting = [d for d in documents if d.status in {"pending", "skipped"} or d.subject_id in unlisted]
    with ledger.write(QUEUE_LOCK) as connection:
        inventory.leave_open(connection, week.monday, [(d.subject_id, d.url) for d in waiting])
    return documents
