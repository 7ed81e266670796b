"""`dof status`."""

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say, show_table

WEEKS_SHOWN = 12
_COUNTS = ("urls", "signals", "picks", "to_review", "warnings")


def status(home: HomeOption = None) -> None:
    """Show the latest reports, and anything that is overdue or waiting."""
    from dof_cli.summary import show_undelivered, show_unimported_edits
    from dof_resources.home.calendar import last_complete_week, overdue_weeks
    from dof_resources.ledger.alerts import undelivered
    from dof_resources.ledger.collection.queue import PAUSED, is_paused
    from dof_resources.ledger.watch.watched import last_look

    opened = open_home(home)
    say(f"Home: {opened.path}")
    manifests = opened.reports.manifests()
    if not manifests:
        say(f"No report yet. `dof run` makes the one for {last_complete_week(opened.settings.timezone).label}.")
    else:
        headings = "Week", "Monday", "Status", "URLs", "Signals", "Picks", "To review", "Warnings", "Cost"
        rows = (
            (m["label"], m["week"], m["status"], *(m["summary"][n] for n in _COUNTS), f"${m['cost']['dollars']:.2f}")
            for m in manifests[-WEEKS_SHOWN:]
        )
        show_table(headings, rows)
        for warning in manifests[-1]["warnings"]:
            say(f"{manifests[-1]['label']}: {warning}", "yellow")
    if overdue := overdue_weeks(opened):
        first, last = overdue[0].label, overdue[-1].label
        weeks, options = (first, first) if first == last else (f"{first} to {last}", f"{first} --to {last}")
        say(f"Overdue: no report for {weeks}. Run `dof run --week {options}`, or keep `dof ui` running.", "red")
    with opened.ledger.read() as connection:
        if is_paused(connection):
            say(PAUSED, "yellow")
        if opened.settings.watch.enabled and (day := last_look(connection)):
            is_stale = day < last_complete_week(opened.settings.timezone).sunday
            advice = " Keep `dof ui` running, or run `dof watch` daily." * is_stale
            say(f"Company pages were last looked at on {day}.{advice}", "yellow" * is_stale)
        show_undelivered(undelivered(connection))
    show_unimported_edits(opened.ledger, opened.reports)
