"""A published week, as the terminal shows it."""

import csv
import io
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from dof_cli.terminal import say, show_table
from dof_core.catalog import RANKINGS, TOPIC_VOLUMES
from dof_core.language.display import counted
from dof_core.model.rows import Signal
from dof_core.model.text import some_names
from dof_core.model.week import Week
from dof_core.topics.rows import GROUP
from dof_resources.ledger.alerts import Undelivered
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.reporting.decisions import imported_hashes
from dof_resources.storage.places import Place
from dof_resources.storage.report_folder import Reports, read_manifest

if TYPE_CHECKING:  # `dof status` needs neither Polars nor the renderers.
    from dof_resources.storage.tables import Tables

SIGNALS_SHOWN = 20


def show_week(reports: Reports, tables: "Tables", week: Week, *, sources_off: bool = True) -> None:
    from dof_resources.storage.frames import rows_of

    folder = reports.of(week.monday)
    manifest = read_manifest(folder) or {}
    counts = manifest["counts"]
    say(f"\nWeek {week.label}: {week.monday:%d %b} to {week.sunday:%d %b %Y}", "bold")
    picks = rows_of(Signal, tables.published.frame(RANKINGS, week.monday).filter("pick"))
    rows = [(p.vertical if p.rank == 1 else "", _pick_text(p), p.category, p.strength) for p in picks]
    if rows:
        show_table(("Vertical", "Pick", "Category", "Strength"), rows)
    else:
        say("No signal was strong enough to be picked." if counts["signals"] else "No signal this week.")
    sizes = (counted(counts[f"{noun.lower()}s"], noun) for noun in ("account", "URL", "event", "signal", "pick"))
    say(f"\n{', '.join(sizes)}. Every URL is accounted for. Cost: ${manifest['cost']['dollars']:.2f}.")
    for source, states in manifest["coverage"]["by_source"].items():
        say(f"  {source}: {', '.join(f'{count:,} {state}' for state, count in states.items())}", "dim")
    if sources_off:
        for source, remedy in manifest["coverage"]["sources_off"].items():
            say(f"  {source}: off. {remedy}", "dim")
    if counts["topics"]:
        _show_topics(tables, week, counts["topics"])
    for warning in manifest["warnings"]:
        say(f"Warning: {warning}", "yellow")
    say(f"Report: {folder}")


def published_signals(reports: Reports, week: Week) -> dict[str, list[str]]:
    """The headlines in the week's report, by account. Nothing where the week has no report."""
    folder = reports.of(week.monday)
    try:
        accounts, signals = (
            list(csv.DictReader(io.StringIO((folder / name).read_bytes().decode("utf-8-sig", "replace"))))
            for name in ("accounts.csv", "signals.csv")
        )
    except (OSError, csv.Error):
        return {}
    headlines: dict[str, list[str]] = {row.get("company", ""): [] for row in accounts}
    for row in signals:
        headlines.setdefault(row.get("company", ""), []).append(row.get("headline", ""))
    return headlines


def show_taken_out(reports: Reports, week: Week, before: dict[str, list[str]]) -> None:
    """What a run on another account list has removed from a published report."""
    after = published_signals(reports, week)
    if not (gone := [company for company in before if company not in after]):
        return
    kept = {headline for headlines in after.values() for headline in headlines}
    lost = [f"{company}: {headline}" for company in gone for headline in before[company] if headline not in kept]
    say(
        f"Warning: this run replaced the week's report, and took out {counted(len(gone), 'account')} "
        f"({some_names(gone)}) with {counted(len(lost), 'signal')}.",
        "yellow",
    )
    for line in lost[:SIGNALS_SHOWN]:
        say(f"  {line}", "yellow")
    say(
        f"The earlier report is kept as a revision. To bring it back, run `dof run --week {week.label}` on the "
        "earlier list. To try a list without this, give another --home.",
        "yellow",
    )


def show_digests(ledger: Ledger, tables: "Tables", storage: Place, month: date) -> None:
    from dof_pipeline.topics.digests import digest_folder, missing_weeks, topics_of_month

    topics = counted(len(topics_of_month(ledger, tables, month)), "topic")
    say(f"Digests of {topics}: {digest_folder(storage, month) / 'index.html'}")
    if gap := missing_weeks(tables, month):
        say(f"  {gap}", "dim")


def show_unimported_edits(ledger: Ledger, reports: Reports) -> None:
    with ledger.read() as connection:
        imported = imported_hashes(connection)
    for file, hashed in reports.edited_reviews():
        if hashed not in imported:
            say(f'Edits that were never imported are kept. To use them: dof review import "{file}"', "yellow")


def show_undelivered(waiting: Sequence[Undelivered]) -> None:
    if waiting:
        from dof_pipeline.handoff.alerts import waiting_lines

        for line in waiting_lines(waiting):
            say(line, "yellow")


def _show_topics(tables: "Tables", week: Week, topics: int) -> None:
    from dof_core.render.dashboard.topics import spike_text

    rows = tables.read(TOPIC_VOLUMES, week.monday)
    stories = sum(row.stories for row in rows if row.kind == GROUP)
    say(f"{counted(topics, 'topic')}, {counted(stories, 'story', 'stories')}.")
    for spike in (row for row in rows if row.new_spike):
        say(f"  A spike in {spike.topic} ({spike.kind}): {spike_text(spike)}.", "yellow")


def _pick_text(pick: Signal) -> str:
    from dof_core.render.wording import named_headline

    marks = {"late": pick.late, "provisional": pick.provisional, "headline only": pick.headline_only}
    tags = ", ".join(tag for tag, applies in marks.items() if applies)
    return f"{named_headline(pick)} ({tags})" if tags else named_headline(pick)
