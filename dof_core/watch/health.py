"""What a week's page tables say about how well the pages were seen."""

from collections import Counter
from collections.abc import Sequence

from dof_core.language.wordlists import has
from dof_core.reconcile.health import Diagnosis
from dof_core.watch.rows import PageEvent, PageSnapshot

NOT_OBSERVED = "No look was made in this week, and a past week cannot be observed."
_NAMED = 5


def observation_finding(snapshots: Sequence[PageSnapshot]) -> Diagnosis:
    warnings = []
    if failed := [row for row in snapshots if row.state == "failed"]:
        looked = sum(row.looks > 0 for row in snapshots)
        some = "; ".join(f"{row.company}, {row.surface}: {row.reason}" for row in failed[:_NAMED])
        more = f"; and {len(failed) - _NAMED} more" if len(failed) > _NAMED else ""
        warnings.append(f"{len(failed)} of {looked} company pages could not be read all week. {some}{more}.")
    return Diagnosis(tuple(warnings))


def events_finding(events: Sequence[PageEvent], snapshots: Sequence[PageSnapshot]) -> Diagnosis:
    """Every event that a snapshot gave is in the table once, and says only what was seen."""
    expected = Counter({(row.subject_id, row.url): row.events for row in snapshots})
    written = Counter((event.subject_id, event.url) for event in events)
    faults = [
        f"{url} gave {expected[subject_id, url]} page events, but {written[subject_id, url]} were written."
        for subject_id, url in sorted((expected - written) + (written - expected))
    ]
    faults += [f"Page event {key} is there twice." for key, n in Counter(e.event_id for e in events).items() if n > 1]
    faults += [f"Page event {e.event_id} overstates: {e.title}" for e in events if _overstates(e)]
    return Diagnosis(tuple(faults), fatal=bool(faults))


def _overstates(event: PageEvent) -> bool:
    """Only a model's words can. A rule fills a cautious template with the page's own, such as "Gas-Fired Boilers"."""
    written = {"llm": f"{event.title}. {event.summary}", "hybrid": event.summary}.get(event.origin, "")
    return has("events.overstated", written)
