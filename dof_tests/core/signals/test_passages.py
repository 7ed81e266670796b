import pytest

from dof_core.model.subjects import Subject
from dof_core.signals.embedded.lines import line_of
from dof_core.signals.embedded.passages import passages_of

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
    line = line_of(f"Orvik agrees {written} deal")
    (amount,) = (word for word in line.words if word.usd)
    assert line.text[amount.start : amount.end] == written
    assert amount.usd == pytest.approx(dollars, rel=0.05)


@pytest.mark.parametrize(
    ("name", "title", "masked"),
    [
        ("Orvik Systems, Inc.", "Orvik Systems, Inc. (NYSE: ORV) buys Orvik's rival", "@ buys @ ' s rival"),
        ("Target Corporation", "Target raises its sales target", "@ raises its sales target"),
        ("The Kestrel Group plc", "The Kestrel Group wins order", "the @ wins order"),
        ("Nestlé S.A.", "Nestle sells unit", "@ sells unit"),
    ],
)
def test_masking(name, title, masked):
    assert passages_of(Subject(name=name), title).title.masked == masked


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
    assert passages_of(ORVIK, "Big news", text).lead.text == lead


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("UPDATE 2-Orvik to cut 400 jobs in Leeds - Rail Gazette", "Orvik to cut 400 jobs in Leeds"),
        ("Orvik to cut 400 jobs https://t.example/x #rail $ORV", "Orvik to cut 400 jobs"),
        ("Orvik weighs sale of its unit - Sources", "Orvik weighs sale of its unit - Sources"),
    ],
)
def test_headlines_lose_what_publishers_add(title, headline):
    assert passages_of(ORVIK, title).title.text == headline


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("'Orvik's rail unit wins a Danish order' - Harbour Courier", "Orvik's rail unit wins a Danish order"),
        ("'No going back' for Orvik, says chief of 'lean years'",) * 2,
    ],
)
def test_only_quotes_around_the_whole_headline_are_dropped(title, shown):
    assert passages_of(ORVIK, title).title.text == shown
