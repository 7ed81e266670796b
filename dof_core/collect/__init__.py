"""The decisions of collection: where to look, what to fetch, what was covered."""
