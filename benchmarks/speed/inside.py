"""What no command does alone, in a process of its own so that it can be measured.

python -m benchmarks.speed.inside assets HOME MONDAY NAME...
python -m benchmarks.speed.inside sensors HOME
"""

import os
import sys
import time
from pathlib import Path

from dof_cli.runner import dagster_environment, run_week
from dof_core.model.week import Week
from dof_resources.home import Home
from dof_resources.runtime.tuning import tune_process


def tick_sensors(home: Home) -> None:
    """Each is timed on its second tick, as in a daemon that has been running."""
    os.environ.update(dagster_environment(home))
    import dagster as dg

    from dof_assets.definitions import defs

    repository = defs.get_repository_def()
    with dg.DagsterInstance.get() as instance:
        for sensor in repository.sensor_defs:
            for _ in range(2):
                started = time.perf_counter()
                given = {"repository_def": repository, "sensor_name": sensor.name, "resources": {"home": home}}
                with dg.build_sensor_context(instance, **given) as context:
                    sensor.evaluate_tick(context)
            print(f"  sensor {sensor.name}: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    tune_process()
    what, path, *rest = sys.argv[1:]
    if what == "sensors":
        tick_sensors(Home(Path(path)))
    else:
        run_week(Home(Path(path)), Week.parse(rest[0]), assets=rest[1:])
