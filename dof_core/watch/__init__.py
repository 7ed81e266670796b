"""Differences between snapshots of a company's own pages, as events."""
