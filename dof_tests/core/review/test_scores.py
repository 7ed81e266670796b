from dataclasses import replace
from datetime import date

from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.rows import JudgedEvent
from dof_core.review.scores import measures_of, tally
from dof_core.signals.ranking import rank


def event(name, strength, status="valid"):
    columns = {"category": "product", "vertical": "Technology", "published": date(2026, 3, 2)}
    return JudgedEvent(
        event_id=name, subject_id=name, company=name, title=name, link="", strength=strength, status=status, **columns
    )


def test_the_judge_is_measured_against_the_decisions():
    wrong, right, third, missed = judged = [event("a", 5), event("b", 4), event("c", 2), event("d", 0, "rejected")]
    reviewed = [replace(wrong, status="rejected"), right, third, replace(missed, status="valid", strength=4)]
    assert measures_of(tally(rank(judged, ["Technology"], ReportSettings()), reviewed, 2)) == {
        "picks_right": 1 / 2,
        "strength_captured": 4 / 8,
        "strong_found": 1 / 2,
        "signals_right": 2 / 3,
        "events_found": 2 / 3,
    }
