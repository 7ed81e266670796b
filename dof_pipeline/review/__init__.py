"""Storing analysts' decisions, and applying them to a week."""
