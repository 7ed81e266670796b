from pathlib import Path

import pytest

from dof_cli.stages import Inputs, filing
from dof_cli.stages.classify import STAGE
from dof_cli.stages.files import read_rows


def results_of(rows, home):
    return list(STAGE.run(Inputs(rows, Path(), home)))


def test_a_rumour_keeps_its_category_and_is_not_announced(home):
    titles = ["Orvik buys Tessaly", "Orvik in talks to buy Tessaly, sources say", "Is Orvik stock a buy?"]
    rows = [{"company": "Orvik", "title": title} for title in titles]
    results = results_of(rows, home)
    assert [(got["category"], got["announced"], got["judge"]) for got in results] == [
        ("acquisition", True, "embedded"),
        ("acquisition", False, "embedded"),
        ("none", False, "embedded"),
    ]
    assert STAGE.score(rows, results) == {}


def test_the_measures():
    rows = [{"category": category} for category in ("product", "product", "none", "none", "financial")]
    results = [
        {"category": "product", "announced": True, "held": False},
        {"category": "none", "announced": False, "held": False},
        {"category": "product", "announced": True, "held": True},
        {"category": "none", "announced": False, "held": False},
        {"category": None, "announced": False, "held": True},
    ]
    assert STAGE.score(rows, results) == pytest.approx(
        {
            "rows": 5,
            "unjudged": 1,
            "category_right": 2 / 5,
            "macro_f1": 1 / 3,
            "signal_precision": 1 / 2,
            "signal_recall": 1 / 3,
            "right_without_review": 2 / 3,
            "valid_held": 1 / 2,
        }
    )


def test_quality_on_real_headlines(shared, home):
    rows = read_rows(shared / "data/signals/core.jsonl", STAGE.required)
    measures = STAGE.score(rows, results_of(rows, home))
    assert measures["macro_f1"] >= 0.85
    assert measures["signal_precision"] >= 0.88
    assert measures["signal_recall"] >= 0.86
    assert measures["right_without_review"] >= 0.88
    assert measures["valid_held"] <= 0.18


def test_quality_on_real_filings(shared, home):
    file = shared / "data/releases/filings.jsonl"
    rows = read_rows(file, filing.STAGE.required)
    measures = filing.score(rows, list(filing.run(Inputs(rows, file.parent, home))))
    assert measures["category_right"] >= 0.88
    assert measures["own_headline"] >= 0.90
