"""A month's digests, from the weekly tables."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import polars as pl

from dof_core.catalog import CLASSIFIED_EVENTS
from dof_core.language.display import day_text
from dof_core.model.errors import BadInput
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.render.digest import OVERVIEW_HEADING, render_digests
from dof_core.topics.digest import TopicDigest, make_digests
from dof_core.topics.months import mondays_of, month_text, months_of, parse_month
from dof_core.topics.overview import INSTRUCTIONS, Overview, check_overview, overview_material
from dof_pipeline.topics.volumes import LONGEST_MONTH, stored_volumes
from dof_resources.home import Home
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.subjects import ever_listed
from dof_resources.llm.client import Llm, Question
from dof_resources.storage.files import write_whole
from dof_resources.storage.frames import rows_of
from dof_resources.storage.places import Place
from dof_resources.storage.report_folder import Reports
from dof_resources.storage.tables import Tables


def digest_folder(storage: Place, month: date) -> Place:
    return storage / "digests" / f"{month:%Y-%m}"


def digest_months(storage: Place) -> list[date]:
    return [parse_month(file.parent.name) for file in storage.glob("digests/[12][0-9][0-9][0-9]-[01][0-9]/index.html")]


def topics_of_month(ledger: Ledger, tables: Tables, month: date) -> list[Subject]:
    """All that any of its judged weeks followed, as the latest of them names each."""
    with ledger.read() as connection:
        listed = ever_listed(connection, _judged_weeks(tables, month))
    return [subject for subject in listed if subject.kind != "account"]


def require_topics(home: Home, month: date) -> list[Subject]:
    if topics := topics_of_month(home.ledger, home.tables, month):
        return topics
    mondays = mondays_of(month)
    raise BadInput(
        f"No week of {month_text(month)} was run with topics. List some in {home.path / 'topics.yaml'}, "
        f"and run the month's weeks, from `dof run --week {mondays[0]}` on."
    )


def missing_weeks(tables: Tables, month: date) -> str:
    """A sentence, or nothing."""
    judged = _judged_weeks(tables, month)
    missing = [day_text(monday, year=False) for monday in mondays_of(month) if monday not in judged]
    return f"Not run yet, so missing here: the week{'s' * (len(missing) > 1)} of {', '.join(missing)}." * bool(missing)


def write_digests(home: Home, month: date, llm: Llm | None) -> list[TopicDigest]:
    digests = _digests_of(home, month)
    if llm and home.settings.topics.overview:
        digests = _with_overviews(llm, digests)
    for name, content in _files_of(home.reports, home.tables, month, digests).items():
        write_whole(digest_folder(home.storage, month) / name, content)
    return digests


def refresh_digests(home: Home, week: Week) -> None:
    """The week's months so far, for its dashboard to link to. A digest with an overview stays as it was paid for."""
    for month in months_of(week):
        folder = digest_folder(home.storage, month)
        heading = f"\n{OVERVIEW_HEADING}\n".encode()
        kept = {file.stem for file in folder.glob("*.md") if heading in file.read_bytes()}
        for name, content in _files_of(home.reports, home.tables, month, _digests_of(home, month)).items():
            if name.rpartition(".")[0] not in kept:
                write_whole(folder / name, content)


def _files_of(reports: Reports, tables: Tables, month: date, digests: Sequence[TopicDigest]) -> dict[str, bytes]:
    mondays = mondays_of(month)
    folders = {monday: folder.name for monday, folder in reports.current().items() if monday in mondays}
    return render_digests(month, digests, missing_weeks(tables, month), folders)


def _digests_of(home: Home, month: date) -> list[TopicDigest]:
    """Later weeks are read too, as they hold the month's late stories and the monthly topics."""
    topics, mondays = require_topics(home, month), mondays_of(month)
    first, last = mondays[0], mondays[-1] + LONGEST_MONTH
    events = [
        event
        for monday in home.tables.partitions(CLASSIFIED_EVENTS)
        if first <= monday <= last
        for event in rows_of(
            JudgedEvent, home.tables.published.frame(CLASSIFIED_EVENTS, monday).filter(pl.col("kind") != "account")
        )
    ]
    return make_digests(
        month, topics, events, stored_volumes(home.tables, first, last), home.settings.topics.digest_stories
    )


def _judged_weeks(tables: Tables, month: date) -> list[date]:
    return [monday for monday in mondays_of(month) if tables.file(CLASSIFIED_EVENTS, monday).exists()]


def _with_overviews(llm: Llm, digests: Sequence[TopicDigest]) -> list[TopicDigest]:
    """One story needs no overview. The first tier's come first, and are the last that the budget leaves out."""
    asked = sorted((digest for digest in digests if len(digest.stories) > 1), key=lambda digest: digest.topic.tier)
    questions = [
        Question(
            purpose="digest",
            instructions=INSTRUCTIONS,
            context=f"Topic: {digest.topic.name} ({digest.topic.kind})",
            material=overview_material(digest.stories),
            form=Overview,
            size="large",
            check=partial(check_overview, topic=digest.topic.name, stories=digest.stories),
        )
        for digest in asked
    ]
    written = {
        digest.topic.id: replace(digest, overview=reply.answer.claims)
        if reply.answer
        else replace(digest, overview_problem=reply.problem)
        for digest, reply in zip(asked, llm.ask(questions), strict=True)
    }
    return [written.get(digest.topic.id, digest) for digest in digests]
