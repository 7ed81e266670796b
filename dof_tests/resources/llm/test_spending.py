from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from dof_resources.ledger.spending import Cap, Charge, Total, book, reserve, settle, week_totals
from dof_resources.llm.prices import LIST_PRICES, cost_of
from dof_resources.llm.provider import Usage

SEARCH = Charge(provider="serper", purpose="search", day=date(2026, 12, 31), week=date(2026, 12, 21), dollars=0.1)


@pytest.mark.parametrize("limit", [{"calls": 3}, {"dollars": 0.3}])
def test_a_cap_holds_against_many_at_once(ledger, limit):
    with ledger.write() as connection:
        book(connection, replace(SEARCH, day=date(2026, 11, 30)))
        book(connection, replace(SEARCH, provider="newsdata"))
    cap = Cap(since=date(2026, 12, 1), providers=("serper",), **limit)
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(lambda _: reserve(ledger, SEARCH, [cap]), range(16))) == 3


def test_totals_show_what_was_settled(ledger):
    with ledger.write() as connection:
        for charge in (SEARCH, replace(SEARCH, day=date(2027, 1, 1)), replace(SEARCH, week=None)):
            book(connection, charge)
        settle(connection, SEARCH, calls=1, dollars=0.02)
        assert week_totals(connection, SEARCH.week) == [Total("serper", "search", 2, 0.12)]


@pytest.mark.parametrize(
    ("model", "usage", "dollars"),
    [
        ("claude-sonnet-5-6", Usage(input=1000, cache_read=1000, cache_write=1000, output=1000), 0.0146),
        ("claude-haiku-5-5", Usage(input=200_000), 0.1),
        ("gemini-3.5-flash-lite", Usage(cache_read=1000), 0.00003),
    ],
)
def test_prices(model, usage, dollars):
    assert cost_of(usage, model, LIST_PRICES[model]) == pytest.approx(dollars)
