from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.rows import JudgedEvent
from dof_core.signals.ranking import rank


def event(name, account=None, **more):
    told = {"status": "valid", "vertical": "Energy", "strength": 3, "confidence": 0.85, "published": date(2026, 12, 22)}
    account = account or name
    return JudgedEvent(event_id=name, subject_id=account, company=account, title=name, link="", **told | more)


def ranked(*events):
    return rank(events, ["Energy", "Retail"], ReportSettings())


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"strength": 4, "confidence": 0.6}, {"confidence": 0.99}),
        ({"confidence": 0.7}, {"confidence": 0.69, "origins": 5}),
        ({"confidence": 0.81, "origins": 2}, {"confidence": 0.89, "official": True}),
        ({"official": True}, {"published": date(2026, 12, 27)}),
        ({"published": date(2026, 12, 23)}, {}),
        ({"strength": 1}, {"strength": 5, "status": "held"}),
    ],
)
def test_each_rule_outranks_the_next(better, worse):
    assert [signal.event_id for signal in ranked(event("a", **worse), event("z", **better))] == ["z", "a"]


def test_two_picks_a_vertical_and_one_an_account_each_with_its_reason():
    signals = ranked(event("a1", "A", strength=5), event("a2", "A", strength=5), event("b", strength=4), event("c"))
    assert [(signal.event_id, signal.pick, signal.standing) for signal in signals] == [
        ("a1", True, "Ahead of c on strength (5 to 3)."),
        ("b", True, "Ahead of c on strength (4 to 3)."),
        ("a2", False, "A already holds a pick."),
        ("c", False, "Behind b on strength (4 to 3)."),
    ]


def test_a_held_event_only_fills_an_empty_place_and_a_rejected_one_none():
    signals = ranked(event("a"), event("held", status="held"), event("no", status="rejected", vertical="Retail"))
    assert [(s.event_id, s.pick, s.provisional) for s in signals] == [("a", True, False), ("held", True, True)]


EVENTS = st.builds(
    event,
    st.uuids().map(str),
    st.sampled_from("ABCD"),
    status=st.sampled_from(["valid", "held", "rejected"]),
    vertical=st.sampled_from(["Energy", "Retail"]),
    strength=st.integers(3, 5),
    confidence=st.sampled_from([0.7, 0.75, 0.9]),
)


@given(st.lists(EVENTS, max_size=12), st.randoms())
def test_ranking_ignores_order(events, random):
    signals = ranked(*events)
    assert ranked(*random.sample(events, len(events))) == signals
    assert max(Counter(s.vertical for s in signals if s.pick).values(), default=0) <= 2
    assert max(Counter(s.subject_id for s in signals if s.pick).values(), default=0) <= 1
