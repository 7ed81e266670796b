"""A small fictional web for any test. Override `world` in a module to serve another."""

import pytest


@pytest.fixture
def world():
    from dof_demo.world import World

    return World(accounts=8, weeks=3)


@pytest.fixture
def fictional_web(world, monkeypatch):
    from dof_demo.server import serve

    with serve(world) as web:
        for name, value in web.environment.items():
            monkeypatch.setenv(name, value)
        yield web


@pytest.fixture
def fictional_home(fictional_web, tmp_path):
    from dof_demo.home import write_home

    home = write_home(fictional_web.world, tmp_path / "home")
    yield home
    if "ledger" in vars(home):
        home.ledger.close()
