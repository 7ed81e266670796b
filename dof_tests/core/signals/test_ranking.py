from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.rows import Copy, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.signals.ranking import rank


def event(name, account=None, **more):
    told = {"status": "valid", "vertical": "Energy", "strength": 3, "confidence": 0.85, "published": date(2026, 12, 22)}
    account = account or name
    return JudgedEvent(event_id=name, subject_id=account, company=account, title=name, link="", **told | more)


def ranked(*events, **more):
    return rank(events, ["Energy", "Retail"], ReportSettings(), **more)


def picks(*events, **more):
    return [signal.event_id for signal in ranked(*events, **more) if signal.pick]


def told(title, url, official=False):
    return (Copy(url=url, link=url, title=title, outlet="", published=None, origin=url, official=official),)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"pinned": True, "strength": 1}, {"fit": 2}),
        ({"fit": 2, "strength": 2}, {"fit": 1, "strength": 4}),
        ({"fit": 1, "strength": 2}, {"strength": 5}),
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
        ("a1", True, "Ahead of c because it is stronger (5 against 3)."),
        ("b", True, "Ahead of c because it is stronger (4 against 3)."),
        ("a2", False, "A already holds a pick."),
        ("c", False, "Behind b, whose signal is stronger (4 against 3)."),
    ]


def test_a_held_event_only_fills_an_empty_place_and_a_rejected_one_none():
    signals = ranked(event("a"), event("held", status="held"), event("no", status="rejected", vertical="Retail"))
    assert [(s.event_id, s.pick, s.provisional) for s in signals] == [("a", True, False), ("held", True, True)]


def test_a_fit_is_given_as_the_reason_and_a_weak_signal_leaves_its_place_empty():
    fitting = event("a", fit=2, offering="Hosting")
    first = ranked(fitting, event("b", strength=5), event("c", strength=4))[0]
    assert first.standing == "Fits Hosting. Ahead of c because it fits the playbook, and fit comes before strength."
    assert picks(fitting, event("b", strength=2, fit=2), min_strength=3) == ["a"]


def test_a_pin_is_a_pick_whatever_the_limits():
    pins = [event(name, "A", pinned=True, strength=1) for name in "abc"]
    assert picks(*pins, event("d", strength=5), min_strength=3) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("one", "other", "are_kin"),
    [
        ({}, {"parent": "Orvik, Inc."}, True),
        ({"crm_id": "001Dn00000AbCdEIAZ"}, {"parent": "001Dn00000AbCdE"}, True),
        ({"crm_id": "001Dn00000AbCdE"}, {"parent": "001Dn00000AbCde"}, False),
        ({"parent": "Unlisted Holding"}, {"parent": "unlisted holding"}, True),
        ({"parent": "Tarn"}, {"parent": "Orvik"}, True),
        ({"website": "https://www.o.example/"}, {"website": "http://o.example/cloud"}, True),
        ({"website": "https://social.example/orvik"}, {"website": "https://social.example/tarn"}, False),
        ({}, {}, False),
    ],
)
def test_a_family_takes_one_pick(one, other, are_kin):
    accounts = [Subject(name="Orvik", id="a", **one), Subject(name="Tarn", id="b", **other)]
    assert picks(event("a"), event("b"), event("c"), accounts=accounts) == ["a", "c" if are_kin else "b"]


@pytest.mark.parametrize(
    ("target", "buyer"),
    [
        ({"copies": told("One", "u")}, {"copies": told("Two", "u")}),
        ({"copies": told("Orvik buys Tarn", "u", True)}, {"copies": told("Orvik Buys Tarn", "v")}),
        ({"counterparties": ("Orvik",)}, {"counterparties": ("Tarn Freight plc",)}),
    ],
)
def test_a_shared_story_takes_one_pick_on_the_spending_side(target, buyer):
    sides = (
        event("t", "Tarn", role="target", strength=5, **target),
        event("o", "Orvik Systems", role="buyer", vertical="Retail", strength=4, **buyer),
    )
    assert [(s.event_id, s.pick, s.shared_with) for s in ranked(*sides)] == [
        ("t", False, ("Orvik Systems",)),
        ("o", True, ("Tarn",)),
    ]
    stronger = [event(name, vertical="Retail", strength=5) for name in "xy"]
    assert picks(*sides, *stronger) == ["t", "x", "y"]


def test_a_stock_title_or_a_one_sided_mention_makes_no_shared_story():
    one = event("a", "Tarn", copies=told("Quarterly results", "u", True), counterparties=("Orvik",))
    other = event("b", "Orvik", copies=told("Quarterly results", "v", True), counterparties=("Velmora",))
    assert picks(one, other) == ["a", "b"]


def test_accounts_without_a_vertical_are_ranked_together():
    assert [(s.vertical, s.pick) for s in ranked(event("a", vertical=""))] == [("Unassigned", True)]


EVENTS = st.builds(
    event,
    st.uuids().map(str),
    st.sampled_from("ABCD"),
    status=st.sampled_from(["valid", "held", "rejected"]),
    vertical=st.sampled_from(["Energy", "Retail"]),
    strength=st.integers(3, 5),
    role=st.sampled_from(["buyer", "target"]),
    copies=st.sampled_from([(), told("One", "u"), told("Two", "v")]),
    confidence=st.sampled_from([0.7, 0.75, 0.9]),
)


@given(st.lists(EVENTS, max_size=12), st.randoms())
def test_ranking_ignores_order(events, random):
    signals = ranked(*events)
    assert ranked(*random.sample(events, len(events))) == signals
    assert max(Counter(s.vertical for s in signals if s.pick).values(), default=0) <= 2
    assert max(Counter(s.subject_id for s in signals if s.pick).values(), default=0) <= 1
    assert max(Counter(s.copies for s in signals if s.pick and s.copies).values(), default=0) <= 1
