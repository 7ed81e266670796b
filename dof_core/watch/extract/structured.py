"""Jobs and products that a page states in JSON-LD."""

import re
from collections.abc import Iterator
from typing import Any

from dof_core.model.text import encodable
from dof_core.reading.dom.facts import json_objects
from dof_core.reading.dom.html import Tree
from dof_core.reading.text import without_markup
from dof_core.watch.content import Plan, PlanPrice, Product, Vacancy, plain_key

_AMOUNT = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,6})?")


def stated_jobs(tree: Tree) -> tuple[Vacancy, ...]:
    jobs = {}
    for posting in _things(tree, {"JobPosting"}):
        if title := text_at(posting, "title") or text_at(posting, "name"):
            place = text_at(posting, "jobLocation", "address", "addressLocality")
            key = text_at(posting, "url") or plain_key(f"{title} {place} {text_at(posting, 'identifier', 'value')}")
            jobs[key] = Vacancy(key, title, place, text_at(posting, "occupationalCategory"))
    return tuple(jobs.values())


def stated_products(tree: Tree) -> tuple[Product, ...]:
    things = _things(tree, {"Product", "SoftwareApplication", "Service"})
    products = (Product(text_at(thing, "name"), text_at(thing, "description")) for thing in things)
    return tuple({product.key: product for product in products if product.key}.values())


def stated_plans(tree: Tree) -> tuple[Plan, ...]:
    plans = {}
    for offer in _things(tree, {"Offer"}):
        if (name := text_at(offer, "name")) and _AMOUNT.fullmatch(amount := str(offer.get("price"))):
            plan = Plan(name, (PlanPrice(float(amount), text_at(offer, "priceCurrency")),))
            plans[plan.key] = plan
    return tuple(plans.values())


def _things(tree: Tree, types: set[str]) -> Iterator[dict[str, Any]]:
    return (thing for thing in json_objects(tree) if text_at(thing, "@type") in types)


def text_at(value: Any, *path: str) -> str:
    """The text at a path into JSON from outside, or nothing. Of a list, the first entry counts."""
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
        if isinstance(value, list):
            value = next(iter(value), None)
    if not isinstance(value, str | int):
        return ""
    return encodable(without_markup(str(value)))
