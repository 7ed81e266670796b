"""`dof playbook try`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dof_cli.options import HomeOption, ToOption, open_home
from dof_cli.terminal import say, show_table
from dof_core.language.display import counted
from dof_core.model.errors import BadInput
from dof_core.model.week import Week

if TYPE_CHECKING:
    from dof_pipeline.playbook import PlaybookTrial

playbook = typer.Typer(help="What your firm sells.", no_args_is_help=True, rich_markup_mode=None)
_USUAL_WEEKS = 4


@playbook.command("try")
def try_edit(
    file: Annotated[Path | None, typer.Argument(help="The playbook to try. Default: the home's.")] = None,
    week: Annotated[str | None, typer.Option("--week", metavar="WEEK", help="Default: the last four reported.")] = None,
    to: ToOption = None,
    home: HomeOption = None,
) -> None:
    """Show how a playbook would change past weeks' picks. Nothing is published or sent."""
    from dof_cli.weeks import chosen_weeks
    from dof_core.playbook.file import read_playbook
    from dof_pipeline.playbook import try_playbook
    from dof_resources.storage.user_files import read_user_file

    opened = open_home(home)
    if not (tried := read_playbook(read_user_file(file), str(file), opened.taxonomy) if file else opened.playbook):
        raise BadInput(f"{opened.path} has no playbook.yaml. Name a file, or start from `dof init --playbook NAME`.")
    reported = opened.reports.weeks()
    asked = [one.monday for one in chosen_weeks(opened.settings, week, to)] if week or to else reported[-_USUAL_WEEKS:]
    if not (mondays := [monday for monday in asked if monday in reported]):
        raise BadInput("There is no report to try it on in these weeks. Run `dof run` first.")
    for trial in try_playbook(opened, tried, mondays):
        _show(trial, list(tried.offerings))
    say("\nNothing was published. To apply the home's playbook.yaml to a past week: dof rebuild --week WEEK")


def _show(trial: "PlaybookTrial", offerings: list[str]) -> None:
    from dof_core.render.wording import named_headline

    before = {signal.event_id: signal for signal in trial.published if signal.pick}
    after = {signal.event_id for signal in trial.tried if signal.pick}
    moved = [signal for signal in trial.tried if signal.pick != (signal.event_id in before)]
    kept = f"{counted(len(after & before.keys()), 'pick')} kept"
    changes = f"{kept}, {len(after - before.keys())} in, {len(before.keys() - after)} out"
    say(f"\nWeek {Week(trial.monday).label}: {changes}.", "bold")
    if moved:
        rows = [
            (s.vertical, "in" if s.pick else "out", named_headline(s), s.strength, s.offering, s.trigger or s.fit_by)
            for s in moved
        ]
        show_table(("Vertical", "", "Signal", "Strength", "Offering", "Fits by"), rows)
    counts = (f"{name} {sum(signal.offering == name for signal in trial.tried):,}" for name in offerings)
    say(f"Signals that fit, of {len(trial.tried):,}: {', '.join(counts)}.")
    if any(signal.fit_by == "llm" for signal in trial.published):
        say("An LLM matched this week's published picks. This trial matched locally, so a run may differ.", "dim")
