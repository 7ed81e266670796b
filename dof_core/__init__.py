"""The rules, as pure typed functions: no Dagster, network, database or clock."""
