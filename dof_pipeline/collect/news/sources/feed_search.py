"""Search results that come as a feed."""

from dataclasses import replace

from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.urls import host_of
from dof_core.reading.dates.ladder import CONFIDENCE
from dof_core.reading.feeds.syndication import read_feed


def read_result_feed(reply: Response) -> list[Hit] | Failed:
    """An engine's dates are its own guesses, so they stand on a lower rung than a publisher's feed."""
    hits = read_feed(reply.body, reply.url)
    if isinstance(hits, Failed):
        if b"<html" in reply.body[:1000].lower():
            return Failed("blocked", f"{host_of(reply.url)} answered with a consent page or a bot check")
        return hits
    return [
        replace(hit, stamp=hit.stamp and replace(hit.stamp, rung="search", confidence=CONFIDENCE["search"]))
        for hit in hits
    ]
