import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from dof_core import alerts
from dof_core.inputs.forms import parse_form
from dof_core.inputs.settings.alerts import AlertSettings
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.errors import BadInput
from dof_core.model.rows import Signal
from dof_core.model.subjects import Subject
from dof_core.watch.rows import PageEvent

MONDAY = date(2026, 12, 21)
DEAL = Signal(
    event_id="deal",
    subject_id="v",
    company="Velmora & Sons",
    title="Velmora buys Tarn",
    link="https://velmora.example/@news/tarn",
    published=MONDAY,
    status="valid",
    category="acquisition",
    vertical="Technology",
    strength=4,
    rank=1,
    pick=True,
)
HIRE = PageEvent(
    event_id="hire",
    cluster_id="c",
    subject_id="v",
    company="Velmora & Sons",
    url="https://velmora.example/team",
    surface="leadership",
    observed=MONDAY,
    subtype="NEW_EXECUTIVE",
    entity="Ines Tal",
    title="Ines Tal is listed as CIO",
    importance=0.8,
)


def rules(*conditions):
    listed = ", ".join(f"{{name: rule {n}, {condition}}}" for n, condition in enumerate(conditions))
    return parse_form(AlertSettings, f"rules: [{listed}]".encode(), "settings.yaml").rules


@pytest.mark.parametrize(
    ("condition", "matched"),
    [
        ("accounts: velmora and sons", ["deal"]),
        ("accounts: [Tarn]", []),
        ("categories: [Acquisition, product], min_strength: 4", ["deal"]),
        ("categories: product", []),
        ("min_strength: 5", []),
        ("owners: ana ruiz, verticals: travel and logistics, offerings: hosting", ["deal"]),
        ("owners: [Ben, ANA@firm.example]", ["deal"]),
        ("owners: Ben", []),
        ("verticals: Technology", []),
        ("offerings: Audit", []),
        ("owners: Ana Ruiz, verticals: Travel & Logistics, min_importance: 0", ["hire"]),
        ("verticals: Technology, min_importance: 0", []),
        ("page_subtypes: new executive", ["hire"]),
        ("page_subtypes: [NEW_JOB]", []),
        ("min_importance: 0", ["hire"]),
        ("min_importance: 0.9", []),
    ],
)
def test_a_rule_matches_valid_signals_or_new_page_events(condition, matched):
    held, repeat = replace(DEAL, status="held"), replace(HIRE, duplicate_of="first")
    owned = {"owner": "Ana Ruiz", "owner_email": "ana@firm.example", "vertical": "Travel & Logistics"}
    accounts = [Subject(id="v", name=DEAL.company, **owned)]
    deal = replace(DEAL, offering="Hosting", vertical="Travel & Logistics")
    raised = alerts.signal_matches(rules(condition), [deal, held], accounts)
    raised += alerts.page_matches(rules(condition), [HIRE, repeat], accounts)
    assert [alert.key for alert in raised] == [f"rule:{name}" for name in matched]


def test_two_rules_give_one_alert():
    [alert] = alerts.signal_matches(rules("min_strength: 1", "min_strength: 2"), [DEAL])
    assert alert.lines[-1] == "Rule: rule 0, rule 1"


def test_a_secret_address_is_no_destination():
    with pytest.raises(BadInput, match=r"line 1: rules\.destination: write one e-mail address, or a name"):
        rules("destination: 'slack://a/b/c'")


def test_rules_that_can_never_match_are_named():
    mistyped = rules("accounts: Velmora, categories: [aquisition, product]", "page_subtypes: NEW_EXEC")
    problems = alerts.rule_problems(mistyped, default_taxonomy(), [Subject(name="Velmora & Sons")])
    assert [problem.split("'")[-2] for problem in problems] == ["Velmora & Sons", "acquisition", "NEW_EXECUTIVE"]
    with pytest.raises(BadInput, match="two rules"):
        rules("min_strength: 3, min_importance: 0.5")


def test_picks_alert_again_only_when_they_change():
    held = replace(DEAL, event_id="held", status="held", rank=2, link="javascript:alert(1)")
    picks = alerts.week_picks(MONDAY, [held, DEAL, replace(DEAL, event_id="third", pick=False)])
    assert alerts.one_message([picks], 1000) == (
        "2 picks for the week of 21 Dec 2026",
        [
            "Technology: Velmora buys Tarn (Velmora & Sons, acquisition, strength 4, single source) "
            "https://velmora.example/%40news/tarn",
            "Technology: Velmora buys Tarn (Velmora & Sons, acquisition, strength 4, single source, provisional)",
        ],
    )
    assert alerts.week_picks(MONDAY, [DEAL, held]).key == picks.key != alerts.week_picks(MONDAY, [DEAL]).key


@pytest.mark.parametrize("room", [600, 3000, 12_000])
def test_a_backfill_folds_into_a_message_that_fits(room):
    many = [alerts.week_picks(MONDAY - timedelta(weeks=n), [DEAL] * 16) for n in range(200)]
    others = [alerts.spike("Drones", MONDAY, 40, 3), alerts.check_failed("coverage", "Thin.", blocking=False)]
    title, lines = alerts.one_message([*others, *reversed(many), alerts.run_failed("r1", "No network.")], room)
    assert title == "1 failed run, 1 check, 200 reports, 1 spike"
    assert lines[:2] == ["A run failed", "– No network."]
    weeks = [line for line in lines if "picks for" in line]
    assert weeks[0].endswith("21 Dec 2026")
    assert lines[-1] == f"… and {201 - len(weeks)} more"
    assert len(json.dumps("\n".join(lines))) <= room
