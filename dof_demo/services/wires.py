"""The wire services' feeds, which hold the last twenty releases."""

from typing import Any

from dof_demo.exchange import Extension, Reply, Request
from dof_demo.services.index import feed, item

FEED_LENGTH = 20
PATH = "/rss/releases.rss"


class WireFeeds(Extension):
    def settings(self) -> dict[str, Any]:
        return {"sources": {"wires": {"feeds": [f"http://{o.host}{PATH}" for o in self.world.outlets if o.wire]}}}

    def answer(self, request: Request) -> Reply | None:
        if request.path != PATH:
            return None
        releases = [
            one for one in self.world.documents(kinds=["wire"]) if one.outlet and one.outlet.host == request.host
        ]
        items = (
            item(
                title=one.title,
                link=one.url,
                pubDate=f"{one.moment:%a, %d %b %Y %H:%M} GMT",
                dc_contributor=one.company.name,
            )
            for one in releases[:FEED_LENGTH]
        )
        return feed(items, "wire_feed", 'xmlns:dc="http://dublincore.org/documents/dcmi-namespace/"')
