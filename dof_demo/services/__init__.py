"""Stand-ins for the news services, with their limits and their odd errors."""

from dof_demo.exchange import Extension
from dof_demo.services import engines, gdelt, paid, sec, wires

SERVICES: list[type[Extension]] = [
    gdelt.GdeltFiles,
    gdelt.GdeltSearch,
    wires.WireFeeds,
    sec.Edgar,
    paid.FakeSerper,
    paid.FakeNewsData,
    engines.FakeGoogleNews,
    engines.FakeBingNews,
]

NEWSROOMS_ONLY = {"sources": {name: {"enabled": False} for name in ("gdelt", "gdelt_doc", "wires", "sec")}}
"""Overrides for a home that is to have none of the sources that are on by default."""
