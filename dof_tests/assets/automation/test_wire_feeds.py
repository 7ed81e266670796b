from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from dof_core.model.urls import host_of
from dof_demo.faults import Faults
from dof_demo.services.wires import FEEDS

HOSTS = [host_of(feed) for feed in FEEDS.values()]
DOWN = [urlsplit(feed).hostname for feed in FEEDS.values()]


@pytest.fixture
def home(fictional_home):
    return fictional_home


def test_the_tick_says_that_collection_is_paused_or_which_feeds_failed(daemon, dof, home, fictional_web):
    dof("pause", home=home)
    assert "Collection is paused" in daemon.tick("wire_feeds").skip_message
    dof("resume", home=home)
    assert not fictional_web.requests()

    fictional_web.set_faults(Faults(down=DOWN[:2]))
    assert [poll.success for poll in daemon.tick_and_run("wire_feeds")] == [True]
    told = daemon.tick("wire_feeds").skip_message
    assert "Read 1 of 3 feeds." in told
    assert [host in told for host in HOSTS] == [True, True, False]
    assert "503" in told


def test_polls_that_read_nothing_fail_and_old_ones_are_forgotten(daemon, home, fictional_web, monkeypatch):
    from dof_assets.automation import wires

    (first,) = daemon.tick_and_run("wire_feeds")
    assert [*home.path.rglob(f"{first.run_id}*")]
    fictional_web.set_faults(Faults(down=DOWN))
    with monkeypatch.context() as later:
        later.setattr(wires, "BETWEEN_POLLS", timedelta(0))
        later.setattr(wires, "POLLS_KEPT", timedelta(0))
        (second,) = daemon.tick_and_run("wire_feeds")
    assert not second.success
    assert "answered 503" in daemon.tick("wire_feeds").skip_message
    assert [run.run_id for run in daemon.instance.get_runs()] == [second.run_id]
    assert not [*home.path.rglob(f"{first.run_id}*")]
