"""Gathering, writing and proving a week's report."""
