"""Copies into events, and how well each event is sourced."""
