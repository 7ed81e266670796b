"""A week's coverage, per subject and source."""

from collections import defaultdict
from collections.abc import Sequence

from dof_core.collect.coverage import TaskOutcome, coverage_of, is_lost_clipping
from dof_core.collect.links import day_of
from dof_core.inputs.settings import Settings
from dof_core.model.rows import Coverage, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.collect.newsrooms.sites import NO_ADDRESS, SOURCE, has_newsroom
from dof_resources.ledger.collection.inventory import links_at
from dof_resources.ledger.collection.outcomes import outcomes_of, yields_between
from dof_resources.ledger.database import Ledger

Pair = tuple[str, str]
"""A subject's id and a source."""
BUSY = 5
"""Links a week."""


def week_coverage(
    ledger: Ledger, settings: Settings, week: Week, subjects: Sequence[Subject], documents: Sequence[RawDocument]
) -> list[Coverage]:
    earlier = [week.shifted(-n).monday for n in range(1, settings.collect.silent_weeks + 1)]
    with ledger.read() as connection:
        weekly, daily = outcomes_of(connection, week.monday)
        yields = yields_between(connection, earlier[-1], week.sunday)
    outcomes, warned = outcomes_by_pair(weekly, subjects), outcomes_by_pair([*daily, *weekly], subjects)
    for subject in subjects:
        if has_newsroom(subject) or (subject.kind == "account" and subject.is_weekly):
            reason = "discovery has not run for this week" if has_newsroom(subject) else NO_ADDRESS
            outcomes.setdefault((subject.id, SOURCE), [TaskOutcome(SOURCE, (), "missing", reason, "")])

    days = {(d.subject_id, d.url): day_of(d.stamps, d.seen_on, week.timezone) for d in documents}
    in_week = {key for key, day in days.items() if day and day in week}
    with ledger.read() as connection:
        dateless = links_at(connection, {key for key, day in days.items() if not day})
    # A link without a date is older than the week if it was known before the week began.
    new = {key for key, links in dateless.items() if min(link.found_on for link in links) >= week.monday}
    has_own = {d.subject_id for d in documents if d.official and d.channel == "newsroom"}
    dated, undated = defaultdict(list), defaultdict(list)
    for document in documents:
        key = document.subject_id, document.url
        if document.subject_id in has_own and is_lost_clipping(document):
            continue
        if key in in_week:
            dated[document.subject_id, document.source].append(document)
        elif key in new or (key in dateless and document.status == "pending"):
            undated[document.subject_id, document.source].append(document)

    heard = {source for (_, source), weeks in yields.items() if week.monday in weeks}
    by_id, rows = {subject.id: subject for subject in subjects}, []
    for (subject_id, source), its_outcomes in sorted(outcomes.items()):
        pair, weeks = (subject_id, source), yields.get((subject_id, source), {})
        found = sum((subject_id, url) in in_week for urls in weeks.values() for url in urls)
        warnings = list(dict.fromkeys(outcome.warning for outcome in warned.get(pair, ()) if outcome.warning))
        # A week without press coverage is ordinary, unless there used to be much, or the source has none for anybody.
        is_telling = source == SOURCE or source not in heard or sum(map(len, weeks.values())) >= BUSY * len(earlier)
        if not found and is_telling and all(monday in weeks for monday in earlier):
            warnings.append(f"It fell silent, after yielding in each of the {len(earlier)} weeks before.")
        subject, warning = by_id[subject_id], " ".join(warnings)
        rows.append(
            coverage_of(
                subject, source, its_outcomes, dated=dated[pair], undated=undated[pair], found=found, warning=warning
            )
        )
    return rows


def outcomes_by_pair(outcomes: Sequence[TaskOutcome], subjects: Sequence[Subject]) -> dict[Pair, list[TaskOutcome]]:
    everybody, grouped = {subject.id for subject in subjects}, defaultdict(list)
    # Hundreds of bulk files for everybody mostly end alike, and count as one.
    for outcome in dict.fromkeys(outcomes):
        for subject_id in everybody.intersection(outcome.subject_ids) if outcome.subject_ids else everybody:
            grouped[subject_id, outcome.source].append(outcome)
    return grouped
