from pathlib import Path

import pytest

from dof_cli.stages import Inputs, match, stories
from dof_cli.stages.files import read_rows
from dof_core.model.errors import BadInput


def scored(stage, rows, home):
    return stage.score(rows, list(stage.run(Inputs(rows, Path(), home))))


def test_b_cubed():
    measures = stories.b_cubed("aaab", "xxyy")
    assert (measures["precision"], measures["recall"]) == pytest.approx((2 / 3, 3 / 4))


def test_stories_stay_within_their_groups(home):
    row = {"company": "Orvik", "title": "Orvik recalls ticket gates", "published": "2026-12-14T09:00:00Z"}
    rows = [row | {"group": group} for group in "aab"]
    first, second, third = stories.STAGE.run(Inputs(rows, Path(), home))
    assert first == second != third
    assert scored(stories.STAGE, rows, home) == {}


def test_a_bad_date_is_named(home):
    with pytest.raises(BadInput, match="Row 7: 'soon' is not a date"):
        scored(stories.STAGE, [{"id": 7, "company": "Orvik", "title": "Orvik", "published": "soon"}], home)


def test_names_reach_their_target(shared, home):
    measures = scored(match.STAGE, read_rows(shared / "data/companies/mentions.jsonl", match.STAGE.required), home)
    assert min(measures["precision"], measures["recall"]) >= 0.85


def test_stories_reach_their_target_on_a_sample(shared, home):
    rows = read_rows(shared / "data/stories/docs.jsonl", stories.STAGE.required)
    sample = sorted({row["group"] for row in rows})[::4]
    measures = scored(stories.STAGE, [row for row in rows if row["group"] in sample], home)
    assert measures["precision"] >= 0.85
    assert measures["f1"] >= 0.68
