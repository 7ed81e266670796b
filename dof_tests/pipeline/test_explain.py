from datetime import date

import pytest

from dof_core.model.errors import BadInput
from dof_pipeline.explain import explain


def test_a_week_that_was_never_run_is_not_shown_as_quiet(home):
    with pytest.raises(BadInput, match="2026-W10 has not been run"):
        explain(home, "Orvik", date(2026, 3, 2))
