"""The IO manager of the weekly tables."""

from datetime import date

import dagster as dg

from dof_assets.failures import explaining
from dof_core.catalog import TABLES
from dof_resources.home import Home
from dof_resources.storage.tables import EncodedTable

_BY_NAME = {table.name: table for table in TABLES}


class ParquetIOManager(dg.ConfigurableIOManager):
    """One Parquet file per asset and week, written beside and renamed."""

    home: dg.ResourceDependency[Home]

    def handle_output(self, context: dg.OutputContext, obj: EncodedTable) -> None:
        table, monday = _BY_NAME[context.asset_key.to_user_string()], date.fromisoformat(context.asset_partition_key)
        self.home.tables.store(table, monday, obj.content)
        context.add_output_metadata({"path": dg.MetadataValue.path(str(self.home.tables.file(table, monday)))})

    def load_input(self, context: dg.InputContext) -> EncodedTable:
        with explaining():
            monday = date.fromisoformat(context.asset_partition_key)
            return self.home.tables.load(_BY_NAME[context.asset_key.to_user_string()], monday)
