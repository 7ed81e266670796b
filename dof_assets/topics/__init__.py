"""The assets of the followed topics."""
