"""RSS, Atom and JSON Feed."""

import json
import re
from dataclasses import replace
from html import escape
from typing import Any

from lxml import etree

from dof_core.model.hits import Failed, Hit
from dof_core.model.text import string_at
from dof_core.model.urls import host_of, is_web_url, route_of
from dof_core.reading.dates.datetext import DateStyle, parse_date, site_date_style
from dof_core.reading.dom.html import absolute_url
from dof_core.reading.feeds.xml import MAX_BYTES, Element, local_name, parse_xml, text_of
from dof_core.reading.problems import size_problem
from dof_core.reading.text import plain_line, without_markup

_SNIPPET_CHARS = 500
_TITLE_CHARS = 500
# Atom's `updated` is an edit time, and is left out.
_DATE_FIELDS = ("pubdate", "published", "issued", "date", "publicationdate", "created")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TAG = re.compile(r"</[a-z]\w{0,9}>|<(?:br|img|wbr)\b[^<>]*>", re.IGNORECASE)

Fields = dict[str, list[Element]]


def read_feed(body: bytes, url: str) -> list[Hit] | Failed:
    """The items that have a link, for a source that only points to what others publish."""
    hits = read_items(body, url)
    if isinstance(hits, Failed):
        return hits
    linked = [hit for hit in hits if not hit.shares_page]
    return linked if linked or not hits else Failed("unreadable", "no item of the feed has a link")


def read_items(body: bytes, url: str) -> list[Hit] | Failed:
    """Every item, in the feed's order, even one without a link or a date that can be read."""
    if body[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return _read_json_feed(body, url)
    root = parse_xml(body, "feed", ("item", "entry"))
    if isinstance(root, Failed):
        return root
    if local_name(root) not in {"rss", "feed", "rdf"}:
        return Failed("unreadable", "the address holds no RSS, Atom or JSON feed")
    items = [(item.base or "", _fields(item)) for item in root.iter("{*}item", "{*}entry")]
    language = root.get(_XML_LANG) or text_of(next(root.iter("{*}language"), None))
    style = site_date_style((_text(fields, *_DATE_FIELDS) for _, fields in items), language, url)
    hits = [
        _hit(fields, absolute_url(url, base) or url, style, is_atom=local_name(root) == "feed")
        for base, fields in items
    ]
    return _addressed(hits, url)


def _addressed(hits: list[Hit], feed: str) -> list[Hit] | Failed:
    """An item without a link is at the feed's own address, and is known by the feed's words alone."""
    items = [
        hit if hit.url else replace(hit, url=feed, title=hit.title or hit.snippet[:120], shares_page=True)
        for hit in (h if h.url or h.html else replace(h, html=_paragraphs(h.snippet or h.title)) for h in hits)
        if hit.url or hit.title or hit.snippet
    ]
    return items if items or not hits else Failed("unreadable", "no item of the feed has a link or a title")


def _fields(item: Element) -> Fields:
    fields: Fields = {}
    for child in item:
        # Media RSS and iTunes reuse `title`, `content` and `description` for attachments.
        if child.prefix not in {"media", "itunes"}:
            fields.setdefault(local_name(child), []).append(child)
    return fields


def _text(fields: Fields, *names: str) -> str:
    return next((text for name in names for field in fields.get(name, ()) if (text := text_of(field))), "")


def _hit(fields: Fields, base: str, style: DateStyle, *, is_atom: bool) -> Hit:
    source = fields["source"][0].get("url", "") if "source" in fields else ""
    summary, link = _text(fields, "description", "summary"), _absolute(base, _link(fields))
    return Hit(
        url=link,
        title=_title(fields, is_atom=is_atom)[:_TITLE_CHARS],
        stamp=parse_date(_text(fields, *_DATE_FIELDS), "feed", style),
        snippet=_snippet(summary),
        outlet=host_of(source),
        issuer=without_markup(_text(fields, "contributor")),
        html=_article(fields) or ("" if link else summary),
    )


def _title(fields: Fields, *, is_atom: bool) -> str:
    """Atom says whether a title is HTML. RSS does not, so there it takes a tag that plain text would not have."""
    title = _text(fields, "title")
    is_html = title and ("html" in fields["title"][0].get("type", "") if is_atom else _TAG.search(title))
    return without_markup(title) if is_html and not len(fields["title"][0]) else plain_line(title)


def _absolute(base: str, link: str) -> str:
    """With its anchor, which may be all that tells two items apart."""
    anchor = "" if route_of(link) else link.strip().partition("#")[2]
    url = absolute_url(base, link) or (absolute_url(base, base) if link.strip().startswith("#") else "")
    return f"{url}#{anchor}" if url and anchor and len(anchor) < 200 else url


def _snippet(summary: str) -> str:
    return without_markup(summary[: 8 * _SNIPPET_CHARS])[:_SNIPPET_CHARS]


def _link(fields: Fields) -> str:
    if original := _text(fields, "origlink"):
        return original
    for link in fields.get("link", ()):
        if link.get("rel", "alternate") == "alternate" and (address := link.get("href") or text_of(link)):
            return str(address)
    names = [text_of(f) for f in (*fields.get("guid", ()), *fields.get("id", ())) if f.get("isPermaLink") != "false"]
    return next(filter(is_web_url, names), "")


def _article(fields: Fields) -> str:
    for content in (*fields.get("encoded", ()), *fields.get("content", ())):
        if len(content):
            return "".join(etree.tostring(child, encoding="unicode", method="html") for child in content)
        if text := text_of(content):
            return _paragraphs(text) if content.get("type") == "text" else text
    return ""


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n") if paragraph.strip())


def _read_json_feed(body: bytes, url: str) -> list[Hit] | Failed:
    if problem := size_problem(body, MAX_BYTES, "feed"):
        return Failed("unreadable", problem.reason)
    try:
        feed = json.loads(body)
    except (ValueError, RecursionError):
        return Failed("unreadable", "the feed is not valid JSON")
    if not isinstance(feed.get("items"), list):
        return Failed("unreadable", "the address holds JSON, but no JSON Feed")
    style = site_date_style((), _string(feed, "language"), url)
    hits = [
        Hit(
            url=_absolute(url, _string(item, "url", "external_url") or _address_id(item)),
            title=plain_line(_string(item, "title"))[:_TITLE_CHARS],
            stamp=parse_date(_string(item, "date_published"), "feed", style),
            snippet=plain_line(_string(item, "summary"))[:_SNIPPET_CHARS],
            html=_string(item, "content_html") or _paragraphs(_string(item, "content_text")),
        )
        for item in feed["items"]
        if isinstance(item, dict)
    ]
    return _addressed(hits, url)


def _address_id(item: dict[str, Any]) -> str:
    return name if is_web_url(name := _string(item, "id")) else ""


def _string(item: dict[str, Any], *names: str) -> str:
    return next(filter(None, (string_at(item, name) for name in names)), "")
