"""What a page states about itself for machines: meta tags and JSON-LD."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dof_core.model.text import encodable
from dof_core.reading.dom.html import Tree, absolute_url, declared_language, tab_title

Thing = dict[str, Any]

_MAX_THINGS = 500
_ARTICLE = re.compile(r"article|posting|report|release|review|recipe|howto", re.IGNORECASE)
_PAGE = re.compile(r"page|blog|video|podcast|episode|creativework|^$", re.IGNORECASE)
_STRING_FIELD = re.compile(r'"(datePublished|dateModified|headline)"\s*:\s*"([^"]{1,300})"')


@dataclass(frozen=True, slots=True)
class PageFacts:
    meta: dict[str, str]
    """The first value under each name, which is in lower case."""
    things: list[Thing]
    """The JSON-LD objects that describe this page, articles first."""
    tab_title: str
    stated_url: str
    language: str

    def stated(self, field: str) -> Iterator[str]:
        for thing in self.things:
            value = thing.get(field)
            value = value[0] if isinstance(value, list) and value else value
            value = value.get("@value") if isinstance(value, dict) else value
            if value and isinstance(value, str | int):
                yield encodable(str(value))


def read_facts(tree: Tree, url: str) -> PageFacts:
    meta: dict[str, str] = {}
    for node in tree.tags("meta"):
        attributes = node.attributes
        if content := attributes.get("content"):
            for key in ("property", "name", "itemprop", "http-equiv"):
                # Microdata in the body may describe a comment or another story; it is read where it stands.
                if (name := attributes.get(key)) and (key != "itemprop" or (node.parent and node.parent.tag == "head")):
                    meta.setdefault(name.strip().lower(), content)
    canonical = tree.css_first("link[rel=canonical i]")
    language = declared_language(tree) or meta.get("content-language") or meta.get("og:locale", "")
    return PageFacts(
        meta=meta,
        things=_things(tree),
        tab_title=tab_title(tree),
        stated_url=absolute_url(url, (canonical and canonical.attrs.get("href")) or meta.get("og:url")),
        language=language.strip().replace("_", "-")[:20],
    )


def json_objects(tree: Tree, kind: str = "ld+json") -> Iterator[Thing]:
    """Every object, however deep, in the scripts of this type."""
    waiting = _json_scripts(tree, kind)[::-1]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            yield value
            waiting += reversed(value.values())
        elif isinstance(value, list):
            waiting += reversed(value)


def _json_scripts(tree: Tree, kind: str) -> list[Any]:
    values = []
    for script in tree.tags("script"):
        if kind in (script.attrs.get("type") or "").lower():
            text = script.text()
            try:
                values.append(json.loads(text, strict=False))
            except (ValueError, RecursionError):
                # Templates often leave a stray comma or quote.
                values.append(dict(reversed(_STRING_FIELD.findall(text))))
    return values


def _things(tree: Tree) -> list[Thing]:
    waiting = _json_scripts(tree, "ld+json")
    articles, pages = [], []
    for thing in waiting:
        if len(waiting) > _MAX_THINGS:
            del waiting[_MAX_THINGS:]
        if isinstance(thing, list):
            waiting += thing
        elif isinstance(thing, dict):
            waiting += [thing[key] for key in ("@graph", "mainEntity", "mainEntityOfPage") if key in thing]
            kind = thing.get("@type", "")
            kind = " ".join(k for k in kind if isinstance(k, str)) if isinstance(kind, list) else kind
            if isinstance(kind, str) and _ARTICLE.search(kind):
                articles.append(thing)
            elif isinstance(kind, str) and _PAGE.search(kind):
                pages.append(thing)
    return articles + pages
