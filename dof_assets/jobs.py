"""The jobs that the UI, the schedules and the `dof` command all run."""

import dagster as dg

weekly_report = dg.define_asset_job(
    "weekly_report", dg.AssetSelection.groups("week"), description="One week, from collection to the deck."
)
rebuild_report = dg.define_asset_job(
    "rebuild_report",
    dg.AssetSelection.groups("week"),
    description="One week again from the ledger, with no request and no model call.",
    config={"resources": {"web": {"config": {"offline": True}}, "llm": {"config": {"stored_only": True}}}},
)
