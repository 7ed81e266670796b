"""The people and plans on a company's page."""

from collections.abc import Iterator, Sequence

from dof_cli.stages import Inputs, Measures, Row, Stage
from dof_cli.stages.measures import f1, mean, precision_recall
from dof_core.model.errors import BadInput
from dof_core.model.hits import Failed
from dof_core.watch.content import Content, plain_key
from dof_core.watch.extract.page import read_content
from dof_core.watch.surfaces import surface_named


def run(inputs: Inputs) -> Iterator[Row]:
    for row in inputs.rows:
        read = read_content(inputs.read(row["file"]), row["url"], surface_named(row["surface"]))
        content = Content() if isinstance(read, Failed) else read
        plans = [
            {
                "name": plan.name,
                "price": plan.price and plan.price.amount,
                "currency": (plan.price and plan.price.currency) or None,
                "period": (plan.price and plan.price.period) or None,
            }
            for plan in content.plans
        ]
        people = [{"name": person.name, "title": person.title or None} for person in content.people]
        yield {"people": people, "plans": plans} | ({"failed": read.reason} if isinstance(read, Failed) else {})


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    measures: Measures = {}
    for kind in ("people", "plans"):
        pages = [
            f1(*precision_recall(_names(result, kind), _names(row, kind)))
            for row, result in zip(rows, results, strict=True)
            if row.get(kind) is not None
        ]
        if pages:
            measures |= {f"{kind} pages": len(pages), f"{kind} F1": mean(pages)}
    return measures


def _names(row: Row, kind: str) -> set[str]:
    try:
        return {plain_key(entry["name"]) for entry in row[kind]}
    except (TypeError, KeyError, AttributeError):
        raise BadInput(f"Row {row['id']}: '{kind}' must be a list of objects, each with a name.") from None


STAGE = Stage(required=("url", "file", "surface"), run=run, score=score)
