from datetime import date

import pytest

from dof_core.model.week import Week
from dof_demo.world import World


@pytest.fixture
def world():
    """A week long past, so that no run makes today's look at the companies' pages."""
    return World(accounts=4, weeks=2, last_week=Week(date(2026, 3, 2)), styles=("rss", "listing", "atom", "wordpress"))
