"""What a search service knows of the fictional web, and the feeds in which some of them answer."""

import re
from collections.abc import Iterable
from datetime import date
from html import escape

from dof_demo.exchange import HttpReply
from dof_demo.truth import THIRD_PARTY, Publication
from dof_demo.world import World

ANY_AGE = 36_500
"""The fictional calendar need not be near today's."""


def search(world: World, query: str, start: date | None = None, end: date | None = None) -> list[Publication]:
    """Newest first: the coverage of each company that a phrase names, and the headlines that hold a phrase."""
    phrases = [phrase.lower() for phrase in re.findall(r'"([^"]+)"', query) or [query]]
    named = [company for company in world.companies if any(phrase in company.name.lower() for phrase in phrases)]
    if named:
        found = [one for company in named for one in world.documents(company, kinds=THIRD_PARTY, start=start, end=end)]
        return sorted(found, key=lambda document: document.moment, reverse=True)
    everything = world.documents(kinds=THIRD_PARTY, start=start, end=end)
    return [document for document in everything if any(phrase in document.title.lower() for phrase in phrases)]


def outlet_name(document: Publication) -> str:
    return document.outlet.name if document.outlet else document.company.name


def item(**fields: str) -> str:
    """An underscore in a name stands for a namespace's colon."""
    tags = {name.replace("_", ":"): escape(text) for name, text in fields.items()}
    return "".join(f"<{name}>{text}</{name}>" for name, text in tags.items())


def feed(items: Iterable[str], kind: str, namespace: str = "") -> HttpReply:
    channel = "".join(f"<item>{one}</item>" for one in items)
    body = f'<?xml version="1.0" encoding="utf-8"?><rss version="2.0" {namespace}><channel>{channel}</channel></rss>'
    return HttpReply(body, "application/xml; charset=utf-8", kind=kind)
