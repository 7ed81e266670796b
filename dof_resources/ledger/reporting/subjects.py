"""Who is followed: ids that outlast renames, and the list that each week used."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, Date, Select, Table, Text, delete, select

from dof_core.model.hashing import digest
from dof_core.model.subjects import Subject
from dof_core.model.text import ascii_slug, fold
from dof_core.model.urls import canonical_url
from dof_resources.ledger.database import upsert
from dof_resources.ledger.schema import CleanText, metadata

subjects = Table(
    "subjects",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("website", CleanText, nullable=False),
    Column("ticker", CleanText, nullable=False),
)
week_subjects = Table(
    "week_subjects",
    metadata,
    Column("week", Date, primary_key=True),
    Column("subjects", Text, nullable=False),
)
planned_subjects = Table(
    "planned_subjects",
    metadata,
    Column("week", Date, primary_key=True),
    Column("subjects", Text, nullable=False),
)
"""The list of a collection that has not ended. Until it does, the week's reports keep the list that they had."""
_LIST = TypeAdapter(list[Subject])


def identify(connection: Connection, listed: Sequence[Subject]) -> list[Subject]:
    """Give each subject its id: that of its name or, if renamed, of its website, ticker or former name."""
    stored = connection.execute(select(subjects).order_by(subjects.c.id)).all()
    by_name = {(row.kind, row.name_key): row.id for row in stored}
    listed_names = {(subject.kind, fold(subject.name)) for subject in listed}
    unlisted: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for row in stored:
        if (row.kind, row.name_key) not in listed_names:
            for clue in ("website", "ticker", "name_key"):
                unlisted[row.kind, clue, getattr(row, clue)].append(row.id)

    taken, inherited = {row.id for row in stored}, set()
    identified = []
    for subject in listed:
        clues = [("website", canonical_url(subject.website)), ("ticker", subject.ticker)]
        clues += [("name_key", fold(alias)) for alias in subject.aliases]
        matches = (unlisted[subject.kind, clue, value] for clue, value in clues if value)
        former = next((ids[0] for ids in matches if len(ids) == 1 and ids[0] not in inherited), None)
        subject_id = by_name.get((subject.kind, fold(subject.name))) or former or _new_id(subject, taken)
        taken.add(subject_id)
        inherited.add(subject_id)
        identified.append(replace(subject, id=subject_id))

    unchanged = {tuple(row) for row in stored}
    rows = [(s.id, s.kind, fold(s.name), canonical_url(s.website), s.ticker) for s in identified]
    upsert(connection, subjects, [dict(zip(subjects.c.keys(), r, strict=True)) for r in rows if r not in unchanged])
    return sorted(identified, key=lambda subject: subject.id)


def plan_list(connection: Connection, week: date, listed: list[Subject]) -> None:
    upsert(connection, planned_subjects, [{"week": week, "subjects": _LIST.dump_json(listed).decode()}])


def planned_list(connection: Connection, week: date) -> list[Subject]:
    return _LIST.validate_json(connection.scalar(_planned(week)) or "[]")


def keep_planned_list(connection: Connection, week: date) -> None:
    if stored := connection.scalar(_planned(week)):
        upsert(connection, week_subjects, [{"week": week, "subjects": stored}])
        connection.execute(delete(planned_subjects).where(planned_subjects.c.week == week))


def list_of(connection: Connection, week: date | None = None) -> list[Subject]:
    """The list that this week last ran with; without a week, the latest week's."""
    query = select(week_subjects.c.subjects).order_by(week_subjects.c.week.desc()).limit(1)
    stored = connection.scalar(query.where(week_subjects.c.week == week) if week else query)
    return _LIST.validate_json(stored) if stored else []


def ever_listed(connection: Connection, weeks: Sequence[date]) -> list[Subject]:
    """All that any of these weeks followed, as the latest of them has each."""
    return list({subject.id: subject for week in sorted(weeks) for subject in list_of(connection, week)}.values())


def last_known(connection: Connection, subject_ids: set[str]) -> dict[str, Subject]:
    """Subjects as the latest list that held them gave them. One that no week ran with is known by its id."""
    found: dict[str, Subject] = {}
    for stored in connection.scalars(select(week_subjects.c.subjects).order_by(week_subjects.c.week.desc())):
        if len(found) == len(subject_ids):
            break
        found = {s.id: s for s in _LIST.validate_json(stored) if s.id in subject_ids} | found
    return {subject_id: found.get(subject_id) or Subject(name=subject_id, id=subject_id) for subject_id in subject_ids}


def _planned(week: date) -> Select[str]:
    return select(planned_subjects.c.subjects).where(planned_subjects.c.week == week)


def _new_id(subject: Subject, taken: set[str]) -> str:
    slug = ascii_slug(subject.name)
    slug = slug if subject.kind == "account" else f"{subject.kind}-{slug}"
    while not slug or slug in taken:
        slug = f"{slug}-{digest(subject.name, size=3)}".lstrip("-")
    return slug
