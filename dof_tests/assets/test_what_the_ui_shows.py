import os
import subprocess
import sys

import dagster as dg
import grimp
import yaml

from dof_demo.faults import Faults
from dof_tests.support.command_fixtures import manifest, report_rows


def values(event):
    return {name: entry.value for name, entry in event.metadata.items()}


def checks_of(result):
    return {one.asset_check_key.to_user_string(): one for one in result.get_asset_check_evaluations()}


def test_a_week_shows_its_links_picks_counts_and_gaps(daemon, home, world, week, fictional_web, monkeypatch):
    monkeypatch.setenv("DOF_REPORTS_URL", "http://127.0.0.1:4001/")
    file = home.path / "settings.yaml"
    file.write_text(yaml.safe_dump(yaml.safe_load(file.read_bytes()) | {"watch": {"enabled": True}}))
    fictional_web.set_faults(Faults(down={(down := world.companies[0]).host}))
    checks = checks_of(daemon.run("weekly_report", partition_key=week.key))

    shown, counts = values(daemon.latest("reports")), manifest(home, week)["counts"]
    assert shown["dashboard"] == f"http://127.0.0.1:4001/{week.key}/dashboard.html"
    assert shown["deck"] == f"http://127.0.0.1:4001/{week.key}/deck.pptx"
    picks = [row for row in report_rows(home, week, "signals.csv") if row["pick"]]
    assert [record.data["pick"] for record in shown["preview"].records] == [row["headline"] for row in picks]
    earlier = values(daemon.latest("classified_events")) | values(daemon.latest("rankings"))
    for name in ("events", "signals", "picks"):
        assert shown[name] == earlier[name] == counts[name] > 0

    (gap,) = checks["raw_documents:coverage"].metadata["gaps"].records
    assert (gap.data["account"], gap.data["source"], gap.data["state"]) == (down.name, "newsroom", "failed")
    assert "503" in gap.data["cause"]
    assert not checks["page_snapshots:pages_observed"].passed
    assert "No company page was observed" in checks["page_snapshots:pages_observed"].description


def test_checks_executed_with_no_week_look_at_the_latest(daemon, definitions, reported, week):
    checks = dg.define_asset_job("checks", dg.AssetSelection.checks_for_assets("raw_documents", "reports"))
    result = daemon.run(
        checks.resolve(
            definitions.resolve_asset_graph(), resource_defs=definitions.get_repository_def().get_top_level_resources()
        )
    )
    assert result.success
    assert {(values(one)["week"], one.passed) for one in checks_of(result).values()} == {(week.key, True)}
    assert all(one.target_materialization_data for one in checks_of(result).values())


def test_a_week_that_was_never_run_says_what_to_do_in_the_ui(daemon, week):
    for asset in ("reports", "rankings"):
        result = daemon.run("weekly_report", partition_key=week.key, asset_selection=[dg.AssetKey(asset)])
        error = result.get_step_failure_events()[0].event_specific_data.error
        assert f"The week of {week.key} has no classified_events yet." in error.message
        assert f"open the job weekly_report, choose Materialize all, and pick {week.key}" in error.message
        assert not (error.cause or error.context or "parquet" in error.message)


def test_every_automation_and_job_has_a_description_and_every_asset_a_code_version(definitions):
    repository = definitions.get_repository_def()
    jobs = [job for job in repository.get_all_jobs() if not job.name.startswith("__")]
    assert not [one.name for one in (*repository.schedule_defs, *repository.sensor_defs, *jobs) if not one.description]
    graph = repository.asset_graph
    assert len({graph.get(key).code_version for key in graph.materializable_asset_keys} - {None}) == 10


def test_a_code_version_covers_all_that_its_asset_imports_and_not_everything(definitions):
    from dof_assets.versions import modules_behind

    imports = grimp.build_graph("dof_assets", "dof_pipeline", "dof_resources", "dof_core", cache_dir=None)
    for module in (
        name for part in ("weekly", "watch", "topics") for name in imports.find_children(f"dof_assets.{part}")
    ):
        covered = tuple(f"{name}." for name in modules_behind(module))
        assert not [name for name in imports.find_upstream_modules(module) if not f"{name}.".startswith(covered)]
    assert "dof_core.signals.embedded" in modules_behind("dof_assets.weekly.classified_events")
    assert "dof_core.render.deck.slides" not in modules_behind("dof_assets.weekly.classified_events")


def test_loading_the_definitions_writes_nothing_and_tunes_nothing(tmp_path):
    probe = """
import gc, os
before = gc.get_threshold(), os.environ.get("MALLOC_TRIM_THRESHOLD_")
from dof_assets.definitions import defs
defs.get_repository_def().load_all_definitions()
assert before == (gc.get_threshold(), os.environ.get("MALLOC_TRIM_THRESHOLD_"))
"""
    subprocess.run([sys.executable, "-c", probe], env=os.environ | {"DOF_HOME": str(tmp_path)}, check=True)
    assert not [*tmp_path.iterdir()]
