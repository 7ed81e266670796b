"""Real PostgreSQL and Redis servers on loopback.

A test that takes the `ledger` fixture, or is marked `both_ledgers`, runs on each database.
`pytest --ledger postgresql` runs every test on that one.
"""

import os
import tempfile
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from dof_cli import local_servers
from dof_resources.ledger.database import Ledger

LEDGERS = ("sqlite", "postgresql")


def pytest_addoption(parser):
    parser.addoption("--ledger", choices=LEDGERS, help="The database for every test's ledger.")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_ledgers: run on SQLite and on PostgreSQL")


def pytest_generate_tests(metafunc):
    wants_both = "ledger" in metafunc.fixturenames or metafunc.definition.get_closest_marker("both_ledgers")
    if wants_both and not metafunc.config.getoption("ledger"):
        metafunc.parametrize("ledger_kind", LEDGERS, indirect=True)


@pytest.fixture(autouse=True)
def ledger_kind(request):
    """On PostgreSQL, each home gets a database where it would have got a file."""
    kind = getattr(request, "param", request.config.getoption("ledger") or "sqlite")
    with pytest.MonkeyPatch.context() as patch:
        if kind == "postgresql":
            new_database = request.getfixturevalue("new_database")

            @cache
            def url_of(file):
                file.write_text("In PostgreSQL.")  # A home with reports refuses to run without the file.
                return new_database()

            patch.setattr(Ledger, "at", lambda file: Ledger(url_of(file)))
        yield kind


@contextmanager
def server_folder(program):
    if not local_servers.find_program(program):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not installed")
    # Pytest's own folders are closed to the user that PostgreSQL runs as under root.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)
        yield Path(folder)


@pytest.fixture(scope="session")
def postgresql():
    with server_folder("postgres") as folder, local_servers.postgresql(folder, "fsync=off") as url:
        server = create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool)
        with server.connect() as connection:
            connection.exec_driver_sql("CREATE DATABASE migrated")
        Ledger(make_url(url).set(database="migrated")).close()
        yield server


@pytest.fixture
def new_database(postgresql):
    """Makes an empty ledger, and gives its URL."""
    names = (f"ledger_{number}" for number in count())
    made = []

    def make(made_from="TEMPLATE migrated"):
        made.append(next(names))
        with postgresql.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {made[-1]} {made_from}")
        return postgresql.url.set(database=made[-1]).render_as_string(hide_password=False)

    yield make
    with postgresql.connect() as connection:
        for name in made:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def broker():
    with server_folder("redis-server") as folder, local_servers.redis(folder) as url:
        yield url
