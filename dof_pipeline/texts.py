"""Documents' text, read from the ledger a part at a time so that a large week stays small in memory."""

from collections.abc import Iterable

from dof_core.reading.article.markdown import plain_text
from dof_resources.ledger.collection.pages import read_texts
from dof_resources.ledger.database import Ledger


def plain_texts(ledger: Ledger, text_hashes: Iterable[str]) -> dict[str, str]:
    """Plain text by hash. The empty hash, of a document that was not read, gives empty text."""
    with ledger.read() as connection:
        markdown = read_texts(connection, sorted(set(text_hashes) - {""}))
    return {"": ""} | {text_hash: plain_text(text) for text_hash, text in markdown.items()}
