"""Carrying Dagster's history from a home's SQLite files into PostgreSQL.

Dagster has no way to move runs between stores, so this writes to its storage classes.
"""

import os
from datetime import UTC, datetime
from pathlib import Path

import dagster as dg
from dagster._core.scheduler.instigation import InstigatorState, SensorInstigatorData

from dof_assets.instance import open_instance
from dof_resources.cluster.services import dagster_in_postgresql
from dof_resources.home.starter import dagster_home
from dof_resources.ledger.database import Ledger
from dof_resources.runtime.progress import Progress


def copy_history(ledger: Ledger, home_path: Path, progress: Progress) -> int:
    """The runs with their events, and which schedules and sensors are on. A copy that was cut short is made again."""
    os.environ.update(variables := dagster_in_postgresql(ledger, home_path))
    with (
        open_instance(dagster_home(home_path)) as old,
        open_instance(Path(variables["DAGSTER_HOME"])) as new,
    ):
        records = old.get_run_records(ascending=True)
        for done, record in enumerate(records):
            progress.update("Moving runs", done, len(records))
            _copy_run(record, old, new)
        for state in old.all_instigator_state():
            if not new.get_instigator_state(state.instigator_origin_id, state.selector_id):
                new.add_instigator_state(_without_cursor(state))
    return len(records)


def _copy_run(record: dg.RunRecord, old: dg.DagsterInstance, new: dg.DagsterInstance) -> None:
    run = record.dagster_run
    if new.has_run(run.run_id):
        new.delete_run(run.run_id)
    if run.job_snapshot_id and not new.has_job_snapshot(run.job_snapshot_id):
        new.run_storage.add_job_snapshot(old.get_job_snapshot(run.job_snapshot_id))
    if (plan := run.execution_plan_snapshot_id) and not new.run_storage.has_execution_plan_snapshot(plan):
        new.run_storage.add_execution_plan_snapshot(old.get_execution_plan_snapshot(plan))
    new.run_storage.add_historical_run(run, record.create_timestamp)
    for entry in old.all_logs(run.run_id):
        new.event_log_storage.store_event(entry)
        if entry.dagster_event:
            new.run_storage.handle_run_event(
                run.run_id, entry.dagster_event, datetime.fromtimestamp(entry.timestamp, UTC)
            )


def _without_cursor(state: InstigatorState) -> InstigatorState:
    """A sensor's cursor counts events in the old database."""
    data = state.instigator_data
    return state.with_data(data._replace(cursor=None)) if isinstance(data, SensorInstigatorData) else state
