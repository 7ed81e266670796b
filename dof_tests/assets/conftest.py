import pytest

from dof_demo.home import write_home
from dof_demo.services import NEWSROOMS_ONLY
from dof_demo.world import World
from dof_resources.home.starter import dagster_home
from dof_tests.support.in_process_daemon import InProcessDaemon


@pytest.fixture
def world():
    return World(accounts=4, weeks=3, styles=("rss", "listing", "atom", "wordpress"))


@pytest.fixture
def home(fictional_web, tmp_path):
    """A team that follows the newsrooms of a small fictional web, without Chrome."""
    home = write_home(
        fictional_web.world, tmp_path / "home", NEWSROOMS_ONLY | {"collect": {"browser": {"instances": 0}}}
    )
    yield home
    home.ledger.close()


@pytest.fixture
def week(world):
    return world.last_week


@pytest.fixture
def reported(dof, home, week):
    dof("run", "--week", week.label, home=home)
    return home


@pytest.fixture
def daemon(definitions, home):
    from dof_assets.instance import terminal_instance

    with terminal_instance(dagster_home(home.path)) as instance:
        yield InProcessDaemon(definitions, home, instance)
