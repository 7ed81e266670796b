"""Polite, guarded access to the web, live or from an archive."""
