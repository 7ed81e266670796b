"""Company pages: changes found and false alarms beside a diff of visible text, and F1 on people and plans.

    python -m benchmarks.watch_quality DATA

DATA holds pages.jsonl and pairs.jsonl. Sites are split by a hash; errors were read on the "tuning" part alone,
except those in plans.
"""

import argparse
import tempfile
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from benchmarks.scores import show
from dof_cli.stages import Inputs, Row, change, entities
from dof_cli.stages.files import read_rows
from dof_core.model.hashing import digest
from dof_core.model.urls import site_of
from dof_resources.home import Home


def part_of(row: Row) -> str:
    return "held out" if int(digest(site_of(row["url"])), 16) % 5 >= 3 else "tuning"


def visible_text(body: bytes) -> list[str]:
    tree = LexborHTMLParser(body)
    tree.strip_tags(["script", "style", "noscript", "template"])
    return tree.body.text(separator=" ").split() if tree.body else []


def report(name: str, stage_score, rows: list[Row], results: list[Row]) -> None:
    for part in ("tuning", "held out", "all"):
        chosen = [(row, result) for row, result in zip(rows, results, strict=True) if part in {part_of(row), "all"}]
        measures = stage_score([row for row, _ in chosen], [result for _, result in chosen])
        show(f"{name}, {part}", measures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(Path(scratch))
        pairs = Inputs(read_rows(folder / "pairs.jsonl", change.STAGE.required), folder, home)
        diffs = [
            {"events": visible_text(pairs.read(r["old"])) != visible_text(pairs.read(r["new"]))} for r in pairs.rows
        ]
        report("visible-text diff", change.score, list(pairs.rows), diffs)
        report("DOF", change.score, list(pairs.rows), list(change.run(pairs)))
        pages = Inputs(read_rows(folder / "pages.jsonl", entities.STAGE.required), folder, home)
        report("DOF", entities.score, list(pages.rows), list(entities.run(pages)))


if __name__ == "__main__":
    main()
