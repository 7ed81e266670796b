"""The two shapes of check that assets share: rows that must add up, and findings that warn or stop."""

from typing import Any

import dagster as dg
from dagster_duckdb import DuckDBResource

from dof_assets.partitions import WEEKLY, week_of
from dof_core.catalog import Table
from dof_core.reconcile.health import Finding
from dof_pipeline.reconcile import reconcile
from dof_resources.home import Home

CASES_SHOWN = 20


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
        with duckdb.get_connection() as database:
            balance = reconcile(home, database, table, week_of(context, home).monday)
        return dg.AssetCheckResult(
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

    return reconciles


def result_of(finding: Finding) -> dg.AssetCheckResult:
    """A blocking check stops the run at ERROR, and lets it go on at WARN."""
    return dg.AssetCheckResult(
        passed=not finding.warnings,
        severity=dg.AssetCheckSeverity.ERROR if finding.fatal else dg.AssetCheckSeverity.WARN,
        description="\n".join(finding.warnings[:CASES_SHOWN]) or None,
    )
