"""The six assets of the weekly report."""
