"""Headless Chrome, for pages that are built by scripts."""
