"""What DOF assumes of Dagster's private API. `test_daemon.py` and the cluster's tests drive the rest of it."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import dagster as dg
import pytest
import yaml
from dagster._core.launcher import WorkerStatus
from dagster._core.storage.event_log import SqliteEventLogStorage
from dagster._core.test_utils import create_run_for_test

import dof_assets
from dof_assets.instance import open_instance, settings_folder
from dof_assets.tags import TERMINAL_TAG
from dof_resources.home.starter import dagster_home
from dof_resources.runtime.processes import own_mark

PRIVATE = re.compile(r"^\s*(?:from|import) dagster\w*(?:\._|\S* import .*\b_\w)", re.MULTILINE)


def parameters(function):
    return list(inspect.signature(function).parameters)


def test_private_imports_stay_in_one_package():
    sources = Path(dof_assets.__file__).parents[1].glob("dof_*/**/*.py")
    users = {
        file.parent.name
        for file in sources
        if "dof_tests" not in file.parts and PRIVATE.search(file.read_text("utf-8"))
    }
    assert users == {"_compat"}


def test_the_event_log_still_opens_each_file_through_connect():
    assert parameters(SqliteEventLogStorage._connect) == ["self", "shard"]
    for way_in in (SqliteEventLogStorage.run_connection, SqliteEventLogStorage.index_connection):
        assert "self._connect(" in inspect.getsource(way_in)


def test_celery_still_takes_a_step_in_this_form():
    executor = pytest.importorskip("dagster_celery.executor")
    assert parameters(executor._submit_task) == ["app", "plan_context", "step", "queue", "priority", "known_state"]
    assert "execute_step_args_packed=" in inspect.getsource(executor._submit_task)


def test_the_public_ways_to_execute_a_job_still_take_no_location():
    for execute in (dg.execute_job, dg.JobDefinition.execute_in_process):
        assert not [name for name in parameters(execute) if "origin" in name or "location" in name]


def test_run_monitoring_learns_which_runs_have_died(tmp_path):
    assert not dg.DefaultRunLauncher().supports_check_run_worker_health
    script = "from dof_resources.runtime.processes import own_mark; print(own_mark())"
    dead = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.strip()
    dead_pid, elsewhere = int(dead.split("-")[1]), f"{'0' * 8}{dead[8:]}"
    cases = [
        ("{run} " + own_mark(), os.getpid(), True),
        ("{run} " + dead, dead_pid, False),
        ("{run} " + elsewhere, dead_pid, True),
        ("", os.getpid(), True),
        ("", dead_pid, False),
        ("the-parent-of-a-re-execution " + dead, os.getpid(), True),
    ]
    with open_instance(dagster_home(tmp_path)) as instance:
        assert instance.run_monitoring_enabled
        for tag, pid, is_alive in cases:
            run_id = create_run_for_test(instance, job_name="weekly_report").run_id
            instance.add_run_tags(run_id, {TERMINAL_TAG: tag.format(run=run_id)})
            instance.report_dagster_event(dg.DagsterEvent("PIPELINE_START", "weekly_report", pid=pid), run_id)
            health = instance.run_launcher.check_run_worker_health(instance.get_run_by_id(run_id))
            assert (health.status == WorkerStatus.RUNNING) == is_alive, tag


def test_a_home_s_own_settings_and_the_defaults_both_hold_under_a_path_with_brackets(tmp_path):
    folder = dagster_home(tmp_path / "[2026]")
    (folder / "dagster.yaml").write_text(yaml.safe_dump({"concurrency": {"runs": {"max_concurrent_runs": 9}}}))
    with (
        settings_folder(folder) as settings,
        open_instance(folder) as ours,
        dg.DagsterInstance.from_config(settings) as ui,
    ):
        run = create_run_for_test(ours)
        assert ui.has_run(run.run_id)
        for instance in (ours, ui):
            assert not instance.telemetry_enabled
            limits = instance.get_concurrency_config()
            assert (limits.run_queue_config.max_concurrent_runs, limits.pool_config.default_pool_limit) == (9, 3)
