"""A run that this process executes, recorded as one of the UI's code location.

The public `execute_job` and `execute_in_process` record no location, and the UI neither lists such a run under its
job nor re-executes it.
"""

from collections.abc import Mapping
from typing import Any

import dagster as dg
from dagster._core.definitions.reconstruct import ReconstructableJob
from dagster._core.execution.api import execute_run
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteRepositoryOrigin

LOCATION = "dof_assets.definitions"
"""Dagster names a location after its module, and keeps the schedules' switches under that name."""
REPOSITORY = "__repository__"


def execute_located(
    instance: dg.DagsterInstance,
    job: ReconstructableJob,
    *,
    run_id: str,
    run_config: Mapping[str, Any],
    tags: Mapping[str, str],
    assets: frozenset[dg.AssetKey] | None,
) -> dg.JobExecutionResult:
    definition = job.get_definition()
    repository = RemoteRepositoryOrigin(RegisteredCodeLocationOrigin(location_name=LOCATION), REPOSITORY)
    run = instance.create_run_for_job(
        definition,
        run_id=run_id,
        run_config=run_config,
        tags={**definition.run_tags, **tags},
        asset_selection=assets,
        remote_job_origin=repository.get_job_origin(definition.name),
        job_code_origin=job.get_python_origin(),
    )
    return execute_run(job, run, instance)
