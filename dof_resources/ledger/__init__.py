"""Everything that DOF must not lose, one module per store."""
