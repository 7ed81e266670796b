"""Blocks to Markdown, and Markdown to plain text."""

import re

_MARKER = re.compile(r"^[ >]*(?:#{1,6} |- |\d{1,3}\. )?", re.MULTILINE)


def plain_text(markdown: str) -> str:
    return _MARKER.sub("", markdown)
