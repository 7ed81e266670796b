from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from sqlalchemy import func, select

from dof_core.model.response import Response
from dof_resources.ledger.collection import responses
from dof_resources.ledger.collection.packing import Packer

NOW = datetime.now(UTC)
FURNITURE = Random(1).randbytes(200_000)
PAGES = {f"page {n}": FURNITURE[:size] + b"story %d" % n for n, size in enumerate((9, 20_000, 19_000, 200_000, 5_000))}


def save(connection, packer, pages):
    replies = [Response(url=url, body=body, fetched_at=NOW) for url, body in pages.items()]
    responses.save_responses(connection, [("article", r.url, r, packer.pack("acme", r.body)) for r in replies])


def stored_bytes(connection):
    tables = (responses.responses, responses.response_bases)
    return sum(connection.scalar(select(func.sum(func.length(table.c.body)))) or 0 for table in tables)


@pytest.mark.both_ledgers
def test_what_a_sites_pages_share_is_stored_once_and_each_comes_back_as_served(ledger):
    with ledger.write() as connection:
        save(connection, Packer(), PAGES)
        responses.prune_bases(connection)
        assert {url: responses.read_response(connection, "article", url).body for url in PAGES} == PAGES
        assert stored_bytes(connection) < 1.01 * len(FURNITURE)


@pytest.mark.both_ledgers
def test_bases_go_with_their_last_page_and_return_for_a_run_that_still_uses_them(ledger):
    packer = Packer()
    with ledger.write() as connection:
        save(connection, packer, PAGES)
        responses.prune_responses(connection, NOW + timedelta(days=1))
        responses.prune_bases(connection)
        assert stored_bytes(connection) == 0
        save(connection, packer, {"later": FURNITURE[1000:]})
        assert responses.read_response(connection, "article", "later").body == FURNITURE[1000:]


@pytest.mark.both_ledgers
def test_a_later_run_stores_its_pages_against_an_earlier_runs_base(ledger):
    with ledger.write() as connection:
        save(connection, Packer(), PAGES)
        before, later = stored_bytes(connection), Packer()
        later.adopt(responses.read_bases(connection, ["acme", "other"])["acme"])
        save(connection, later, {"later": FURNITURE})
        assert responses.read_response(connection, "article", "later").body == FURNITURE
        assert stored_bytes(connection) - before < 1000
