"""Whether a text names a company."""
