import os
import subprocess
import sys
from datetime import UTC, datetime
from importlib.metadata import version

import dagster as dg
import duckdb

from dof_core.model.week import Week
from dof_demo.world import World
from dof_pipeline.collection import poll_wires
from dof_pipeline.subjects import listed_subjects
from dof_resources.home import Home, calendar
from dof_resources.runtime.progress import Silent
from dof_tests.support.command_fixtures import report_rows


def test_the_demo_picks_what_the_truth_calls_for(dof, tmp_path):
    home = Home(tmp_path / "demo")
    shown = dof("demo", home=home).out
    world = World(last_week=Week.last_complete(datetime.now(UTC)))
    picks = [row for row in report_rows(home, world.last_week, "signals.csv") if row["pick"]]
    assert all(row["headline"][:25] in shown for row in picks)
    assert any(row["offering"] and row["standing"].startswith("Fits") for row in picks)

    (home.path / "playbook.yaml").unlink()
    dof("rebuild", home=home)
    picks = [row for row in report_rows(home, world.last_week, "signals.csv") if row["pick"]]
    expected = {
        (vertical, s.key) for vertical, stories in world.expected_picks(world.last_week).items() for s in stories
    }
    assert {(row["vertical"], world.document_at(row["url"]).story.key) for row in picks} == expected


def test_the_ui_on_the_demos_home_reads_the_fictional_web_and_has_no_key(dof, tmp_path, monkeypatch):
    home, seen = Home(tmp_path / "demo"), {}
    dof("demo", home=home)

    def instead_of_dagster(opened, port):
        assert os.environ["http_proxy"].startswith("http://127.0.0.1:")
        seen["key"] = opened.keys.anthropic_api_key
        seen["problems"] = set(poll_wires(opened, listed_subjects(opened), datetime.now(UTC), Silent()).values())

    monkeypatch.setattr("dof_cli.commands.ui.serve_ui", instead_of_dagster)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "a-real-key")
    monkeypatch.delenv("http_proxy", raising=False)
    dof("ui", home=home)
    assert seen == {"key": None, "problems": {""}}


def test_the_demo_leaves_a_folder_that_is_not_its_own_alone(dof, home):
    assert "not the demo's" in dof("demo", home=home, expect=2).err
    assert (home.path / "accounts.csv").exists()


def test_init_writes_a_usable_home_and_overwrites_nothing(dof, tmp_path):
    home = Home(tmp_path / "new")
    assert "dof init" in dof("run", home=home, expect=2).err
    dof("init", home=home)
    assert {subject.vertical for subject in listed_subjects(home)} == set(home.taxonomy.verticals)
    (home.path / "accounts.csv").write_text("mine")
    dof("init", home=home)
    assert (home.path / "accounts.csv").read_text() == "mine"


def test_status_sql_why_and_doctor_describe_a_home(dof, home, world, tmp_path, monkeypatch):
    monkeypatch.setattr(calendar, "last_complete_week", lambda _: world.last_week)
    week = world.weeks[0]
    dof("run", "--week", week.label, home=home)
    pick = report_rows(home, week, "signals.csv")[0]
    assert f"Overdue: no report for {week.shifted(1).label}" in dof("status", home=home).out
    assert pick["event_id"] in dof("sql", "SELECT event_id FROM rankings WHERE pick", home=home).out.split()
    assert "The tables are: accounts, audit" in dof("sql", "FROM nothing", home=home, expect=2).err
    dof("sql", "--snapshot", tmp_path / "all.duckdb", home=home)
    with duckdb.connect(tmp_path / "all.duckdb") as snapshot:
        assert snapshot.execute("SELECT count(*) FROM audit").fetchone() == (len(report_rows(home, week, "audit.csv")),)
    for what in (pick["event_id"], pick["url"] + "?utm_source=mail", pick["company"].upper()):
        assert f"Picked: number 1 in {pick['vertical']}" in dof("why", what, home=home).out
    assert "never saw" in dof("why", world.companies[0].website + "/unlisted", home=home).out
    assert "Did you mean" in dof("why", "x" + pick["company"], home=home, expect=2).err
    assert "4 of 4 newsrooms gave links" in dof("doctor", home=home).out


def test_why_counts_the_urls_that_an_account_had_under_its_former_name(dof, home, world):
    former, (first, second) = world.companies[0].name, world.weeks[:2]
    dof("run", "--week", first.label, home=home)
    (counted,) = [line for line in dof("why", former, home=home).out.splitlines() if "URLs:" in line]
    file = home.path / "accounts.csv"
    file.write_text(file.read_text("utf-8").replace(former, "Tarnwick", 1), "utf-8")
    dof("run", "--week", second.label, home=home)
    assert "none" not in counted
    assert counted in dof("why", "Tarnwick", home=home).out.partition(first.label)[2]


def test_a_missed_story_goes_through_the_pipeline(dof, home, world, week):
    (home.path / "accounts.csv").write_text(
        "".join((home.path / "accounts.csv").read_text("utf-8").splitlines(True)[:3]) + "Tarnwick,Technology\n", "utf-8"
    )
    dof("run", "--week", week.label, home=home)
    unseen = world.documents(world.companies[3], kinds=("release",), start=week.monday, end=week.sunday)
    url = next(document.url for document in unseen if document.dated)
    assert "never saw" in dof("why", url, home=home).out
    assert "Found by added" in dof("add", url, "--company", "tarnwick", home=home).out
    (row,) = [row for row in report_rows(home, week, "audit.csv") if row["url"] == url]
    assert (row["company"], row["window"], bool(row["event_id"])) == ("Tarnwick", "in_window", True)


def test_monday_and_missed_weeks_are_requested(definitions, daemon, dof, home, world, monkeypatch):
    from dof_assets.automation import calendar as automation

    monday = datetime(2026, 12, 28, 5, tzinfo=UTC)
    context = dg.build_schedule_context(
        scheduled_execution_time=monday, repository_def=definitions.get_repository_def()
    )
    assert automation.monday_report(context).partition_key == "2026-12-21"
    monkeypatch.setattr(calendar, "last_complete_week", lambda _: world.last_week)
    dof("run", "--week", world.weeks[0].label, home=home)
    assert daemon.tick("missed_weeks").run_requests[0].partition_key == world.weeks[1].key


def test_help_describes_each_command_whole_and_the_version_is_the_installed_one():
    def shown(option):
        return subprocess.check_output([sys.executable, "-m", "dof_cli", option], text=True)

    assert "or never seen." in " ".join(shown("--help").split())
    assert shown("--version") == f"DOF {version('dof')}\n"


def test_help_and_stages_start_without_dagster():
    probe = "import sys, dof_cli.main, dof_cli.stages.page; sys.exit(bool({'dagster', 'polars'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", probe], check=False).returncode == 0
