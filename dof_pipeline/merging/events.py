"""A week's events: stories with their lasting ids, each placed in the report that it belongs to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dof_core.model.rows import DatedDocument, Event
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.stories.events import event_of, joins_events, placed, starts_event
from dof_core.stories.identity import Identity, identify_stories
from dof_pipeline.merging.republished import republished
from dof_pipeline.merging.retellings import originals_of
from dof_pipeline.merging.stories import Merged, as_one, merge_subjects
from dof_resources.embedder import load_embedder
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import rulings_in_force
from dof_resources.ledger.reporting.events import families_of, members_of, next_serial, store_identities
from dof_resources.ledger.reporting.publications import claiming_weeks, reported_before
from dof_resources.runtime.progress import Progress


def cluster_documents(
    home: Home, week: Week, subjects: Sequence[Subject], documents: Sequence[DatedDocument], progress: Progress
) -> list[Event]:
    since = week.discovery_start(home.settings.collect.discovery_days)
    rows: dict[str, dict[str, DatedDocument]] = defaultdict(dict)
    for document in documents:
        if joins_events(document, since):
            rows[document.subject_id][document.url] = document
    active = {s: list(rows[s.id].values()) for s in subjects if any(map(starts_event, rows[s.id].values()))}
    stories = {
        subject: [story for story in merged if any(starts_event(rows[subject.id][url]) for url in story.urls)]
        for subject, merged in merge_subjects(home, week, active, progress).items()
    }

    embed, settings = load_embedder(home).embed, home.settings.merge
    originals = {(s, at): found for s, at, found in originals_of(home.ledger, week, stories, rows, embed, settings)}
    retold = republished(home.ledger, filter(starts_event, documents))
    for (subject, at), original in originals.items():
        retold.setdefault(subject.id, []).append((stories[subject][at].urls[0], original.url))

    events = []
    for subject, identity in _identify(home.ledger, stories, retold):
        parts = [stories[subject][index] for index in identity.stories]
        story = parts[0]
        if len(parts) > 1:
            story = as_one(
                home.ledger, home.settings, subject, [rows[subject.id][url] for part in parts for url in part.urls]
            )
        members = [rows[subject.id][url] for url in story.urls]
        event = event_of(identity.event.event_id, subject, members, story.origins, story.verification)
        earlier = [originals[subject, at].published for at in identity.stories if (subject, at) in originals]
        events.append(replace(event, published=min([event.published, *earlier])))

    with home.ledger.read() as connection:
        claimed = claiming_weeks(connection, [event.event_id for event in events])
        reported = reported_before(connection, week.monday)
    return [placed(event, week, claimed.get(event.event_id), reported) for event in events]


def _identify(
    ledger: Ledger, stories: Mapping[Subject, Sequence[Merged]], retold: Mapping[str, Sequence[tuple[str, str]]]
) -> list[tuple[Subject, Identity]]:
    """In one transaction, so that weeks running side by side agree on ids."""
    with ledger.write("events") as connection:
        urls = {url for told in stories.values() for story in told for url in story.urls}
        members = members_of(connection, urls.union(*(pair for pairs in retold.values() for pair in pairs)))
        same = [(key, r.decision.same_as) for key, r in rulings_in_force(connection).items() if r.decision.same_as]
        stored_ids = {event_id for urls in members.values() for event_id in urls.values()}
        known = families_of(connection, stored_ids.union(*same))
        serial = next_serial(connection)
        found = [
            (subject, identity)
            for subject, told in stories.items()
            for identity in identify_stories(
                subject.id,
                [story.urls for story in told],
                known[subject.id],
                members[subject.id],
                same,
                serial,
                retold.get(subject.id, ()),
            )
        ]
        store_identities(
            connection,
            [(s.id, identity, [url for i in identity.stories for url in stories[s][i].urls]) for s, identity in found],
        )
    return found
