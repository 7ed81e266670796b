"""The assets of the page watch."""
