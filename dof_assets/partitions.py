"""The partitions: weeks that start on Monday, and months, in the home's time zone."""

import warnings

import dagster as dg

from dof_core.inputs.settings import Settings
from dof_core.model.errors import BadInput
from dof_core.model.week import Week
from dof_resources.cluster.presence import on_worker
from dof_resources.home import Home
from dof_resources.home.calendar import first_week
from dof_resources.home.last_good import with_usable_settings
from dof_resources.home.recovery import home_folder

# Partitioned asset checks are a preview API, which is why Dagster's version is bounded.
warnings.filterwarnings("ignore", category=dg.PreviewWarning)
warnings.filterwarnings("ignore", category=dg.BetaWarning)

HOME = with_usable_settings(Home(home_folder()))
"""For what is fixed as the definitions load. Runs and ticks take the `home` resource."""
TIMEZONE = HOME.settings.timezone
# A worker lives on while runs reach further back, and takes whatever week a run was allowed.
_FIRST = "1990-01-01" if on_worker.get() else first_week(HOME).key
WEEKLY = dg.WeeklyPartitionsDefinition(start_date=_FIRST, day_offset=1, timezone=TIMEZONE)
# The month under way has a partition, so that its digests can be read early.
MONTHLY = dg.MonthlyPartitionsDefinition(start_date=f"{WEEKLY.start:%Y-%m}-01", end_offset=1, timezone=TIMEZONE)


def week_of(context: dg.AssetExecutionContext | dg.OpExecutionContext, settings: Settings) -> Week:
    if not context.has_partition_key:
        raise BadInput("This run has no week. Choose a partition, and launch it again.")
    return Week.parse(context.partition_key, settings.timezone)
