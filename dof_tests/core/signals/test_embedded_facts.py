import pytest

from dof_core.language.amounts import jobs_in, sum_in
from dof_core.model.subjects import Subject
from dof_core.signals.embedded.masking import mask, without_tickers
from dof_core.signals.embedded.parties import counterparties
from dof_core.signals.embedded.passages import passages_of
from dof_core.signals.embedded.posts import post_in, seniority
from dof_core.signals.verdict import Case

ORVIK = Subject(name="Orvik Systems, Inc.")


@pytest.mark.parametrize(
    ("written", "dollars"),
    [
        ("$1.2 billion", 1.2e9),
        ("$450M", 4.5e8),
        ("US$3bn", 3e9),
        ("$2-billion", 2e9),
        ("£340m", 4.4e8),
        ("€1,5 billion", 1.65e9),
        ("17 bln euros", 1.9e10),
        ("EUR 250 million", 2.75e8),
        ("C$900 million", 6.3e8),
        ("Rs 14,000 crore", 1.7e9),
        ("₹500 cr", 6e7),
        ("2 trillion won", 1.4e9),
        ("100 billion yen", 7e8),
        ("4 billion Swedish crowns", 4e8),
        ("$540,000", 5.4e5),
    ],
)
def test_sums_in_any_currency(written, dollars):
    amount = sum_in(f"Orvik agrees {written} deal")
    assert amount.written == written
    assert amount.size == pytest.approx(dollars, rel=0.05)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("offers $54 per share, or $3 billion", "$3 billion"),
        ("valued at $9 billion after raising $200 million", "$200 million"),
        ("partners with a lender that has $2 billion in assets", None),
        ("reaches 5 million customers", None),
    ],
)
def test_only_the_sum_at_stake_counts(text, written):
    amount = sum_in(text)
    assert (amount and amount.written) == written


def test_prose_must_say_that_a_sum_is_at_stake():
    assert sum_in("Tessaly, a $4 billion lender, chose Orvik.", in_prose=True) is None
    assert sum_in("The contract is worth up to $40 million.", in_prose=True).size == 4e7


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("to cut 4,000 jobs", 4000),
        ("axes 250 head office roles", 250),
        ("lays off 300 in Ohio", 300),
        ("thousands of workers", 3000),
        ("in 2026 jobs will go", None),
        ("closes 40 stores", None),
    ],
)
def test_jobs(text, count):
    jobs = jobs_in(text)
    assert (jobs and jobs.size) == count


@pytest.mark.parametrize(
    ("name", "title", "masked"),
    [
        ("Orvik Systems, Inc.", "Orvik Systems, Inc. (NYSE: ORV) buys Orvik's rival", "@ buys @'s rival"),
        ("Target Corporation", "Target raises its sales target", "@ raises its sales target"),
        ("The Kestrel Group plc", "The Kestrel Group wins order", "@ wins order"),
        ("Nestlé S.A.", "Nestle sells unit", "@ sells unit"),
    ],
)
def test_masking(name, title, masked):
    assert without_tickers(mask(Subject(name=name), title)) == masked


@pytest.mark.parametrize(
    ("category", "title", "lead", "parties"),
    [
        ("acquisition", "Orvik buys Danish sensor maker Tessaly in challenge to rivals", "", ["Tessaly"]),
        ("acquisition", "Orvik to Acquire Blue River", "Orvik will buy Blue River Labs.", ["Blue River Labs"]),
        ("acquisition", "Orvik Acquires Sensor Maker", "", []),
        ("partnership", "Brevanta and Orvik team up in Poland", "", ["Brevanta"]),
        ("regulatory", "FTC sues Orvik over Gatekeeper app", "", ["FTC"]),
        ("leadership", "Orvik names former Tessaly executive José Núñez as CFO", "", ["José Núñez"]),
        ("leadership", "Orvik Names New CFO", "Orvik announced the appointment of Ada van Dijk.", ["Ada van Dijk"]),
    ],
)
def test_counterparties(category, title, lead, parties):
    assert counterparties(ORVIK, category, title, [lead]) == parties


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("names Ada Moss President and CEO and adds her to its board", 5),
        ("Asset manager Orvik names chief executive", 5),
        ("appoints Executive Vice President and Chief Financial Officer", 4),
        ("CFO to leave, CEO says", 4),
        ("names Ada Moss CEO of Orvik Canada", 3),
        ("India CEO resigns", 3),
        ("hires Senior Vice President of Sales", 3),
        ("hires Vice President of Sales", 2),
        ("director to retire from board", 2),
    ],
)
def test_seniority(text, rank):
    assert seniority(text) == rank


def test_a_former_post_is_not_the_new_one():
    assert post_in("Orvik names former Tessaly CEO as chief financial officer") == "chief financial officer"


@pytest.mark.parametrize(
    "dateline",
    [
        "AUSTIN, Texas, Dec. 14, 2026 /PRNewswire/ -- ",
        "OSLO--(BUSINESS WIRE)--",
        "LONDON (Reuters) - ",
        "Leeds, 14 December 2026 – ",
        "Madison, WI - (December 14, 2026) ",
    ],
)
def test_the_lead_loses_its_dateline_and_survives_abbreviations(dateline):
    lead = "Orvik Systems, Inc. today announced that Dr. Ada Moss will lead its U.S. Rail unit."
    text = f"Big news\nWe use cookies to improve your visit to this site.\n{dateline}{lead} She starts in May."
    assert passages_of(Case(ORVIK, "Big news", text)).lead.written == lead


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("UPDATE 2-Orvik to cut 400 jobs in Leeds - Rail Gazette", "Orvik to cut 400 jobs in Leeds"),
        ("Orvik to cut 400 jobs https://t.example/x #rail $ORV", "Orvik to cut 400 jobs"),
        ("Orvik weighs sale of its unit - Sources", "Orvik weighs sale of its unit - Sources"),
    ],
)
def test_headlines_lose_what_publishers_add(title, headline):
    assert passages_of(Case(ORVIK, title)).headline == headline
