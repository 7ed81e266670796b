"""A week's events: stories with their lasting ids, each placed in the report that it belongs to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.embedding import Embed
from dof_core.model.rows import DatedDocument, Event
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.stories.events import event_of, joins_events, placed, starts_event
from dof_core.stories.identity import Identity, identify_stories
from dof_pipeline.merging.republished import republished
from dof_pipeline.merging.retellings import originals_of
from dof_pipeline.merging.stories import Merged, MergedPart, as_one, merge_parts
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import marked_as_one
from dof_resources.ledger.reporting.events import families_of, members_of, next_serial, store_identities, store_merges
from dof_resources.ledger.reporting.publications import claiming_weeks, reported_before
from dof_resources.ledger.reporting.receipts import count_change
from dof_resources.runtime.progress import Progress

Pairs = Sequence[tuple[str, str]]


def cluster_documents(
    ledger: Ledger,
    settings: Settings,
    embed: Embed,
    week: Week,
    subjects: Sequence[Subject],
    parts: Sequence[Sequence[DatedDocument]],
    progress: Progress,
) -> Iterator[Event]:
    """Each part holds all the documents of its subjects."""
    since, by_id = week.discovery_start(settings.collect.discovery_days), {s.id: s for s in subjects}
    with ledger.read() as connection:
        reported, same = reported_before(connection, week.monday), marked_as_one(connection)
    active = (_by_subject(by_id, part, since) for part in parts)
    for done, part in enumerate(merge_parts(ledger, settings, embed, week, active, len(parts)), 1):
        events = list(_events(ledger, settings.merge, embed, week, part, same))
        with ledger.read() as connection:
            claimed = claiming_weeks(connection, [event.event_id for event in events])
        yield from (placed(event, week, claimed.get(event.event_id), reported) for event in events)
        progress.update("Merging", done * len(subjects) // len(parts), len(subjects))


def _by_subject(
    subjects: Mapping[str, Subject], documents: Sequence[DatedDocument], since: date
) -> dict[Subject, list[DatedDocument]]:
    """What is to be merged, for each subject with news."""
    rows = defaultdict(list)
    for document in documents:
        if joins_events(document, since):
            rows[document.subject_id].append(document)
    return {subjects[key]: own for key, own in rows.items() if key in subjects and any(map(starts_event, own))}


def _events(
    ledger: Ledger, settings: MergeSettings, embed: Embed, week: Week, part: MergedPart, same: Pairs
) -> Iterator[Event]:
    rows = {subject.id: {row.url: row for row in own} for subject, own in part.rows.items()}
    stories = {
        subject: [story for story in merged if any(starts_event(rows[subject.id][url]) for url in story.urls)]
        for subject, merged in part.stories.items()
    }
    originals = {(s, at): found for s, at, found in originals_of(ledger, week, stories, rows, embed, settings)}
    retold = republished(ledger, (row for own in part.rows.values() for row in own if starts_event(row)))
    for (subject, at), original in originals.items():
        retold[subject.id].append((stories[subject][at].urls[0], original.url))

    # In one transaction, so that weeks running side by side agree on ids.
    with ledger.write("events") as connection:
        store_merges(connection, week.monday, part.new)
        identities = _identify(connection, week.monday, stories, retold, same)
        if part.new:
            count_change(connection, week.monday)

    for subject, identity in identities:
        story, *more = told = [stories[subject][index] for index in identity.stories]
        if more:
            story = as_one(ledger, settings, subject, [rows[subject.id][url] for one in told for url in one.urls])
        members = [rows[subject.id][url] for url in story.urls]
        event = event_of(identity.event.event_id, subject, members, story.origins, story.verification)
        earlier = [originals[subject, at].published for at in identity.stories if (subject, at) in originals]
        yield replace(event, published=min([event.published, *earlier])) if earlier else event


def _identify(
    connection: Connection,
    monday: date,
    stories: Mapping[Subject, Sequence[Merged]],
    retold: Mapping[str, Pairs],
    same: Pairs,
) -> list[tuple[Subject, Identity]]:
    urls = {url for told in stories.values() for story in told for url in story.urls}
    members = members_of(connection, urls.union(*(pair for pairs in retold.values() for pair in pairs)))
    known = families_of(connection, {key for urls in members.values() for key in urls.values()}.union(*same))
    serial, found, changed = next_serial(connection), [], []
    for subject, told in stories.items():
        key, lists = subject.id, [story.urls for story in told]
        for identity in identify_stories(key, lists, known[key], members[key], same, serial, retold.get(key, ())):
            found.append((subject, identity))
            event_id, own = identity.event.event_id, [url for index in identity.stories for url in lists[index]]
            stored_as = {members[key].get(url) for url in own} | {alias.alias_of for alias in identity.aliases}
            if stored_as != {event_id} or identity.event.alias_of:
                changed.append((key, identity, own))
    if changed:
        store_identities(connection, changed)
        count_change(connection, monday)
    return found
