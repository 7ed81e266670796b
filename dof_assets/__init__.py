"""The Dagster graph: assets, checks, schedules and sensors."""

from dof_resources.runtime.tuning import tune_process

# Dagster starts processes of its own, and this is the first of DOF that they import.
tune_process()
