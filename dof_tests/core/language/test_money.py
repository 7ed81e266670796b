import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dof_core.language.figures import amounts
from dof_core.language.money import find_figures, find_money
from dof_core.watch.extract.pricing.prices import prices_in

SUMS = [
    ("MSEK 450", "SEK", 450e6),
    ("450 MEUR", "EUR", 450e6),
    ("450 M€", "EUR", 450e6),
    ("TEUR 800", "EUR", 800e3),
    ("R4.5 billion", "ZAR", 4.5e9),
    ("€250.000", "EUR", 250e3),
    ("1.299,50 €", "EUR", 1299.5),
    ("CHF 1'200", "CHF", 1200),
    ("SEK 1\xa0200 million", "SEK", 1.2e9),
    ("S$500 million", "SGD", 5e8),
    ("$1.2B", "USD", 1.2e9),
    ("$1.125 billion", "USD", 1.125e9),
    ("$1,250 million", "USD", 1.25e9),
    ("$0.125", "USD", 0.125),
    ("3 bln euros", "EUR", 3e9),
    ("€1,5 Mrd", "EUR", 1.5e9),
    ("₹1,09,999", "INR", 109_999),
    ("Rs 1.2 lakh crore", "INR", 1.2e12),
    ("Rs.500 cr", "INR", 5e9),
    ("2 billion Hong Kong dollars", "HKD", 2e9),
    ("4 billion Danish crowns", "DKK", 4e9),
    ("two billion dollars", "USD", 2e9),
    ("$12 CAD", "CAD", 12),
    ("BRL 40m", "BRL", 40e6),
    ("KRW 3tn", "KRW", 3e12),
]


@pytest.mark.parametrize(("written", "currency", "value"), SUMS)
def test_a_sum_reads_the_same_for_every_stage(written, currency, value):
    text = f"Orvik signs {written} order in 2026"
    [found] = find_money(text)
    assert (found.written, found.currency, found.value, found.high) == (written, currency, value, None)
    assert text[found.start : found.end] == written
    kind, (low, high) = next(amounts(text))
    assert currency.lower() in kind
    assert low <= value <= high
    assert [price.amount for price in prices_in(written)] == ([value] if value < 1e6 else [])


@pytest.mark.parametrize(
    ("text", "sums"),
    [
        ("$300 to $400 million", [(3e8, 4e8)]),
        ("$1.5-2 billion", [(1.5e9, 2e9)]),
        ("5–6 billion euros", [(5e9, 6e9)]),
        ("between $900 million and $1.1 billion", [(9e8, 1.1e9)]),
        ("from $3 million to $4 million", [(3e6, None), (4e6, None)]),
        ("$3 million and $4 million", [(3e6, None), (4e6, None)]),
        ("rose in 2025 to 5 billion euros", [(5e9, None)]),
        ("Phase 2 - $5 million", [(5e6, None)]),
        ("$5 - 10 users", [(5, None)]),
        ("in 2025 $5 million", [(5e6, None)]),
        ("in 2025 EUR 5 million", [(5e6, None)]),
        ("19 € 15 €", [(19, None), (15, None)]),
        ("9,99 € 12 Monate", [(9.99, None)]),
        ("R$ 2 bilhões", [(2e9, None)]),
        ("a $5 t-shirt", [(5, None)]),
    ],
)
def test_ranges_and_their_look_alikes(text, sums):
    assert [(found.value, found.high) for found in find_money(text)] == sums


@pytest.mark.parametrize(
    "text",
    [
        "the R1T truck",
        "COP 30 opens",
        "PHP 8.4",
        "TRY 30 DAYS",
        "Euro 2028",
        "5 million users",
        "in 2024 won",
        "1,000 Dollar Mart shops",
        "2 million pounds of beef",
    ],
)
def test_no_sum(text):
    assert find_money(text) == []


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"$€-.,' 0159mkKſİ", "000", " to ", "MSEK", "two", "crore", "rs", "us $"])))
def test_figures_never_overlap(parts):
    text = "".join(parts)
    ends = [end for figure in find_figures(text) for end in (figure.start, figure.end)]
    assert ends == sorted(ends)
