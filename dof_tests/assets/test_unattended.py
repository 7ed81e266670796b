import dagster as dg

from dof_resources.home.starter import dagster_home
from dof_tests.pipeline.handoff.test_delivery import Hook, serving
from dof_tests.support.command_fixtures import report_rows


def test_a_command_and_then_the_daemon_alert_once_each_on_the_list_that_the_command_gave(
    definitions, dof, home, week, tmp_path, monkeypatch
):
    from dof_assets.automation import alerting

    listed = (home.path / "accounts.csv").rename(tmp_path / "mine.csv")
    with (home.path / "settings.yaml").open("a") as settings:
        settings.write("alerts: {quiet_minutes: 0}\n")
    monkeypatch.setattr(alerting, "HOME", home)

    def sensors_see(instance, run):
        (ending,) = instance.all_logs(run.run_id, of_type=dg.DagsterEventType.RUN_SUCCESS)
        alerting.alert_on_success(dg.build_run_status_sensor_context("alerts", ending.dagster_event, instance, run))
        alerting.alert_delivery()

    with serving(Hook) as hook:
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("DOF_ALERT_URLS", f"json://{hook.host}/s3cr3t")
        dof("run", "--week", week.shifted(-1).label, "--accounts", listed, home=home)
        assert len(hook.received) == 1
        with dg.DagsterInstance.from_config(str(dagster_home(home.path))) as instance:
            sensors_see(instance, instance.get_runs()[0])
            assert len(hook.received) == 1

            config = {"resources": {"home": {"config": {"path": str(home.path)}}}}
            job = definitions.resolve_job_def("weekly_report")
            run = job.execute_in_process(config, instance, partition_key=week.key).dagster_run
            for _ in range(2):
                sensors_see(instance, run)
            assert "s3cr3t" not in str([(one, instance.all_logs(one.run_id)) for one in instance.get_runs()])
    assert len(hook.received) == 2
    assert report_rows(home, week, "signals.csv")[0]["company"] in hook.received[1]["message"]
