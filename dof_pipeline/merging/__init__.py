"""Documents into events."""
