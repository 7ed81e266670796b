"""Whether plain HTTP gives what Chrome gives."""

import re
from collections import Counter
from collections.abc import Iterable

from dof_core.reading.article.markdown import plain_text
from dof_core.reading.pdf import is_pdf

_WORD = re.compile(r"\w+")
_RUNNING_SCRIPT = re.compile(rb"<script(?![^>]{0,200}json)", re.IGNORECASE)


def may_change_in_browser(body: bytes) -> bool:
    return not is_pdf(body) and bool(_RUNNING_SCRIPT.search(body))


def text_found(plain: str, fuller: str) -> float:
    """The share of the words of one Markdown text that another also has."""
    return share_found(*(_WORD.findall(plain_text(text).lower()) for text in (plain, fuller)))


def share_found(plain: Iterable[str], rendered: Iterable[str]) -> float:
    """The share of Chrome's links or words that plain HTTP also has."""
    expected = Counter(rendered)
    return (Counter(plain) & expected).total() / expected.total() if expected else 1.0
