"""The embedded judge beside MiniLM with logistic regression: `python -m benchmarks.classifier DATA_FOLDER`.

Needs scikit-learn. Figures are given for two halves of the companies, to show how much they vary.
"""

import argparse
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import psutil
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.scores import show
from benchmarks.stories import accounts_of, as_document
from dof_cli.stages import Row
from dof_cli.stages.classify import STAGE, case_of, result_of
from dof_cli.stages.files import read_rows
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.inputs.settings.report import ReportSettings
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.embedding import Embed
from dof_core.model.hashing import digest
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_core.signals.headlines import screen
from dof_core.signals.verdict import NONE, Case, Verdict
from dof_core.stories.merge import merge_copies
from dof_demo.world import World
from dof_resources.embedder import Embedder
from dof_resources.encoder import encode
from training.judge.pairs import read_pairs

SETTINGS = ReportSettings()


def embedded(rows: Sequence[Row], embed: Embed) -> list[Row]:
    verdicts = EmbeddedJudge(default_taxonomy(), encode, embed).judge([case_of(row) for row in rows])
    unread = {"category": None, "announced": False, "confidence": 0.0, "held": True}
    return [
        result_of(verdict, "embedded", SETTINGS) if isinstance(verdict, Verdict) else unread for verdict in verdicts
    ]


def _as_results(categories: Sequence[str], chances: Sequence[float]) -> list[Row]:
    return [
        {"category": str(category), "announced": category != NONE, "held": SETTINGS.holds(chance, "embedded")}
        for category, chance in zip(categories, chances, strict=True)
    ]


def regression_on_the_rows(rows: Sequence[Row], embed: Embed) -> list[Row]:
    """Fitted on the labelled rows themselves, five folds by company."""
    labels = [row["category"] for row in rows]
    chances = cross_val_predict(
        LogisticRegression(C=10, class_weight="balanced", max_iter=500),
        embed([row["title"] for row in rows]),
        labels,
        groups=[row["company"] for row in rows],
        cv=GroupKFold(5),
        method="predict_proba",
    )
    return _as_results([sorted(set(labels))[best] for best in chances.argmax(axis=1)], chances.max(axis=1))


def report(name: str, rows: Sequence[Row], results: Sequence[Row]) -> None:
    for part, halves in (("one half", {0}), ("the other", {1}), ("all", {0, 1})):
        places = [n for n, row in enumerate(rows) if int(digest(row["company"], size=4), 16) % 2 in halves]
        measures = STAGE.score([rows[n] for n in places], [results[n] for n in places])
        show(f"{name}, {part}", {key: value for key, value in measures.items() if key != "unjudged"})


def report_calibration(rows: Sequence[Row], results: Sequence[Row]) -> None:
    for least, below in ((0, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 1)):
        band = [(row, got) for row, got in zip(rows, results, strict=True) if least <= got["confidence"] < below]
        right = sum(row["category"] == got["category"] for row, got in band)
        print(f"confidence {least} to {below}: {right} of {len(band)} categories right")


def report_screen(name: str, rows: Sequence[Row]) -> None:
    for kind, wanted in (("signals", True), ("others", False)):
        titles = [row["title"] for row in rows if (row["category"] != NONE) is wanted]
        print(f"screen on {name}: drops {sum(map(bool, map(screen, titles)))} of {len(titles)} {kind}")


def report_speed(rows: Sequence[Row]) -> None:
    cases = [case_of(row) for row in rows]
    article = " ".join(row["text"] for row in rows if row["text"])[:4000]
    for name, timed in (("headlines", cases), ("articles", [replace(case, text=article) for case in cases])):
        judge = EmbeddedJudge(default_taxonomy(), encode, Embedder().embed)
        encode.cache_clear()
        judge.judge(timed[:1])
        start = time.process_time()
        judge.judge(timed)
        print(f"{name}: {(time.process_time() - start) / len(timed) * 1000:.2f} CPU ms each")


def report_real_speed(weeks: Path) -> None:
    """As a run meets headlines: the linear screen first, and the judge for what it keeps."""
    pairs = list(read_pairs(weeks))[::8]
    judge = EmbeddedJudge(default_taxonomy(), encode, Embedder().embed)
    start = time.process_time()
    kept = [Case(pair.subject, pair.title, "") for pair in pairs if not screen(pair.title, pair.subject)]
    judge.judge(kept)
    rate = len(pairs) / (time.process_time() - start)
    print(f"real weeks: {rate:.0f} headlines a CPU second, of which the screen keeps {len(kept) / len(pairs):.0%}")


def report_week() -> None:
    """Merging and judging together, on the fictional web's week for 760 accounts."""
    accounts = accounts_of(World(accounts=760, weeks=1, documents_per_account=20))
    documents = {subject: list(map(as_document, some)) for subject, some in accounts.items()}
    embed, cases = Embedder().embed, []
    start, wall = time.process_time(), time.perf_counter()
    for subject, some in documents.items():
        firsts = (story.documents[0] for story in merge_copies(subject, some, embed, MergeSettings()))
        cases += [Case(subject, first.title, first.text, first.published, first.official) for first in firsts]
    merged = time.process_time()
    EmbeddedJudge(default_taxonomy(), encode, embed).judge(cases)
    print(
        f"{sum(map(len, documents.values())):,} documents merged in {merged - start:.1f} CPU s,",
        f"{len(cases):,} events judged in {time.process_time() - merged:.1f} CPU s;",
        f"{time.perf_counter() - wall:.1f} s elapsed, {psutil.Process().memory_info().rss / 1e6:.0f} MB",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds signals/ and weeks/")
    folder = parser.parse_args().data / "signals"
    core, public = (read_rows(folder / f"{name}.jsonl", STAGE.required) for name in ("core", "public"))
    embed = Embedder().embed
    results = embedded(core, embed)
    report("core: DOF", core, results)
    report("core: MiniLM, own folds", core, regression_on_the_rows(core, embed))
    report("public: DOF", public, embedded(public, embed))
    report_calibration(core, results)
    report_screen("core", core)
    report_screen("public", public)
    report_speed(core)
    report_real_speed(folder.with_name("weeks"))
    report_week()


if __name__ == "__main__":
    main()
