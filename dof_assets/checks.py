"""The two shapes of check that assets share: rows that must add up, and findings that warn or stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg
from dagster_duckdb import DuckDBResource

from dof_assets._compat.week_check import WeekCheckResult
from dof_assets.failures import explaining
from dof_assets.partitions import WEEKLY
from dof_assets.progress import progress_in
from dof_core.catalog import Table
from dof_core.model.errors import DofError
from dof_core.model.week import Week
from dof_core.reconcile.health import Diagnosis
from dof_pipeline.reconcile import reconcile
from dof_resources.home import Home
from dof_resources.home.calendar import last_complete_week

CASES_SHOWN = 20
EXPECTED = "expected"
"""In a warning's metadata: it is no news, and raises no alert."""

WeekCheck = Callable[[Home, Week], dg.AssetCheckResult]


def weekly_check(
    table: Table[Any], *, asset: str = "", blocking: bool = False
) -> Callable[[WeekCheck], dg.AssetChecksDefinition]:
    """A check of the asset that writes the table. It is named and described as its function is."""

    def define(look: WeekCheck) -> dg.AssetChecksDefinition:
        @dg.asset_check(
            asset=asset or table.name,
            name=look.__name__,
            description=look.__doc__,
            partitions_def=WEEKLY,
            blocking=blocking,
        )
        def check(context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home]) -> dg.AssetCheckResult:
            with _checking(context, home, table) as week:
                return WeekCheckResult.of(look(home, week), week.key)

        return check

    return define


def reconciliation_of(table: Table[Any]) -> dg.AssetChecksDefinition:
    @dg.asset_check(
        asset=table.name,
        name="reconciles",
        description="Rows in = rows passed on + rows with a status.",
        partitions_def=WEEKLY,
        blocking=True,
    )
    def reconciles(
        context: dg.AssetCheckExecutionContext, home: dg.ResourceParam[Home], duckdb: DuckDBResource
    ) -> dg.AssetCheckResult:
        with _checking(context, home, table) as week, duckdb.get_connection() as database:
            balance = reconcile(home.ledger, home.tables, database, table, week.monday)
        result = dg.AssetCheckResult(
            passed=balance.holds,
            description=str(balance) if balance.holds else f"The rows do not reconcile. {balance}.",
            metadata={
                "rows_in": balance.rows_in,
                "passed_on": balance.passed_on,
                "with_status": balance.with_status,
                "lost": list(balance.lost[:CASES_SHOWN]),
                "extra": list(balance.extra[:CASES_SHOWN]),
            },
        )
        return WeekCheckResult.of(result, week.key)

    return reconciles


def result_of(finding: Diagnosis, **metadata: Any) -> dg.AssetCheckResult:
    """A blocking check stops the run at ERROR, and lets it go on at WARN."""
    return dg.AssetCheckResult(
        passed=not finding.warnings,
        severity=dg.AssetCheckSeverity.ERROR if finding.fatal else dg.AssetCheckSeverity.WARN,
        description="\n".join(finding.warnings[:CASES_SHOWN]) or None,
        metadata=metadata,
    )


@contextmanager
def _checking(context: dg.AssetCheckExecutionContext, home: Home, table: Table[Any]) -> Iterator[Week]:
    """The run's week. The UI's "Execute" gives a run none, and then it is the table's latest."""
    zone = home.settings.timezone
    with explaining():
        if context.has_partition_key:
            yield Week.parse(context.partition_key, zone)
        elif mondays := home.tables.partitions(table):
            with home.locks.week(mondays[-1].isoformat(), progress_in(context.log)):
                yield Week(mondays[-1], zone)
        else:
            raise DofError(f"There is no week to check yet. Run `dof run --week {last_complete_week(zone).key}`.")
