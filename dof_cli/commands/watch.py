"""`dof watch` and `dof reprocess`."""

from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say, show_table, showing_progress
from dof_core.language.display import counted
from dof_core.model.errors import BadInput, DofError
from dof_core.model.week import Week

if TYPE_CHECKING:
    from dof_core.model.subjects import Subject

CompanyOption = Annotated[str | None, typer.Option(metavar="NAME", help="This account alone.")]
_SHOWN = 30


def watch(company: CompanyOption = None, home: HomeOption = None) -> None:
    """Look at the accounts' own pages now, and show what changed today."""
    from dof_cli.summary import show_undelivered
    from dof_pipeline.handoff.alerts import deliver
    from dof_pipeline.subjects import followed_subjects
    from dof_pipeline.watch.daily import watch_pages
    from dof_pipeline.watch.weekly import day_outcomes, page_events_between, watched_among

    opened, now = open_home(home), datetime.now(UTC)
    if not opened.settings.watch.enabled:
        raise BadInput("The page watch is off. Set watch.enabled to true in settings.yaml.")
    if not (subjects := watched_among(opened.settings, _chosen(followed_subjects(opened), company))):
        raise BadInput("There is no website or page to watch. Add a `website` column to the account list.")
    with showing_progress() as progress:
        watch_pages(opened, subjects, now, progress)
    today = opened.settings.day_at(now)
    outcomes = day_outcomes(opened.ledger, today, subjects)
    failures = [(name, url, reason) for name, url, reason in outcomes if reason]
    seen = page_events_between(opened.ledger, opened.settings.watch, today, today, subjects)
    events = [event for event in seen if not event.duplicate_of]
    changes = counted(len(events), "change")
    say(f"Looked at {counted(len(outcomes), 'page')}: {changes} today, {len(failures):,} not read.")
    if events:
        show_table(
            ("Company", "Change", "Importance"), ((e.company, e.title, f"{e.importance:.2f}") for e in events[:_SHOWN])
        )
    if failures:
        show_table(("Company", "Not read", "Why"), failures[:_SHOWN])
    show_undelivered(deliver(opened))
    if outcomes and len(failures) == len(outcomes):
        raise DofError("No page could be read. Check the network and the proxy variables with `dof doctor`.")


def reprocess(
    since: Annotated[str | None, typer.Option(metavar="DAY", help="From this day or week on. Default: all.")] = None,
    company: CompanyOption = None,
    home: HomeOption = None,
) -> None:
    """Run today's rules on the stored snapshots of company pages. Nothing is fetched."""
    from dof_pipeline.subjects import followed_subjects
    from dof_pipeline.watch.reprocess import reprocess_pages

    first = _day(since) if since else date.min
    opened = open_home(home)
    subjects = _chosen(followed_subjects(opened), company)
    with showing_progress() as progress:
        done = reprocess_pages(opened.ledger, opened.locks, opened.settings.watch, subjects, first, progress)
    say(
        f"Read {counted(done.snapshots, 'snapshot')} again: {counted(done.events, 'event')}, "
        f"{done.added:,} of them new; {done.withdrawn:,} withdrawn."
    )
    if done.events or done.withdrawn:
        say("`dof rebuild --week WEEK` brings a week's report up to date.")


def _chosen(subjects: list["Subject"], company: str | None) -> list["Subject"]:
    from dof_core.model.subjects import one_called

    return [one_called(company, subjects, "an account")] if company else subjects


def _day(text: str) -> date:
    monday = Week.parse(text).monday
    return monday if "w" in text.lower() else date.fromisoformat(text.strip())
