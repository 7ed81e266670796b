import pytest

from dof_core.alerts import run_failed
from dof_pipeline.handoff.alerts import raise_alerts
from dof_resources.home import Home
from dof_resources.home.last_good import keep_settings
from dof_tests.pipeline.handoff.test_delivery import Hook, serving
from dof_tests.support.command_fixtures import report_rows


@pytest.fixture
def hook(home, monkeypatch):
    with (home.path / "settings.yaml").open("a") as settings:
        settings.write("alerts: {quiet_minutes: 0}\n")
    with serving(Hook) as server:
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("DOF_ALERT_URLS", f"json://{server.host}/s3cr3t")
        yield server


def test_a_command_and_then_the_daemon_alert_once_each_on_the_list_that_the_command_gave(
    daemon, dof, home, week, tmp_path, hook
):
    listed = (home.path / "accounts.csv").rename(tmp_path / "mine.csv")
    dof("run", "--week", week.shifted(-1).label, "--accounts", listed, home=home)
    assert len(hook.received) == 1
    daemon.alert_on(daemon.instance.get_runs()[0])
    assert daemon.tick("alert_delivery").skip_message == "No alert waits."

    run = daemon.run("weekly_report", partition_key=week.key).dagster_run
    for _ in range(2):
        daemon.alert_on(run)
        daemon.tick_and_run("alert_delivery")
    assert "s3cr3t" not in str([(one, daemon.instance.all_logs(one.run_id)) for one in daemon.instance.get_runs()])
    assert len(hook.received) == 2
    assert report_rows(home, week, "signals.csv")[0]["company"] in hook.received[1]["message"]


def test_a_channel_that_fails_is_named_by_the_run_and_by_the_tick(daemon, home, hook):
    hook.statuses["/s3cr3t"] = 500
    raise_alerts(
        home.ledger, home.keys, home.settings.alerts, [run_failed(str(number), "A cause.") for number in range(3)]
    )
    (delivery,) = daemon.tick_and_run("alert_delivery")
    (failure,) = delivery.get_step_failure_events()
    daemon.alert_on(delivery.dagster_run)
    for told in (failure.event_specific_data.error.message, daemon.tick("alert_delivery").skip_message):
        assert "Alerts that wait for json-" in told
        assert ": 3 (" in told
        assert "500" in told


@pytest.mark.parametrize("typo", ["timzone: UTC\n", "collect: [\n"])
def test_a_run_that_a_typo_in_the_settings_fails_is_alerted_before_it_is_mended(daemon, home, week, hook, typo):
    keep_settings(Home(home.path))
    with (home.path / "settings.yaml").open("a") as settings:
        settings.write(typo)
    failed = daemon.run("weekly_report", partition_key=week.key).dagster_run
    daemon.alert_on(failed)
    assert [delivery.success for delivery in daemon.tick_and_run("alert_delivery")] == [True]
    (alert,) = hook.received
    assert "A run failed" in alert["title"]
    assert "settings.yaml, line" in alert["message"]
