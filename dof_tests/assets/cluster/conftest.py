from datetime import date

import pytest

from dof_cli.fiction.world import World
from dof_core.week import Week


@pytest.fixture
def world():
    """A week long past, so that no run makes today's look at the companies' pages."""
    return World(accounts=4, weeks=2, last_week=Week(date(2026, 3, 2)), styles=("rss", "listing", "atom", "wordpress"))
