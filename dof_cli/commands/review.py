"""`dof review` and `dof outcome`."""

import json
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from dof_cli.options import HomeOption, open_home
from dof_cli.terminal import say, show_table
from dof_core.model.errors import BadInput

_ROW_START = b'{"id": "'

review = typer.Typer(help="Analysts' decisions.", no_args_is_help=True, rich_markup_mode=None)


@review.command("import")
def import_sheet(file: Annotated[Path, typer.Argument(help="A filled review.xlsx.")], home: HomeOption = None) -> None:
    """Store a review sheet's decisions. Its week and later ones are rebuilt, with no request and no model call."""
    from dof_cli.runner import rebuild_weeks
    from dof_pipeline.review.decisions import REBUILT_ASSETS, import_review

    opened = open_home(home)
    stored = import_review(opened, file)
    say(f"Decisions in {file.name}: {stored.decisions}. Newly stored: {stored.changed}.")
    try:
        # Also where nothing changed: the first import's rebuild may have been stopped.
        rebuild_weeks(opened, stored.weeks, REBUILT_ASSETS)
    finally:
        for notice in stored.notices:
            say(notice, "yellow")


@review.command("rules")
def list_rules(home: HomeOption = None) -> None:
    """List the rules that were learned from decisions."""
    from dof_pipeline.review.rules import learned_rules

    if rules := learned_rules(open_home(home).ledger):
        rows = [(r.id, r.ruling.week, r.ruling.decision.analyst, r.ruling.title, r.effect) for r in rules]
        show_table(("Rule", "Week", "Analyst", "Decided story", "Effect"), rows)
        say("To remove one: dof review forget RULE")
    else:
        say("No rule has been learned yet. Rejecting, rescuing or correcting a story teaches one.")


@review.command("forget")
def forget_rules(
    rule_ids: Annotated[list[str], typer.Argument(metavar="RULE...", help="Ids from `dof review rules`.")],
    home: HomeOption = None,
) -> None:
    """Remove learned rules, and rebuild the weeks that they reached. The decisions themselves stand."""
    from dof_cli.runner import rebuild_weeks
    from dof_pipeline.review.decisions import REBUILT_ASSETS
    from dof_pipeline.review.rules import remove_rules

    opened = open_home(home)
    _ = opened.playbook  # A wrong one would stop the rebuild, so it is refused first.
    removed = remove_rules(opened.ledger, [rule_id.strip().lower() for rule_id in rule_ids])
    for rule in removed:
        say(f"Removed rule {rule.id}: {rule.effect}.")
    first = min(rule.ruling.week or date.min for rule in removed)
    rebuild_weeks(opened, [monday for monday in opened.reports.weeks() if monday >= first], REBUILT_ASSETS)


def outcome(
    event_id: Annotated[str, typer.Argument(metavar="EVENT", help="The signal's event id, as a digest shows it.")],
    result: Annotated[str, typer.Argument(help="contacted, meeting, opportunity or none.")],
    home: HomeOption = None,
) -> None:
    """Record what came of a signal. The newest dashboard shows the yield."""
    from dof_cli.runner import rebuild_weeks
    from dof_core.review.decisions import OUTCOMES, Decision
    from dof_pipeline.review.decisions import store_decisions

    if not (known := next((name for name in OUTCOMES if name == result.strip().lower()), None)):
        raise BadInput(f"{result!r} is not one of: {', '.join(OUTCOMES)}.")
    opened = open_home(home)
    stored = store_decisions(opened, [Decision(event_id=event_id.strip().lower(), outcome=known)])
    say(f"Recorded: {known}.")
    rebuild_weeks(opened, stored.weeks, ["reports"])


@review.command("export")
def export_labels(
    file: Annotated[Path, typer.Argument(help="The JSONL file to write.")], home: HomeOption = None
) -> None:
    """Write the decisions as labelled rows for `dof score classify`."""
    from dof_pipeline.review.decisions import labelled_rows
    from dof_resources.storage.files import refuse_other_kind, write_whole

    refuse_other_kind(file, "export of labelled rows", _is_export)
    opened = open_home(home)
    lines = [json.dumps(row) + "\n" for row in labelled_rows(opened.ledger, opened.taxonomy)]
    write_whole(file, "".join(lines).encode())
    say(f"Wrote {len(lines)} labelled rows to {file}.")


def _is_export(file: Path) -> bool:
    """Rows that someone added by hand make the file theirs."""
    with file.open("rb") as stream:
        opening = stream.read(len(_ROW_START))
        stream.seek(0)
        return opening == _ROW_START and all(row.startswith(_ROW_START) and b'"labelled_by": ' in row for row in stream)
