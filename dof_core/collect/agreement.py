"""Whether plain HTTP gives what Chrome gives."""

import re
from collections import Counter
from collections.abc import Iterable

_RUNNING_SCRIPT = re.compile(rb"<script(?![^>]{0,200}json)", re.IGNORECASE)


def may_change_in_browser(body: bytes, content_type: str) -> bool:
    return not is_pdf(body, content_type) and bool(_RUNNING_SCRIPT.search(body))


def is_pdf(body: bytes, content_type: str) -> bool:
    return "pdf" in content_type or b"%PDF-" in body[:1024]


def share_found(plain: Iterable[str], rendered: Iterable[str]) -> float:
    """The share of Chrome's links or words that plain HTTP also has."""
    expected = Counter(rendered)
    return (Counter(plain) & expected).total() / expected.total() if expected else 1.0
