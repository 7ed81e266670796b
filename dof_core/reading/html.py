"""Bytes to a tree, once for every reader, within limits that keep the parser's time in step with the size."""

import re
from collections import Counter
from functools import lru_cache
from urllib.parse import urljoin

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode

from dof_core.reading.problems import Problem, size_problem
from dof_core.reading.text import words
from dof_core.urls import is_web_url

Tree = LexborHTMLParser

MAX_BYTES = 20_000_000
MAX_TAGS = 500_000
MAX_DEPTH = 4_000
# The parser may search all open elements at each tag.
_MAX_SEARCH = 40_000_000

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# Most links need no resolving, which costs more than all else that is done with them.
_PLAIN_ADDRESS = re.compile(r"(?:https?://[a-z0-9.-]+|(?=/))(?:/(?![./])[\w.%~+=,-]*)*", re.ASCII)
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]{0,40})")
_NEVER_NESTED = words(
    "area base br col embed hr img input link meta param source track wbr p li dd dt tr td th tbody thead option"
    " path circle rect line polygon polyline ellipse stop use html head body"
)
_CLOSES_CHILDREN = words("div section article ul ol dl table nav header footer main aside form svg script")


def parse_html(body: bytes, content_type: str = "") -> Tree | Problem:
    if problem := size_problem(body, MAX_BYTES, "page"):
        return problem
    _, text = html_to_unicode(content_type, body)
    opening = text[:2048]
    if len(_CONTROL.findall(opening)) > len(opening) / 30:
        return Problem("unreadable", "the file is binary, not a page")
    return _shape_problem(text) or LexborHTMLParser(text, options=LexborDocumentOptions.WO_EVENTS)


def _shape_problem(text: str) -> Problem | None:
    tags = text.count("<")
    if tags > MAX_TAGS:
        return Problem("too_large", f"the page has more than {MAX_TAGS:,} tags")
    if tags > MAX_DEPTH and tags - text.count("</") > MAX_DEPTH and _nests_endlessly(text):
        return Problem("unreadable", "the page's elements are nested too deeply")
    return None


def _nests_endlessly(text: str) -> bool:
    stack: list[str] = []
    still_open: Counter[str] = Counter()
    searched = 0
    for closing, name in _TAG.findall(text):
        searched += len(stack)
        if (name := name.lower()) in _NEVER_NESTED:
            continue
        if not closing:
            stack.append(name)
            still_open[name] += 1
            if len(stack) > MAX_DEPTH:
                return True
        elif still_open[name] and (stack[-1] == name or name in _CLOSES_CHILDREN):
            while (closed := stack.pop()) != name:
                still_open[closed] -= 1
            still_open[name] -= 1
    return searched > _MAX_SEARCH


def absolute_url(base: str, link: str | None) -> str:
    """The web address that a link leads to, without its fragment; nothing where it leads to none."""
    link = (link or "").strip()
    if not link or (link.startswith("#") and not link.startswith(("#/", "#!"))):
        return ""
    if _PLAIN_ADDRESS.fullmatch(link):
        return link if link[0] == "h" else _origin(base) and _origin(base) + link
    try:
        url = urljoin(base, link).partition("#")[0]
    except ValueError:
        return ""
    return url if is_web_url(url) else ""


@lru_cache(maxsize=1024)
def _origin(url: str) -> str:
    return urljoin(url, "/").removesuffix("/") if is_web_url(url) else ""


def base_url(tree: Tree, url: str) -> str:
    """What the page's links are relative to."""
    base = tree.head.css_first("base[href]") if tree.head else None
    return (base and absolute_url(url, base.attrs.get("href"))) or url
