"""The outside things, as Dagster resources. Their fields are a run's options in the Launchpad."""
