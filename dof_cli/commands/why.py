"""`dof why` and `dof add`."""

import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from dof_cli.options import HomeOption, day_of, open_home
from dof_cli.terminal import say
from dof_core.model.errors import BadInput, DofError
from dof_core.model.week import Week

_PASTE = "You can paste it: add --title, --date and --text."


def why(
    what: Annotated[str, typer.Argument(help="A URL, an event id, a company, or words of a headline.")],
    week: Annotated[str | None, typer.Option("--week", metavar="WEEK", help="Look at this week alone.")] = None,
    home: HomeOption = None,
) -> None:
    """Say why something was picked, passed over, rejected or never seen."""
    from dof_pipeline.explain import explain

    say("\n".join(explain(open_home(home), what.strip(), Week.parse(week).monday if week else None)))


def add(
    url: Annotated[str, typer.Argument(help="The story's address.")],
    company: Annotated[str, typer.Option(metavar="NAME", help="The account that it is about.")],
    title: Annotated[str, typer.Option(help="For a page that DOF cannot read: its headline.")] = "",
    text: Annotated[str, typer.Option(help="Its text, or - to paste it on standard input.")] = "",
    day: Annotated[str, typer.Option("--date", metavar="YYYY-MM-DD", help="Its day of publication.")] = "",
    home: HomeOption = None,
) -> None:
    """Put a story that DOF missed through the pipeline."""
    from dof_cli.runner import run_week, sending_alerts
    from dof_core.model.subjects import one_called
    from dof_pipeline.collect.add import PastedStory, add_link
    from dof_pipeline.collect.jobs import daily_job
    from dof_pipeline.explain import explain
    from dof_pipeline.subjects import followed_subjects
    from dof_resources.llm.connect import connect

    pasted = None
    if title or text or day:
        if not (title and day):
            raise BadInput("A pasted story needs both --title and --date.")
        published = day_of("--date", day)
        pasted = PastedStory(title, sys.stdin.read() if text == "-" else text, published)
    opened = open_home(home)
    subject = one_called(company, followed_subjects(opened), "a followed company")
    page = add_link(daily_job(opened, [subject], datetime.now(UTC), "add"), url, pasted)
    if page.status != "fetched":
        raise DofError(f"The page could not be read ({page.status}). {page.reason} {_PASTE}")
    if page.day is None:
        raise DofError(f"The page is stored, but states no date of publication, so it belongs to no week. {_PASTE}")
    week = Week.containing(page.day, opened.settings.timezone)
    if week.monday not in opened.reports.weeks():
        say(f"Stored: {page.title}. It was published on {page.day}, and will be in the report of {week.label}.")
        return
    with sending_alerts(opened):
        # With no key here, the week's paid verdicts must not give way to the embedded judge's.
        run_week(
            opened,
            week,
            web={"offline": True},
            llm={"stored_only": not connect(opened.settings.llm, opened.keys, opened.ledger)},
        )
    say("\n".join(explain(opened, url, week.monday)))
