"""What analysts decide, how it outranks the judge, and what later weeks learn from it."""
