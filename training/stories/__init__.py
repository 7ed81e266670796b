"""The weights of merging."""
