"""`dof stage` and `dof score`."""

import gc
import json
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dof_cli.options import HomeOption, open_home
from dof_core.model.errors import BadInput

if TYPE_CHECKING:
    from dof_cli.stages import Row, Stage

StageName = Literal["page", "listing", "match", "stories", "classify", "filing", "entities", "change"]
RowsArgument = Annotated[Path, typer.Argument(help="One JSON object a line.")]
LabelsArgument = Annotated[Path | None, typer.Argument(help="One labelled JSON object a line.")]


def stage(name: StageName, rows: RowsArgument, home: HomeOption = None) -> None:
    """Run one stage on your own rows, and print a JSON line for each."""
    _, given, results = _run(name, rows, home)
    for row, result in zip(given, results, strict=True):
        print(json.dumps({"id": row["id"]} | result, default=str))


def score(name: Literal[StageName, "weeks"], rows: LabelsArgument = None, home: HomeOption = None) -> None:
    """Print how well a stage does on labelled rows, or with `weeks`, the judge on the weeks that you have reviewed."""
    if (name == "weeks") != (rows is None):
        raise BadInput("Give a stage and its labelled rows, as in `dof score classify rows.jsonl`, or `weeks` alone.")
    if rows is None:
        from dof_pipeline.review.scores import score_reviewed_weeks

        measures = score_reviewed_weeks(open_home(home))
    else:
        chosen, given, results = _run(name, rows, home)
        measures = chosen.score(given, list(results))
    if not measures:
        raise BadInput(f"{rows} holds no labels for the stage '{name}'. docs/quality.md lists the fields.")
    width = max(map(len, measures))
    for measure, value in measures.items():
        print(f"{measure:{width}}  {value:.3f}" if isinstance(value, float) else f"{measure:{width}}  {value}")


def _run(name: str, file: Path, home: Path | None) -> tuple["Stage", list["Row"], Iterable["Row"]]:
    from dof_cli.stages import Inputs
    from dof_cli.stages.files import read_rows

    chosen: Stage = import_module(f"dof_cli.stages.{name}").STAGE
    gc.freeze()  # Walking what the imports made, again and at exit, is a tenth of a short run.
    rows = read_rows(file, chosen.required)
    return chosen, rows, chosen.run(Inputs(rows, file.parent, home))
