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


def test_of_two_tellings_in_a_week_the_surer_stays_unless_the_other_is_published():
    events = [signal("a", 0, confidence=0.7), signal("b", 1, confidence=0.9)]
    assert [event.status for event in against_known(events, [], set(), [ORVIK])] == ["rejected", "valid"]
    assert [event.status for event in against_known(events, [], {"a"}, [ORVIK])] == ["valid", "rejected"]
