"""Which of a week's stories only retell an event that an earlier week has stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.embedding import Embed
from dof_core.model.rows import DatedDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.stories.merge import merge_copies
from dof_pipeline.merging.stories import STORED, Merged
from dof_pipeline.texts import plain_texts
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.events import merges_between

COMPARED = 5
"""Earlier stories for each new one, the latest first."""


class Original(NamedTuple):
    published: date
    url: str


def originals_of(
    ledger: Ledger,
    week: Week,
    stories: Mapping[Subject, Sequence[Merged]],
    rows: Mapping[str, Mapping[str, DatedDocument]],
    embed: Embed,
    settings: MergeSettings,
) -> Iterator[tuple[Subject, int, Original]]:
    """Each retelling's subject and place in `stories`, with a report of the event. Only recent weeks are read."""
    since = week.monday - timedelta(days=settings.max_days_late + 6)
    with ledger.read() as connection:
        stored = merges_between(connection, [subject.id for subject in stories], since, week.monday)
    for subject, told in stories.items():
        # Those with a document among this week's have been through this week's merge.
        earlier = [
            story
            for merged in stored[subject.id]
            for story in STORED.validate_json(merged)
            if story.outline and rows[subject.id].keys().isdisjoint(story.urls)
        ]
        for place, story in enumerate(told):
            alike = [old for old in earlier if story.outline and old.outline and story.outline.may_retell(old.outline)]
            retold = (old for old in alike[:COMPARED] if _merge_into_one(ledger, subject, old, story, embed, settings))
            if old := next(retold, None):
                first = min(report.published or date.max for report in old.reports)
                yield subject, place, Original(first, old.reports[0].url)


def _merge_into_one(
    ledger: Ledger, subject: Subject, old: Merged, new: Merged, embed: Embed, settings: MergeSettings
) -> bool:
    reports = (*old.reports, *new.reports)
    texts = plain_texts(ledger, (report.text for report in reports))
    stories = merge_copies(subject, [replace(report, text=texts[report.text]) for report in reports], embed, settings)
    leads = {old.reports[0].url, new.reports[0].url}
    return any(leads <= {document.url for document in story.documents} for story in stories)
