"""The week as one self-contained page."""
