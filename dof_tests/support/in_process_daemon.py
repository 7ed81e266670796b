"""A home's Dagster without its daemon: ticks and runs in this process, on the home's own instance."""

import dagster as dg

from dof_resources.home import Home


class InProcessDaemon:
    def __init__(self, definitions, home, instance):
        self.definitions, self.home, self.instance = definitions, home, instance

    def tick(self, name):
        from dof_assets.resources.home import HomeResource

        repository = self.definitions.get_repository_def()
        resources = {"home": HomeResource(path=str(self.home.path))}
        with dg.build_sensor_context(self.instance, repository_def=repository, resources=resources) as context:
            return repository.get_sensor_def(name).evaluate_tick(context)

    def run(self, job, **options):
        config = {"resources": {"home": {"config": {"path": str(self.home.path)}}}}
        definition = self.definitions.resolve_job_def(job) if isinstance(job, str) else job
        config["resources"] |= (definition.run_config or {}).get("resources", {})
        return definition.execute_in_process(config, self.instance, raise_on_error=False, **options)

    def tick_and_run(self, name):
        """The results of the runs that a tick asks for."""
        default = self.definitions.get_sensor_def(name).targets[0].job_name
        return [
            self.run(
                request.job_name or default,
                partition_key=request.partition_key,
                asset_selection=request.asset_selection,
                tags=request.tags,
            )
            for request in self.tick(name).run_requests
        ]

    def alert_on(self, run):
        """What the run-status sensors do with a run that has ended."""
        from dof_resources.home.last_good import with_usable_settings

        kind = dg.DagsterEventType.RUN_SUCCESS if run.is_success else dg.DagsterEventType.RUN_FAILURE
        (ending,) = self.instance.all_logs(run.run_id, of_type=kind)
        context = dg.build_run_status_sensor_context("alerts", ending.dagster_event, self.instance, run)
        sensor = self.definitions.get_sensor_def("alert_on_success" if run.is_success else "alert_on_failure")
        home = with_usable_settings(Home(self.home.path))
        sensor(context if run.is_success else context.for_run_failure(), home=home)
        home.ledger.close()

    def latest(self, asset):
        return self.instance.get_latest_materialization_event(dg.AssetKey(asset)).asset_materialization
