"""Importing analysts' decisions."""
