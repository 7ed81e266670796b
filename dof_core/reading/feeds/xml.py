"""XML as sites serve it: perhaps gzipped, padded, cut short, or written with HTML's entities."""

import re
import zlib
from html import unescape
from typing import TypeAlias

from lxml import etree

from dof_core.model.hits import Failed
from dof_core.reading.dom.html import as_utf8
from dof_core.reading.problems import size_problem

Element: TypeAlias = etree._Element

MAX_BYTES = 60_000_000

_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:#?\w{1,32};)?", re.DOTALL)
_ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_DECLARATION = re.compile(rb"\A[^<]*(?:<\?xml [^>]*>)?")


def unzipped(body: bytes, what: str) -> bytes | Failed:
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_BYTES + 1)
        except zlib.error:
            return Failed("unreadable", f"the {what} is a damaged gzip file")
    return Failed("unreadable", problem.reason) if (problem := size_problem(body, MAX_BYTES, what)) else body


def parse_xml(body: bytes, what: str, entries: tuple[str, ...]) -> Element | Failed:
    """The root. Where the file was cut short, it ends with the last whole one of `entries`."""
    if isinstance(content := unzipped(body, what), Failed):
        return content
    source = _DECLARATION.sub(b"", as_utf8(content), count=1)
    root = _parse(source, recover=False)
    if root is None:
        root = _parse(_mended(source.decode(), entries).encode(), recover=True)
    return Failed("unreadable", f"the {what} is not XML, or is cut short") if root is None else root


def local_name(element: Element) -> str:
    """The tag in lower case without its namespace, which feeds often get wrong."""
    tag = element.tag
    return tag.rpartition("}")[2].rpartition(":")[2].lower() if isinstance(tag, str) else ""


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return str("".join(element.itertext()) if len(element) else element.text or "").strip()


def _parse(source: bytes, *, recover: bool) -> Element | None:
    parser = etree.XMLParser(recover=recover, resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        return etree.fromstring(source, parser)
    except etree.XMLSyntaxError:
        return None


def _mended(text: str, entries: tuple[str, ...]) -> str:
    closers = [f"</{name}>" for name in entries]
    end = max((text.rfind(closer) + len(closer) for closer in closers if closer in text), default=0)
    return _AMPERSAND.sub(_entity, _ILLEGAL.sub("", text[:end]))


def _entity(match: re.Match[str]) -> str:
    if match[0].startswith("<"):
        return match[0]
    return "".join(f"&#{ord(letter)};" for letter in _ILLEGAL.sub("", unescape(match[0])))
