"""Each outside thing, once."""
