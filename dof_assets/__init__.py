"""The Dagster graph: assets, checks, schedules and sensors."""
