"""What the stored bytes of a watched page or job board say."""

from dof_core.model.hits import Failed
from dof_core.watch.boards import boards_in, read_listing_of
from dof_core.watch.content import Content
from dof_core.watch.events import WatchedPage
from dof_core.watch.extract.page import read_content


def read_version(page: WatchedPage, body: bytes, content_type: str) -> Content | Failed:
    if page.surface == "jobs" and (boards := boards_in(page.url)):
        return read_listing_of(boards[0][0].kind, body)
    return read_content(body, page.url, page.surface, content_type)
