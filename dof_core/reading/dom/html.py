"""Bytes to a tree, once for every reader, within limits that keep the parser's time in step with the size."""

import re
from functools import lru_cache
from urllib.parse import urljoin

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode

from dof_core.model.text import squeeze
from dof_core.model.urls import is_web_url, route_of
from dof_core.reading.dom.nesting import nesting_problem
from dof_core.reading.problems import Problem, size_problem

Tree = LexborHTMLParser

MAX_BYTES = 20_000_000
_MAX_LINK_CHARS = 4_000

_BLANK_LINE = re.compile(rb"\n\r?\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# Most links need no resolving, which costs more than all else that is done with them.
_PLAIN_ADDRESS = re.compile(r"(?:https?://[a-z0-9.-]+|(?=/))(?:/(?![./])[\w.%~+=,-]*)*", re.ASCII)
_OPENED = re.compile(rb"<(?:html|!doctype)", re.IGNORECASE)
_CLOSED = re.compile(rb"</(?:html|body)|<footer", re.IGNORECASE)


def parse_html(body: bytes, content_type: str = "") -> Tree | Problem:
    if problem := size_problem(body, MAX_BYTES, "page"):
        return problem
    source = as_utf8(body, content_type)
    opening = source[:2048]
    if len(_CONTROL.findall(opening)) > len(opening.decode(errors="replace")) / 30:
        return Problem("unreadable", "the file is binary, not a page")
    if b"<" not in source:
        source = _BLANK_LINE.sub(b"<p>", source)
    return nesting_problem(source) or LexborHTMLParser(source, options=LexborDocumentOptions.WO_EVENTS)


def as_utf8(body: bytes, content_type: str = "") -> bytes:
    # w3lib panics, past any `except Exception`, on a file that was cut right after "<meta".
    body = body[:-5] if body[-5:].lower() == b"<meta" else body
    return html_to_unicode(content_type, body)[1].encode(errors="replace")


def cut_short(tree: Tree) -> Problem | None:
    """Whether a whole document stops in mid-course. Closing tags are optional, so their absence alone is no sign."""
    source = tree.raw_html.rstrip()
    if _CLOSED.search(source[-4096:]) or not _OPENED.search(source[:1024]) or _CLOSED.search(source):
        return None
    is_open = any(source.count(b"<" + tag) > source.count(b"</" + tag) for tag in (b"div", b"article", b"main"))
    if is_open or not source.endswith((b">", b".")):
        return Problem("unreadable", "the page is cut short")
    return None


def absolute_url(base: str, link: str | None) -> str:
    """The web address that a link leads to, without an anchor; nothing where it leads to none."""
    link = (link or "").strip()
    if not 0 < len(link) <= _MAX_LINK_CHARS or (link.startswith("#") and not link.startswith(("#/", "#!"))):
        return ""
    if _PLAIN_ADDRESS.fullmatch(link):
        return link if link[0] == "h" else _origin(base) and _origin(base) + link
    try:
        url = urljoin(base, link).partition("#")[0] + route_of(link)
    except ValueError:
        return ""
    return url if is_web_url(url) else ""


@lru_cache(maxsize=1024)
def _origin(url: str) -> str:
    return urljoin(url, "/").removesuffix("/") if is_web_url(url) else ""


def tab_title(tree: Tree) -> str:
    """A drawing in the body may have a `<title>` too."""
    title = tree.css_first("head > title, body > title")
    return squeeze(title.text()) if title else ""


def declared_language(tree: Tree) -> str:
    return (tree.root and (tree.root.attrs.get("lang") or tree.root.attrs.get("xml:lang"))) or ""


def base_url(tree: Tree, url: str) -> str:
    """What the page's links are relative to."""
    base = tree.head.css_first("base[href]") if tree.head else None
    return (base and absolute_url(url, base.attrs.get("href"))) or url
