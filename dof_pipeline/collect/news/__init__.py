"""Searching the news, and choosing what to fetch."""
