import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from dof_resources.home import Home
from dof_resources.runtime.keys import Keys

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# No test may spend a developer's keys or write to their home.
Keys.forget()
for name in ("ANTHROPIC_BASE_URL", "DOF_HOME", "DAGSTER_HOME"):
    os.environ.pop(name, None)
# Nor may one reach a real news service, even from a subprocess with the default settings.
os.environ["DOF_PUBLIC_SOURCES"] = "off"


@pytest.fixture(scope="session")
def shared():
    """Outside test sets and recorded replies, which are no part of the project."""
    folder = Path(os.environ.get("DOF_TEST_DATA", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip("the outside test data is absent; set DOF_TEST_DATA to its folder")
    return folder


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture
def ledger(home):
    yield home.ledger
    home.ledger.close()
