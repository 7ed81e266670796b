"""The Dagster graph: assets, checks, schedules and sensors. Loading it writes nothing and patches nothing."""
