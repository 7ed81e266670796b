"""A week's coverage, per subject and source."""

from collections import defaultdict
from collections.abc import Sequence

from dof_core.collect.coverage import Look, coverage_of
from dof_core.collect.links import day_of
from dof_core.model.rows import Coverage, RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.collect.newsrooms.sites import NO_ADDRESS, SOURCE, has_newsroom
from dof_resources.home import Home
from dof_resources.ledger.collection.looks import looks_of, yields_between

Pair = tuple[str, str]
"""A subject's id and a source."""
BUSY = 5
"""Links a week."""


def week_coverage(
    home: Home, week: Week, subjects: Sequence[Subject], documents: Sequence[RawDocument]
) -> list[Coverage]:
    earlier = [week.shifted(-n).monday for n in range(1, home.settings.collect.silent_weeks + 1)]
    with home.ledger.read() as connection:
        weekly, daily = looks_of(connection, week.monday)
        yields = yields_between(connection, earlier[-1], week.sunday)
    looks, warned = looks_by_pair(weekly, subjects), looks_by_pair([*daily, *weekly], subjects)
    for subject in subjects:
        if has_newsroom(subject) or (subject.kind == "account" and subject.is_weekly):
            reason = "discovery has not run for this week" if has_newsroom(subject) else NO_ADDRESS
            looks.setdefault((subject.id, SOURCE), [Look(SOURCE, (), "missing", reason, "")])

    at_stake, dated = defaultdict(list), {}
    for document in documents:
        day = day_of(document.stamps, document.seen_on, week.timezone)
        dated[document.subject_id, document.url] = day is not None and day in week
        if dated[document.subject_id, document.url] or (day is None and document.status != "failed"):
            at_stake[document.subject_id, document.source].append(document)

    heard = {source for (_, source), weeks in yields.items() if week.monday in weeks}
    by_id, rows = {subject.id: subject for subject in subjects}, []
    for (subject_id, source), its_looks in sorted(looks.items()):
        pair, weeks = (subject_id, source), yields.get((subject_id, source), {})
        found = sum(dated.get((subject_id, url), False) for urls in weeks.values() for url in urls)
        warnings = list(dict.fromkeys(look.warning for look in warned.get(pair, ()) if look.warning))
        # A week without press coverage is ordinary, unless there used to be much, or the source has none for anybody.
        is_telling = source == SOURCE or source not in heard or sum(map(len, weeks.values())) >= BUSY * len(earlier)
        if not found and is_telling and all(monday in weeks for monday in earlier):
            warnings.append(f"It fell silent, after yielding in each of the {len(earlier)} weeks before.")
        rows.append(coverage_of(by_id[subject_id], source, its_looks, at_stake[pair], found, " ".join(warnings)))
    return rows


def looks_by_pair(looks: Sequence[Look], subjects: Sequence[Subject]) -> dict[Pair, list[Look]]:
    everybody, grouped = {subject.id for subject in subjects}, defaultdict(list)
    # Hundreds of bulk files for everybody mostly end alike, and count as one.
    for look in dict.fromkeys(looks):
        for subject_id in everybody.intersection(look.subject_ids) if look.subject_ids else everybody:
            grouped[subject_id, look.source].append(look)
    return grouped
