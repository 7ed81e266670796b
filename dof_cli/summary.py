"""A published week, as the terminal shows it."""

from collections import Counter
from collections.abc import Sequence

from dof_cli.terminal import say, show_table
from dof_core.catalog import RANKINGS
from dof_core.render.text import counted
from dof_core.week import Week
from dof_resources.home import Home
from dof_resources.ledger.alerts import Undelivered
from dof_resources.ledger.decisions import imported_hashes
from dof_resources.report_folder import read_manifest


def show_week(home: Home, week: Week, *, sources_off: bool = True) -> None:
    folder = home.reports.of(week.monday)
    manifest = read_manifest(folder) or {}
    counts = manifest["counts"]
    say(f"\nWeek {week.label}: {week.monday:%d %b} to {week.sunday:%d %b %Y}", "bold")
    picks = home.tables.frame(RANKINGS, week.monday).filter("pick").iter_rows(named=True)
    rows = [(p["vertical"] if p["rank"] == 1 else "", _signal(p), p["category"], p["strength"]) for p in picks]
    if rows:
        show_table(("Vertical", "Pick", "Category", "Strength"), rows)
    else:
        say("No signal this week.")
    sizes = (counted(counts[f"{noun.lower()}s"], noun) for noun in ("account", "URL", "event", "signal", "pick"))
    say(f"\n{', '.join(sizes)}. Every URL is accounted for. Cost: ${manifest['cost']['dollars']:.2f}.")
    for source, states in manifest["coverage"]["by_source"].items():
        say(f"  {source}: {', '.join(f'{count:,} {state}' for state, count in states.items())}", "dim")
    if sources_off:
        for source, remedy in manifest["coverage"]["sources_off"].items():
            say(f"  {source}: off. {remedy}", "dim")
    for warning in manifest["warnings"]:
        say(f"Warning: {warning}", "yellow")
    say(f"Report: {folder}")


def show_unimported_edits(home: Home) -> None:
    with home.ledger.read() as connection:
        imported = imported_hashes(connection)
    for file, hashed in home.reports.edited_reviews():
        if hashed not in imported:
            say(f'Edits that were never imported are kept. To use them: dof review import "{file}"', "yellow")


def show_undelivered(waiting: Sequence[Undelivered]) -> None:
    for (channel, problem), count in Counter((alert.channel, alert.problem) for alert in waiting).items():
        say(f"Alerts that wait for {channel}: {count} ({problem or 'not tried yet'}). They are tried again.", "yellow")


def _signal(pick: dict[str, object]) -> str:
    tags = [tag for tag in ("late", "provisional") if pick[tag]]
    headline, company = str(pick["headline"]), str(pick["company"])
    named = headline if company.split()[0].lower() in headline.lower() else f"{company}: {headline}"
    return f"{named} ({', '.join(tags)})" if tags else named
