"""A week's rows, from the ledger alone."""

from collections.abc import Sequence

from dof_core.collect.links import document_of
from dof_core.model.rows import RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.collect.engine.job import span_of
from dof_resources.home import Home
from dof_resources.ledger.collection import inventory
from dof_resources.ledger.collection.pages import read_pages
from dof_resources.ledger.collection.queue import QUEUE_LOCK


def week_documents(home: Home, week: Week, subjects: Sequence[Subject]) -> list[RawDocument]:
    """One row per subject and canonical URL, sorted. From now on, `week_keys` gives exactly these."""
    span, by_id = span_of(home, week), {subject.id: subject for subject in subjects}
    with home.ledger.read() as connection:
        held = inventory.links_of_week(connection, week.monday, span)
        pages = read_pages(connection, (url for _, url in held))
    documents = [
        document_of(by_id[subject_id], held[subject_id, url], pages.get(url), week, span)
        for subject_id, url in sorted(held)
        if subject_id in by_id
    ]
    with home.ledger.write(QUEUE_LOCK) as connection:
        inventory.seal(connection, week.monday, documents)
    return documents
