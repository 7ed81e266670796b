"""News sources, one module each."""
