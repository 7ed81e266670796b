"""Today's readers and rules, over the stored snapshots. Nothing is fetched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.model.subjects import Subject
from dof_core.watch.content import Content
from dof_core.watch.difference import meaning_key
from dof_core.watch.history import Assessment, Version, assess
from dof_pipeline.watch.daily import WAITING, WATCH_LOCK
from dof_pipeline.watch.versions import content_of, needed_of
from dof_resources.home.locks import Locks
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.watch.page_events import replace_rule_events
from dof_resources.ledger.watch.snapshots import history_of, read_stored, revise_snapshot
from dof_resources.ledger.watch.watched import Watch, read_watches, save_watches
from dof_resources.runtime.progress import Progress


@dataclass
class Reprocessed:
    snapshots: int = 0
    events: int = 0
    added: int = 0
    withdrawn: int = 0


def reprocess_pages(
    ledger: Ledger, locks: Locks, settings: WatchSettings, subjects: Sequence[Subject], since: date, progress: Progress
) -> Reprocessed:
    totals = Reprocessed()
    with locks.named(WATCH_LOCK, progress, WAITING):
        with ledger.read() as connection:
            watches = read_watches(connection, [subject.id for subject in subjects])
        for done, watch in enumerate(watches, 1):
            _reprocess_page(ledger, settings, watch, since, totals)
            progress.update("Reprocessing pages", done, len(watches))
    return totals


def _reprocess_page(ledger: Ledger, settings: WatchSettings, watch: Watch, since: date, totals: Reprocessed) -> None:
    page = watch.page
    revised: list[tuple[int, Content, Assessment]] = []
    with ledger.read() as connection:
        history = history_of(connection, page)
        kept = [snapshot for snapshot in history if snapshot.day < since]
        if len(kept) == len(history):
            return
        additions = [(snapshot.day, snapshot.jobs_added) for snapshot in kept]
        earlier = [
            Version(one.day, content_of(page, read_stored(connection, one.id, with_body=True)), one.standing)
            for one in needed_of(kept)
        ]
        for snapshot in history[len(kept) :]:
            content = content_of(page, read_stored(connection, snapshot.id, with_body=True))
            seen = assess(page, content, snapshot.day, earlier, additions, settings)
            earlier = needed_of([*earlier, Version(snapshot.day, content, seen.standing)])
            additions.append((snapshot.day, seen.jobs_added))
            revised.append((snapshot.id, content, seen))
    events = [event for *_, seen in revised for event in seen.events]
    _, content, last = revised[-1]
    with ledger.write() as connection:
        for revision in revised:
            revise_snapshot(connection, *revision)
        added, withdrawn = replace_rule_events(connection, page, since, events)
        save_watches(
            connection, [replace(watch, meaning=meaning_key(content), doubt=last.doubt, settles_on=last.settles_on)]
        )
    totals.snapshots += len(revised)
    totals.events += len({event.event_id for event in events})
    totals.added += added
    totals.withdrawn += withdrawn
