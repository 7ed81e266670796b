"""The wire services' feeds, which hold the last twenty releases. Each has one of the real services' quirks."""

from typing import Any

from dof_demo.exchange import NOT_FOUND, Extension, HttpReply, HttpRequest
from dof_demo.press import OUTLETS
from dof_demo.services.index import feed, item

FEED_LENGTH = 20
PATH = "/rss/releases.rss"
MEDIA_PATH = "/mrss/releases.rss"
UNSTEADY, SPLIT, FENCED = (outlet.host for outlet in OUTLETS if outlet.wire)
FEEDS = {
    UNSTEADY: f"http://{UNSTEADY}{PATH}",  # Every third request is redirected to a page that does not exist.
    SPLIT: f"http://rss.{SPLIT}{PATH}",  # The main host refuses the same path.
    FENCED: f"http://{FENCED}{MEDIA_PATH}",  # robots.txt forbids the usual path.
}


class WireFeeds(Extension):
    _asked = 0

    def settings(self) -> dict[str, Any]:
        return {"sources": {"wires": {"feeds": list(FEEDS.values())}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        host = request.host.removeprefix("rss.")
        if (host, request.path) == (FENCED, "/robots.txt"):
            return HttpReply("User-agent: *\nDisallow: /rss/\n", "text/plain", kind="robots")
        if host not in FEEDS or request.path not in {PATH, MEDIA_PATH, f"{PATH}/"}:
            return None
        if request.path.endswith("/"):
            return NOT_FOUND
        if request.host == SPLIT:
            return HttpReply.error(403, "Access Denied", kind="refused")
        if host == UNSTEADY:
            self._asked += 1
            if self._asked % 3 == 1:
                return HttpReply("", status=301, headers={"Location": f"{PATH}/"}, kind="redirect")
        releases = [one for one in self.world.documents(kinds=["wire"]) if one.outlet and one.outlet.host == host]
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
