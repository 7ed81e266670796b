"""`dof review import` and `dof review export`."""

from pathlib import Path
from typing import Annotated

import typer

from dof_cli.options import HomeOption

review = typer.Typer(help="Analysts' decisions.", no_args_is_help=True, rich_markup_mode=None)


@review.command("import")
def import_sheet(file: Annotated[Path, typer.Argument(help="A filled review.xlsx.")], home: HomeOption = None) -> None:
    """Store a review sheet's decisions and rebuild its week, with no request and no model call."""
    from dof_cli.runner import rebuild_week, sending_alerts
    from dof_cli.summary import show_week
    from dof_cli.terminal import say
    from dof_core.model.week import Week
    from dof_pipeline.review.decisions import REBUILT_ASSETS, import_review
    from dof_resources.home.recovery import open_home

    opened = open_home(home)
    imported = import_review(opened, file)
    say(f"Decisions in {file.name}: {imported.decisions}. Newly stored: {imported.changed}.")
    # Also where nothing changed: the first import's rebuild may have been stopped.
    with sending_alerts(opened):
        for week in (Week(monday, opened.settings.timezone) for monday in imported.weeks):
            rebuild_week(opened, week, REBUILT_ASSETS)
            show_week(opened, week, sources_off=False)


@review.command("export")
def export_labels(
    file: Annotated[Path, typer.Argument(help="The JSONL file to write.")], home: HomeOption = None
) -> None:
    """Write the decisions as labelled rows for `dof score classify`."""
    import json

    from dof_cli.terminal import say
    from dof_pipeline.review.decisions import labelled_rows
    from dof_resources.home.recovery import open_home
    from dof_resources.storage.files import write_whole

    lines = [json.dumps(row) + "\n" for row in labelled_rows(open_home(home))]
    write_whole(file, "".join(lines).encode())
    say(f"Wrote {len(lines)} labelled rows to {file}.")
