"""Everything that reaches into Dagster's private API."""
