"""The judge's verdict on each headline: the LLM's where a key is set, else the embedded judge's."""

from collections.abc import Iterator, Sequence

from dof_cli.stages import Inputs, Measures, Row, Stage
from dof_cli.stages.match import subject_of
from dof_cli.stages.measures import f1, mean, precision_recall
from dof_core.inputs.settings.report import ReportSettings
from dof_core.language.money import dollars_in
from dof_core.signals.verdict import NONE, Case, Verdict
from dof_pipeline.judging.verdicts import judge_cases
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent


def case_of(row: Row) -> Case:
    return Case(subject_of(row), row["title"], str(row.get("text") or ""), official=row.get("official") is True)


def result_of(verdict: Verdict, judge: str, settings: ReportSettings) -> Row:
    """A rumour or a recap keeps its category, and is not announced."""
    category = verdict.category if verdict.direct_party else NONE
    return {
        "category": category,
        "announced": category != NONE and verdict.timing == "announced",
        "confidence": verdict.confidence,
        "held": settings.holds(verdict.confidence, judge),
        "amount_usd": dollars_in(verdict.amount),
        **verdict.model_dump(include={"subtype", "role", "strength", "counterparties", "amount", "evidence", "reason"}),
    }


def run(inputs: Inputs) -> Iterator[Row]:
    return results_for(inputs.home, [case_of(row) for row in inputs.rows])


def results_for(home: Home, cases: Sequence[Case]) -> Iterator[Row]:
    for judgement in judge_cases(home, cases, Silent()):
        unjudged = {"category": None, "announced": False, "confidence": 0.0, "held": True, "reason": judgement.problem}
        result = result_of(judgement.verdict, judgement.judge, home.settings.report) if judgement.verdict else unjudged
        yield result | {"judge": judgement.judge}


def score(rows: Sequence[Row], results: Sequence[Row]) -> Measures:
    pairs = [(row, result) for row, result in zip(rows, results, strict=True) if isinstance(row.get("category"), str)]
    if not pairs:
        return {}
    true, found = ([pair[side]["category"] for pair in pairs] for side in (0, 1))

    def measured(*wanted: str) -> tuple[float, float]:
        return precision_recall(*({n for n, name in enumerate(names) if name in wanted} for names in (found, true)))

    precision, recall = measured(*{*true, *found} - {NONE, None})
    valid = [got for _, got in pairs if got["announced"]]
    measures = {
        "rows": len(pairs),
        "unjudged": found.count(None),
        "category_right": mean(row["category"] == got["category"] for row, got in pairs),
        "macro_f1": mean(f1(*measured(category)) for category in sorted(set(true))),
        "signal_precision": precision,
        "signal_recall": recall,
        "right_without_review": mean(row["category"] == got["category"] for row, got in pairs if not got["held"]),
        "valid_held": mean(got["held"] for got in valid),
    }
    timed = [(row, got) for row, got in pairs if row.get("announced") is not None and row["category"] != NONE]
    if timed := [(row, got) for row, got in timed if got["category"] not in (NONE, None)]:
        measures["announced_right"] = mean(row["announced"] == got["announced"] for row, got in timed)
    return measures


STAGE = Stage(required=("company", "title"), run=run, score=score)
