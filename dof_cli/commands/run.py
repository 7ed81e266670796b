"""`dof run` and `dof rebuild`."""

from pathlib import Path
from typing import Annotated

import typer

from dof_cli.options import AccountsOption, HomeOption, ToOption, WeekOption, open_home


def run(
    week: WeekOption = None,
    to: ToOption = None,
    accounts: AccountsOption = None,
    replay: Annotated[Path | None, typer.Option(metavar="FILE", help="Answer every request from this WARC.")] = None,
    skip_discovery: Annotated[bool, typer.Option("--skip-discovery", help="Only fetch links already known.")] = False,
    refresh: Annotated[bool, typer.Option("--refresh", help="Look again for links in a finished week.")] = False,
    home: HomeOption = None,
) -> None:
    """Collect, judge and report one week or a range. Stopped midway, the same command goes on."""
    from dof_resources.web.archive import load_archive

    if replay:
        load_archive(replay.resolve())  # Before the imports below, which take seconds.
    from dof_cli.preflight import check_inputs, show_bill
    from dof_cli.runner import run_week, sending_alerts
    from dof_cli.summary import published_signals, show_taken_out, show_unimported_edits, show_week
    from dof_cli.weeks import chosen_weeks

    opened = open_home(home)
    weeks = chosen_weeks(opened.settings, week, to)
    check_inputs(opened, accounts)
    show_bill(opened, accounts)
    web = {"replay": _absolute(replay), "discover": not skip_discovery, "refresh": refresh}
    with sending_alerts(opened):
        for one in weeks:
            before = published_signals(opened.reports, one)
            run_week(opened, one, web=web, llm={"batch": len(weeks) > 1}, accounts=_absolute(accounts))
            show_week(opened.reports, opened.tables, one, sources_off=one == weeks[-1])
            show_taken_out(opened.reports, one, before)
    show_unimported_edits(opened.ledger, opened.reports)


def rebuild(week: WeekOption = None, to: ToOption = None, home: HomeOption = None) -> None:
    """Make a week's tables and report again from the ledger, with no request and no model call."""
    from dof_cli.runner import rebuild_weeks
    from dof_cli.summary import show_unimported_edits
    from dof_cli.weeks import chosen_weeks

    opened = open_home(home)
    _ = opened.playbook  # A wrong one is refused before any table changes.
    rebuild_weeks(opened, [one.monday for one in chosen_weeks(opened.settings, week, to)])
    show_unimported_edits(opened.ledger, opened.reports)


def _absolute(file: Path | None) -> str:
    return str(file.resolve()) if file else ""
