"""Whether someone has stopped a schedule. Dagster tells that in public only through its web server."""

import dagster as dg

from dof_assets._compat.located_run import LOCATION


def is_stopped(instance: dg.DagsterInstance, schedule: str) -> bool:
    return any(
        (state.origin.location_name, state.instigator_name, state.status.value) == (LOCATION, schedule, "STOPPED")
        for state in instance.all_instigator_state()
    )
