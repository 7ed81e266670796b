"""The result of a partitioned check, in a run that may have no partition, as the UI's "Execute" launches it.

Dagster fails such a run as it looks for the materialization that was checked. This result names its own week.
"""

from typing import Any

import dagster as dg


class WeekCheckResult(dg.AssetCheckResult):
    @classmethod
    def of(cls, result: dg.AssetCheckResult, week_key: str) -> "WeekCheckResult":
        return cls._make(result.with_metadata({"week": week_key, **result.metadata}))

    def _get_unpartitioned_target_materialization_data(self, step_context: Any, asset_key: dg.AssetKey) -> Any:
        week_key = str(self.metadata["week"].value)
        return self._get_partitioned_target_materialization_data(step_context, asset_key, week_key)
