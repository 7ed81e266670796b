"""The partitions: weeks that start on Monday, and months, in the home's time zone."""

import warnings

import dagster as dg

from dof_core.model.week import Week
from dof_resources.cluster.presence import on_worker
from dof_resources.home import Home
from dof_resources.home.calendar import first_week
from dof_resources.home.recovery import open_home

# Partitioned asset checks are a preview API, which is why Dagster's version is bounded.
warnings.filterwarnings("ignore", category=dg.PreviewWarning)
warnings.filterwarnings("ignore", category=dg.BetaWarning)

HOME = open_home()
# A worker lives on while runs reach further back, and takes whatever week a run was allowed.
_FIRST = "1990-01-01" if on_worker.get() else first_week(HOME).key
WEEKLY = dg.WeeklyPartitionsDefinition(start_date=_FIRST, day_offset=1, timezone=HOME.settings.timezone)
# The month under way has a partition, so that its digests can be read early.
MONTHLY = dg.MonthlyPartitionsDefinition(
    start_date=f"{WEEKLY.start:%Y-%m}-01", end_offset=1, timezone=HOME.settings.timezone
)


def week_of(
    context: dg.AssetExecutionContext | dg.AssetCheckExecutionContext | dg.OpExecutionContext, home: Home
) -> Week:
    return Week.parse(context.partition_key, home.settings.timezone)
