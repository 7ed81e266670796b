"""A verdict for each event."""
