from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from dof_core.model.subjects import Subject
from dof_resources.ledger.reporting.subjects import identify
from dof_resources.ledger.schema import all_tables

OLD = Subject(name="Velmora Systems", website="https://velmora.example/", ticker="VLM")


def ids(ledger, *subjects):
    with ledger.write() as connection:
        return {subject.name: subject.id for subject in identify(connection, subjects)}


@pytest.mark.parametrize(
    "clue", [{"website": "http://www.velmora.example"}, {"ticker": "VLM"}, {"aliases": (OLD.name,)}]
)
def test_a_renamed_account_keeps_its_id(ledger, clue):
    first = ids(ledger, OLD)[OLD.name]
    assert ids(ledger, Subject(name="Nuvara", **clue)) == {"Nuvara": first}


def test_a_sister_company_on_the_same_site_gets_its_own_id(ledger):
    first = ids(ledger, OLD)[OLD.name]
    both = ids(ledger, replace(OLD, name="Velmora Labs"), OLD, Subject(name="東和"), Subject(name="日向"))
    assert both[OLD.name] == first
    assert len(set(both.values())) == 4


def test_the_migrations_build_the_tables_that_the_stores_declare(ledger):
    with ledger.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []
