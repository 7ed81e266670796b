"""`dof brief`."""

from typing import Annotated

import typer

from dof_cli.options import HomeOption, day_of, open_home
from dof_cli.terminal import say
from dof_core.language.display import counted


def brief(
    company: Annotated[str, typer.Argument(help="An account's name, alias or ticker.")],
    since: Annotated[str, typer.Option(metavar="YYYY-MM-DD", help="The first day. Default: all reports.")] = "",
    home: HomeOption = None,
) -> None:
    """Write an account's story as one page to print for a meeting."""
    from dof_core.render.brief import render_brief
    from dof_pipeline.brief import gather_brief
    from dof_resources.storage.files import write_whole

    first_day = day_of("--since", since) if since else None
    opened = open_home(home)
    story = gather_brief(opened.ledger, opened.tables.published, opened.reports.weeks(), company.strip(), first_day)
    file = opened.path / "briefs" / f"{story.account.id}.html"
    write_whole(file, render_brief(story))
    say(f"{story.account.name}: {counted(len(story.signals), 'signal')} since {story.since}.")
    say(f"Brief: {file}")
