"""All use of Dagster's private API. Each module says why, and `test_compat.py` fails when Dagster changes it."""
