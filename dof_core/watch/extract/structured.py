"""Jobs and products that a page states in JSON-LD."""

import json
from collections.abc import Iterator
from typing import Any

from dof_core.reading.html import Tree
from dof_core.reading.text import without_markup
from dof_core.watch.content import Job, Product, plain_key


def stated_jobs(tree: Tree) -> tuple[Job, ...]:
    jobs = {}
    for posting in _things(tree, {"JobPosting"}):
        if title := _text(posting, "title") or _text(posting, "name"):
            place = _text(posting, "jobLocation", "address", "addressLocality")
            key = _text(posting, "url") or plain_key(f"{title} {place} {_text(posting, 'identifier', 'value')}")
            jobs[key] = Job(key, title, place, _text(posting, "occupationalCategory"))
    return tuple(jobs.values())


def stated_products(tree: Tree) -> tuple[Product, ...]:
    things = _things(tree, {"Product", "SoftwareApplication", "Service"})
    products = (Product(_text(thing, "name"), _text(thing, "description")) for thing in things)
    return tuple({product.key: product for product in products if product.key}.values())


def _things(tree: Tree, types: set[str]) -> Iterator[dict[str, Any]]:
    for script in tree.css('script[type*="ld+json"]'):
        try:
            waiting = [json.loads(script.text(), strict=False)]
        except (ValueError, RecursionError):
            continue
        while waiting:
            value = waiting.pop()
            if isinstance(value, list):
                waiting += reversed(value)
            elif isinstance(value, dict) and _text(value, "@type") in types:
                yield value
            elif isinstance(value, dict):
                waiting += reversed(value.values())


def _text(value: Any, *path: str) -> str:
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
        if isinstance(value, list):
            value = next(iter(value), None)
    return without_markup(str(value)) if isinstance(value, str | int) else ""
