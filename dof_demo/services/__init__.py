"""Stand-ins for the news services, with their limits and their odd errors."""

NEWSROOMS_ONLY = {"sources": {name: {"enabled": False} for name in ("gdelt", "gdelt_doc", "wires", "sec")}}
"""Overrides for a home that is to have none of the sources that are on by default."""
