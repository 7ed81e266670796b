"""One real `dof ui`, with its daemon and web server, driven through the API that the browser uses.

The tests share it, and each goes on from the one before.
"""

import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import psutil
import pytest
import yaml

from dof_cli.local_servers import free_port
from dof_core.catalog import RANKINGS, TABLES
from dof_core.language.display import day_text
from dof_demo.home import write_home
from dof_demo.server import serve
from dof_demo.services import NEWSROOMS_ONLY
from dof_demo.world import World
from dof_resources.home.calendar import last_complete_week
from dof_resources.ledger.collection.queue import set_paused
from dof_tests.pipeline.handoff.test_delivery import Hook, serving
from dof_tests.support.command_fixtures import report_rows
from dof_tests.support.llm_fixtures import StandIn
from dof_tests.support.servers import in_background

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

# Early on a Monday, the week's tick is still to come, except further east.
ZONE = "UTC" if datetime.now(UTC) > last_complete_week("UTC").end + timedelta(hours=6) else "Pacific/Kiritimati"
WORLD = World(accounts=2, weeks=3, last_week=last_complete_week(ZONE), styles=("rss", "listing"))
EARLIEST, EARLIER, WEEK = WORLD.weeks
PLACE = {"repositoryLocationName": "dof_assets.definitions", "repositoryName": "__repository__"}
PATIENCE_SECONDS = 300
SETTINGS = NEWSROOMS_ONLY | {"collect": {"browser": {"instances": 0}}, "alerts": {"quiet_minutes": 0}}
FAST_QUEUE = {
    "python_logs": {"python_log_level": "INFO"},
    "run_coordinator": {
        "module": "dagster",
        "class": "QueuedRunCoordinator",
        "config": {"dequeue_interval_seconds": 1},
    },
}


class Ui:
    def __init__(self, process, port, log):
        self.process, self._url, self.log = process, f"http://127.0.0.1:{port}/graphql", log

    def ask(self, query, **variables):
        reply = httpx.post(self._url, json={"query": query, "variables": variables}, trust_env=False, timeout=120)
        assert "errors" not in reply.json(), reply.text
        (answer,) = reply.json()["data"].values()
        return answer

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(httpx.TransportError):
                if found := condition():
                    return found
            time.sleep(0.5)
        pytest.fail(f"Dagster did not get there. {self.log.read_text()}")

    def runs(self, **wanted):
        fields = "runId status parentRunId repositoryOrigin { repositoryLocationName repositoryName }"
        query = "query($filter: RunsFilter) { runsOrError(filter: $filter) { ... on Runs { results { %s } } } }"
        return self.ask(query % fields, filter=wanted)["results"]

    def succeeded(self, count=1, **wanted):
        def have_ended():
            ended = [run for run in self.runs(**wanted) if run["status"] in {"SUCCESS", "FAILURE", "CANCELED"}]
            return len(ended) >= count and ended

        runs = self.until(have_ended)
        assert {run["status"] for run in runs} == {"SUCCESS"}, self.log.read_text()
        return runs

    def launch(self, job, **parameters):
        query = "mutation($it: ExecutionParams!) { launchRun(executionParams: $it) { %s } }"
        given = {"selector": PLACE | {"jobName": job} | parameters.pop("selector", {}), **parameters}
        return self.ask(query % "... on LaunchRunSuccess { run { runId } }", it=given)["run"]["runId"]

    def staleness(self, week):
        query = """query($week: String, $keys: [AssetKeyInput!]) {
            assetNodes(assetKeys: $keys) { assetKey { path } staleStatus(partition: $week) } }"""
        names = {table.name for table in TABLES} - {"audit"} | {"reports"}
        nodes = self.ask(query, week=week.key, keys=[{"path": [name]} for name in names])
        return {node["assetKey"]["path"][0] for node in nodes if node["staleStatus"] == "STALE"}

    def tick(self, sensor):
        """The sensor's own function, asked now as the UI's "Preview tick result" does."""
        query = """mutation($it: SensorSelector!) {
            sensorDryRun(selectorData: $it, cursor: "") { ... on DryRunInstigationTick { %s } } }"""
        fields = "evaluationResult { skipReason runRequests { runKey } error { message } }"
        return self.ask(query % fields, it=PLACE | {"sensorName": sensor})["evaluationResult"]


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    """A home under a path with brackets, whose Monday schedule was last seen just before this week's tick."""
    folder = tmp_path_factory.mktemp("daemon")
    with (
        pytest.MonkeyPatch.context() as patch,
        serve(WORLD) as web,
        in_background(StandIn(patch)) as model,
        serving(Hook) as hook,
    ):
        for name, value in web.environment.items():
            patch.setenv(name, value)
        home = model.configure(write_home(WORLD, folder / "home [1]", SETTINGS))
        model.answer = lambda asked: {"category": "acquisition"} if "category" in asked.schema["properties"] else {}
        patch.setenv("DOF_ALERT_URLS", f"json://{hook.host}/alerts")
        (home.path / "dagster").mkdir()
        (home.path / "dagster" / "dagster.yaml").write_text(yaml.safe_dump(FAST_QUEUE))
        switch_on_before(home, "monday_report", (WEEK.end + timedelta(hours=4)).timestamp())
        port, log = free_port(), folder / "ui.log"
        command = [sys.executable, "-m", "dof_cli", "ui", "--port", str(port), "--home", home.path]
        with log.open("w") as output, psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT) as process:
            try:
                yield SimpleNamespace(ui=Ui(process, port, log), home=home, model=model, hook=hook)
            finally:
                with suppress(psutil.Error):
                    for left in [*process.children(recursive=True), process]:
                        with suppress(psutil.Error):
                            left.kill()


def switch_on_before(home, schedule, moment):
    """The daemon catches up the latest tick that a schedule has missed since it was switched on."""
    from dagster._core.definitions.run_request import InstigatorType
    from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteRepositoryOrigin
    from dagster._core.scheduler.instigation import InstigatorState, InstigatorStatus, ScheduleInstigatorData

    from dof_assets.instance import open_instance

    location = RegisteredCodeLocationOrigin(location_name=PLACE["repositoryLocationName"])
    origin = RemoteRepositoryOrigin(location, PLACE["repositoryName"]).get_instigator_origin(schedule)
    data = ScheduleInstigatorData("0 5 * * 1", start_timestamp=moment)
    with open_instance(home.path / "dagster") as instance:
        instance.add_instigator_state(InstigatorState(origin, InstigatorType.SCHEDULE, InstigatorStatus.RUNNING, data))


def tagged(key, value):
    return {"tags": [{"key": key, "value": value}]}


def batched_signals(team, weeks):
    """For each of the weeks' signals, whether its verdict came in a batch."""
    verdicts = [asked for asked in team.model.asked if "category" in asked.schema["properties"]]
    batched = {asked.material.partition("\n")[0]: asked.batched for asked in verdicts}
    return {batched[row.title] for week in weeks for row in team.home.tables.published.read(RANKINGS, week.monday)}


@pytest.fixture(scope="module")
def backfill(team):
    """Launched before anything is waited for, since the daemon looks for backfills only twice a minute."""
    query = "mutation($it: LaunchBackfillParams!) { launchPartitionBackfill(backfillParams: $it) { %s } }"
    partitions = {"partitionSetName": "weekly_report_partition_set", "repositorySelector": PLACE}
    given = {"selector": partitions, "partitionNames": [EARLIEST.key, EARLIER.key]}
    launched = team.ui.until(lambda: team.ui.ask(query % "... on LaunchBackfillSuccess { backfillId }", it=given))
    return launched["backfillId"]


def test_a_monday_tick_reports_the_week_that_has_ended(team, backfill):
    team.ui.succeeded(**tagged("dagster/schedule_name", "monday_report"))
    assert False in batched_signals(team, [WEEK])
    assert not team.ui.staleness(WEEK)


def test_the_links_of_reports_open_the_dashboard_and_the_deck(team):
    query = """query($week: String!) { assetNodeOrError(assetKey: {path: ["reports"]}) { ... on AssetNode {
        assetMaterializations(partitions: [$week]) {
            metadataEntries { ... on UrlMetadataEntry { label url } } } } } }"""
    (made,) = team.ui.ask(query, week=WEEK.key)["assetMaterializations"]
    opened = {link["label"]: httpx.get(link["url"], trust_env=False) for link in made["metadataEntries"] if link}
    assert report_rows(team.home, WEEK, "signals.csv")[0]["event_id"] in opened["dashboard"].text
    assert opened["deck"].content == (team.home.reports.of(WEEK.monday) / "deck.pptx").read_bytes()


def test_a_command_s_run_is_listed_under_its_job_and_runs_again(team, dof, monkeypatch):
    monkeypatch.delenv("DOF_ALERT_URLS")  # The alerts are for the daemon to send.
    dof("rebuild", "--week", WEEK.label, home=team.home)
    (run,) = team.ui.runs(
        **tagged(".dagster/repository", "__repository__@dof_assets.definitions"), pipelineName="rebuild_report"
    )
    assert run["repositoryOrigin"] == PLACE
    query = "mutation($it: ReexecutionParams) { launchRunReexecution(reexecutionParams: $it) { %s } }"
    given = {"parentRunId": run["runId"], "strategy": "ALL_STEPS"}
    again = team.ui.ask(query % "... on LaunchRunSuccess { run { runId } }", it=given)["run"]["runId"]
    check = {"assetKey": {"path": ["rankings"]}, "name": "reconciles"}
    checking = team.ui.launch("__ASSET_JOB", selector={"assetSelection": [], "assetCheckSelection": [check]})
    assert team.ui.succeeded(runIds=[again])[0]["parentRunId"] == run["runId"]

    # As "Execute all" launches it: with no partition.
    team.ui.succeeded(runIds=[checking])
    query = """{ assetCheckExecutions(assetKey: {path: ["rankings"]}, checkName: "reconciles", limit: 9) {
        runId status evaluation { metadataEntries { ... on TextMetadataEntry { text } } } } }"""
    (checked,) = [one for one in team.ui.ask(query) if one["runId"] == checking]
    assert checked["status"] == "SUCCEEDED"
    assert {"text": team.home.reports.weeks()[-1].isoformat()} in checked["evaluation"]["metadataEntries"]


def test_the_picks_are_delivered_by_a_run_of_their_own(team):
    team.ui.succeeded(pipelineName="send_alerts")
    company = report_rows(team.home, WEEK, "signals.csv")[0]["company"]
    assert any(company in alert["message"] and day_text(WEEK.monday) in str(alert) for alert in team.hook.received)


def test_a_backfill_judges_in_batches(team, backfill):
    team.ui.succeeded(2, **tagged("dagster/backfill", backfill))
    assert batched_signals(team, [EARLIEST, EARLIER]) == {True}
    signals = [row["event_id"] for week in (EARLIEST, EARLIER) for row in report_rows(team.home, week, "signals.csv")]
    assert len(signals) == len(set(signals))


def test_an_edit_marks_what_it_outdates_and_no_more(team):
    from dof_assets.inputs import observe_inputs
    from dof_assets.instance import open_instance

    assert not team.ui.staleness(EARLIER)
    (team.home.path / "playbook.yaml").write_text("# Edited.")
    with open_instance(team.home.path / "dagster") as instance, closing(team.home.ledger):
        observe_inputs(instance, team.home, [EARLIER.monday])
    assert team.ui.staleness(EARLIER) == {"classified_events", "rankings"}
    (team.home.path / "playbook.yaml").unlink()


def test_no_week_is_caught_up_while_monday_report_is_stopped(team):
    assert team.ui.tick("missed_weeks")["skipReason"] == "No week is missing."
    query = "query($it: ScheduleSelector!) { scheduleOrError(scheduleSelector: $it) { ... on Schedule { id } } }"
    state = team.ui.ask(query, it=PLACE | {"scheduleName": "monday_report"})
    team.ui.ask("mutation($id: String) { stopRunningSchedule(id: $id) { __typename } }", id=state["id"])
    assert "monday_report is stopped" in team.ui.tick("missed_weeks")["skipReason"]


def test_stopping_cancels_a_run_under_way_and_says_so(team):
    with closing(team.home.ledger), team.home.ledger.write() as connection:
        set_paused(connection, True)
    refresh = {"resources": {"web": {"config": {"refresh": True}}}}
    run = team.ui.launch(
        "weekly_report", executionMetadata=tagged("dagster/partition", WEEK.key), runConfigData=refresh
    )
    team.ui.until(lambda: team.ui.runs(runIds=[run], statuses=["STARTED"]))
    family = team.ui.process.children(recursive=True)
    team.ui.process.terminate()
    assert team.ui.process.wait(PATIENCE_SECONDS) == 0
    assert f"The run {run[:8]} of weekly_report for {WEEK.key} was canceled" in team.ui.log.read_text()
    assert not psutil.wait_procs(family, PATIENCE_SECONDS)[1]
