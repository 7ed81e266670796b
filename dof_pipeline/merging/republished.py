"""Releases that a newsroom has published more than once, in this week or in any before."""

from collections import defaultdict
from collections.abc import Iterable

from dof_core.collect.releases import address_of
from dof_core.model.rows import DatedDocument
from dof_core.stories.republished import ReleasePage, is_same_release, likely_originals
from dof_pipeline.texts import plain_texts
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.events import told_releases


def republished(ledger: Ledger, documents: Iterable[DatedDocument]) -> defaultdict[str, list[tuple[str, str]]]:
    """For each subject, pairs of URLs that are one release: a document's, and another's or an earlier event's."""
    current = defaultdict(list)
    for d in documents:
        if d.channel == "newsroom":
            current[d.subject_id].append(ReleasePage(d.url, address_of(d.link), d.title, d.published, d.text_hash))
    with ledger.read() as connection:
        told = told_releases(connection, list(current))
    likely = []
    for subject_id, pages in current.items():
        known = told[subject_id]
        others = (known | {page.url: page for page in pages}).values()
        # A document that has its event was compared with the earlier ones when it got it.
        likely += [(subject_id, p, o) for p in pages for o in likely_originals(p, pages if p.url in known else others)]
    texts, pairs = plain_texts(ledger, (page.text_hash for _, *pair in likely for page in pair)), defaultdict(list)
    for subject_id, one, other in likely:
        if is_same_release(one, other, texts[one.text_hash], texts[other.text_hash]):
            pairs[subject_id].append((one.url, other.url))
    return pairs
