from datetime import date, timedelta

import pytest

from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.signals.retold import against_known

ORVIK = Subject(name="Orvik", id="orvik", aliases=("Zipcart",))
DAY = date(2026, 3, 2)


def signal(key, day, title="Orvik to buy Tessaly", **columns):
    usual = {"category": "acquisition", "subtype": "acquisition", "strength": 5, "counterparties": ("Tessaly",)}
    return JudgedEvent(
        event_id=key,
        subject_id="orvik",
        company="Orvik",
        title=title,
        headline=title,
        link="",
        published=DAY + timedelta(day),
        status="valid",
        **usual | columns,
    )


RESULTS = {"category": "financial", "subtype": "results", "strength": 2, "counterparties": ()}


@pytest.mark.parametrize(
    ("known", "new", "status", "strength"),
    [
        (signal("a", 0), signal("b", 3, counterparties=("Tessaly Labs Inc.",)), "rejected", 5),
        (signal("a", 0), signal("b", 3, "Orvik to buy Brevanta", counterparties=("Brevanta",)), "valid", 5),
        (signal("a", 0), signal("b", 40, "EU clears Orvik's takeover of Tessaly"), "valid", 3),
        (signal("a", 0), signal("b", 40, "Orvik completes acquisition of Tessaly"), "valid", 4),
        (signal("a", 0, amount_usd=2e9), signal("b", 2, amount_usd=2.1e9, counterparties=()), "rejected", 5),
        (signal("a", 0, **RESULTS), signal("b", 9, **RESULTS), "rejected", 2),
        (signal("a", 0, **RESULTS), signal("b", 88, **RESULTS), "valid", 2),
        (signal("a", 0, official=True), signal("b", 1, official=True), "valid", 5),
    ],
)
def test_an_event_beside_an_earlier_signal(known, new, status, strength):
    (weighed,) = against_known([new], [known], set(), [ORVIK])
    assert (weighed.status, weighed.strength) == (status, strength)


LAUNCH = {"category": "product", "subtype": "launch", "strength": 2, "counterparties": ()}
SITE = {"category": "expansion", "subtype": "new_site", "strength": 4, "counterparties": ()}


@pytest.mark.parametrize(
    ("kind", "earlier", "later", "days", "status"),
    [
        (LAUNCH, "Orvik unveils its Quorva ticket gate", "Quorva gives Orvik a way into stadiums", 8, "rejected"),
        (LAUNCH, "Orvik unveils its Quorva ticket gate", "Quorva gives Orvik a way into stadiums", 30, "valid"),
        (LAUNCH, "Zipcart adds a night service", "Zipcart starts selling insurance", 1, "valid"),
        (SITE, "Orvik to build a factory in Ohio", "Orvik makes its largest bet on manufacturing", 2, "rejected"),
        (SITE, "Orvik to build a factory in Ohio", "Orvik to build a factory in Texas", 2, "valid"),
    ],
)
def test_a_retelling_with_no_party_or_sum(kind, earlier, later, days, status):
    (weighed,) = against_known([signal("b", days, later, **kind)], [signal("a", 0, earlier, **kind)], set(), [ORVIK])
    assert weighed.status == status


def cuts(title, amount, strength=4):
    columns = {"category": "restructuring", "subtype": "job_cuts", "counterparties": (), "strength": strength}
    return {"title": title, "amount": amount, **columns}


def notes(title, millions):
    columns = {"category": "investment", "subtype": "capital_raise", "counterparties": (), "strength": 3}
    return {"title": title, "amount": f"${millions} million", "amount_usd": millions * 1e6, **columns}


def order(title, party="", millions=0):
    columns = {"category": "partnership", "subtype": "contract_win", "counterparties": (party,) * bool(party)}
    return {"title": title, "amount": f"${millions} million" * bool(millions), "amount_usd": millions * 1e6, **columns}


def hire(title, person):
    return {"title": title, "category": "leadership", "subtype": "appointment", "counterparties": (person,)}


@pytest.mark.parametrize(
    ("earlier", "later", "status"),
    [
        (
            LAUNCH | {"title": "Orvik launches a folding ticket gate for small stations"},
            LAUNCH | {"title": "Orvik's folding ticket gate opens up small stations"},
            "rejected",
        ),
        (
            LAUNCH | {"title": "EQS-News: Orvik launches a night service"},
            LAUNCH | {"title": "EQS-News: Orvik starts selling insurance"},
            "valid",
        ),
        (cuts("Orvik to cut 900 jobs", "900 jobs"), cuts("Rail makers shed 3,000 jobs", "3,000 jobs"), "rejected"),
        (cuts("Orvik to cut 90 jobs", "90 jobs", 2), cuts("Orvik to cut 9,000 jobs", "9,000 jobs", 5), "valid"),
        (
            notes("Orvik seeks $400 million from green bonds", 400),
            notes("Orvik raises $500 million from green bonds", 500),
            "rejected",
        ),
        (
            notes("Orvik seeks $400 million from green bonds", 400),
            notes("Orvik raises $900 million from green bonds", 900),
            "valid",
        ),
        (
            order("Orvik wins $40 million tram order", millions=40),
            order("Orvik wins $50 million tram order", millions=50),
            "valid",
        ),
        (
            order("Summit Rail picks Orvik trams", "Summit Rail"),
            order("Orvik rises on Summit news", "Summit"),
            "rejected",
        ),
        (
            order("Summit Rail picks Orvik trams", "Summit Rail"),
            order("Vale Rail picks Orvik trams", "Vale Rail"),
            "valid",
        ),
        (hire("Orvik taps Dan Holt", "Dan Holt"), hire("Daniel Holt will lead Orvik", "Daniel Holt"), "rejected"),
        (hire("Orvik taps Dan Holt", "Dan Holt"), hire("Dan Vale will lead Orvik", "Dan Vale"), "valid"),
    ],
)
def test_a_retelling_whose_particulars_differ(earlier, later, status):
    (weighed,) = against_known([signal("b", 1, **later)], [signal("a", 0, **earlier)], set(), [ORVIK])
    assert weighed.status == status


def test_of_two_tellings_in_a_week_the_surer_stays_unless_the_other_is_published():
    events = [signal("a", 0, confidence=0.7), signal("b", 1, confidence=0.9)]
    assert [event.status for event in against_known(events, [], set(), [ORVIK])] == ["rejected", "valid"]
    assert [event.status for event in against_known(events, [], {"a"}, [ORVIK])] == ["valid", "rejected"]
