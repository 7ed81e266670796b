"""Fits the embedded judge: `make judge`."""
