"""Whether each headline names its company. The file's companies stand for the account list."""

from collections.abc import Iterator, Sequence

from dof_cli.stages import Inputs, Measures, Row, Stage
from dof_cli.stages.measures import f1, precision_recall
from dof_core.model.subjects import Subject
from dof_core.names.matcher import NameMatcher


def subject_of(row: Row) -> Subject:
    aliases = row.get("aliases") or ()
    return Subject(
        name=row["company"],
        website=str(row.get("website") or ""),
        vertical=str(row.get("vertical") or ""),
        country=str(row.get("country") or ""),
        ticker=str(row.get("ticker") or ""),
        aliases=tuple(map(str, aliases if isinstance(aliases, list | tuple) else str(aliases).split(";"))),
    )


def run(inputs: Inputs) -> Iterator[Row]:
    subjects = [subject_of(row) for row in inputs.rows]
    matcher = NameMatcher(subjects)
    for subject, row in zip(subjects, inputs.rows, strict=True):
        yield {"names_company": matcher.names(subject, row["title"], str(row.get("text") or ""))}


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    labelled = [place for place, row in enumerate(rows) if row.get("names_company") is not None]
    if not labelled:
        return {}
    found, true = ({place for place in labelled if side[place]["names_company"]} for side in (results, rows))
    precision, recall = precision_recall(found, true)
    return {"rows": len(labelled), "precision": precision, "recall": recall, "f1": f1(precision, recall)}


STAGE = Stage(required=("company", "title"), run=run, score=score)
