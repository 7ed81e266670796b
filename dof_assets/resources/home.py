"""The home, made ready for a run."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from dof_assets.failures import explaining
from dof_assets.inputs import observe_inputs
from dof_assets.partitions import HOME
from dof_assets.progress import progress_in
from dof_assets.tags import PARTITION_TAG
from dof_core.model.errors import BadInput
from dof_resources.cluster.presence import following, on_worker
from dof_resources.home import Home
from dof_resources.home.calendar import record_use
from dof_resources.home.last_good import keep_settings, with_usable_settings
from dof_resources.home.recovery import make_ready, remove_leftovers
from dof_resources.runtime.tuning import tune_process


class HomeResource(dg.ConfigurableResource[Any]):
    """The team's folder, with its settings and ledger. Two runs of one week take turns in it."""

    path: str = Field(default=str(HOME.path), description="The folder.")

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Home]:
        home, run = Home(Path(self.path)), context.run
        if not (run and context.instance):
            # A schedule or a sensor. It must go on deciding, so that a run can fail and tell of the fault.
            with closing(with_usable_settings(home).ledger):
                yield home
            return
        tune_process()
        partition = run.tags.get(PARTITION_TAG)
        with ExitStack() as held:
            with explaining():
                if on_worker.get():
                    held.enter_context(closing(home.ledger))
                    held.enter_context(following(home.ledger, run.run_id, partition))
                else:
                    make_ready(home)
                    held.enter_context(closing(home.ledger))
                    if partition:
                        held.enter_context(home.locks.week(partition, progress_in(context.log)))
                        begin_partition(home, context.instance, partition)
            yield home


def begin_partition(home: Home, instance: dg.DagsterInstance, partition: str) -> None:
    """Once in a run, before its first step, by the process that holds the partition's lock."""
    day = date.fromisoformat(partition)
    # The first step meets a fault in the settings too, and Dagster shows a step's error more plainly than a resource's.
    with suppress(BadInput):
        keep_settings(home)
        record_use(home)
        remove_leftovers(home)
        observe_inputs(instance, home, [day] if day.weekday() == 0 else [])
