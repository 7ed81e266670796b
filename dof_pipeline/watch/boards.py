"""Reading a job board to its end."""

from typing import Any

from dof_core.inputs.settings.watch import BoardSettings, WatchSettings
from dof_core.model.hits import Failed
from dof_core.watch.boards import Board, BoardPage, pack_listing, read_board_page, workday_split
from dof_resources.web.client import Web

_WORKDAY_PAGE = 20
_SMARTRECRUITERS_PAGE = 100
_TURN_ON = "Its robots.txt disallows automated reading. To read it anyway, set watch.boards.read_smartrecruiters."


def boards_off(settings: WatchSettings) -> dict[str, str]:
    """How to turn on each job board that is off."""
    return {"smartrecruiters": _TURN_ON} if settings.enabled and not settings.boards.read_smartrecruiters else {}


def endpoint_of(board: Board, settings: BoardSettings) -> str:
    template: str = getattr(settings, board.kind)
    for slot in ("name", "pod", "site"):
        template = template.replace(f"{{{slot}}}", getattr(board, slot))
    return template


async def fetch_board(web: Web, board: Board, settings: BoardSettings) -> bytes | Failed:
    """Every entry as one document, or a failure: a part of a list is never given as the list."""
    if board.kind == "smartrecruiters" and not settings.read_smartrecruiters:
        return Failed("refused", f"SmartRecruiters is off. {_TURN_ON}".rstrip("."))
    # An address that the user set may be a private one, unless a link from outside fills in its host.
    if "{" not in (template := getattr(settings, board.kind)).partition("//")[2].partition("/")[0]:
        web.guard.allow(template)
    for url in _spellings(endpoint_of(board, settings), board):
        reader = _Reader(web, board, url, settings)
        first = await reader.page(0, {})
        if not isinstance(first, Failed) or first.is_transient:
            break
    if isinstance(first, Failed):
        return first
    if (first.total or 0) > settings.max_jobs:
        return Failed("refused", f"the board has more than {settings.max_jobs:,} jobs (watch.boards.max_jobs)")
    is_capped = board.is_workday and first.total == settings.workday_cap
    pages = await (reader.by_facet(first) if is_capped else reader.onward(first, {}))
    return pages if isinstance(pages, Failed) else pack_listing(board.kind, pages, first.total)


def _spellings(url: str, board: Board) -> list[str]:
    """A Workday tenant's underscore becomes a hyphen in its host name, so a hyphen there may stand for either."""
    underscored = url.replace(f"/{board.name}/", f"/{board.name.replace('-', '_')}/", 1)
    return [underscored, url] if board.kind == "workday" and underscored != url else [url]


class _Reader:
    def __init__(self, web: Web, board: Board, url: str, settings: BoardSettings) -> None:
        self._web, self._board, self._url, self._settings = web, board, url, settings

    async def page(self, offset: int, facets: dict[str, Any]) -> BoardPage | Failed:
        kind, gap, url = self._board.kind, self._settings.gap_seconds, self._url
        if self._board.is_workday:
            search = {"appliedFacets": facets, "limit": _WORKDAY_PAGE, "offset": offset, "searchText": ""}
            # A 303 under load turns the POST into a GET, whose answer is no list: the next try is a POST again.
            for _ in range(3):
                reply = await self._web.post(url, json=search, headers={"Accept": "application/json"}, gap=gap)
                page = reply if isinstance(reply, Failed) else read_board_page(kind, reply.body)
                if not (isinstance(page, Failed) and page.kind == "unreadable"):
                    break
            return page
        is_paged = kind == "smartrecruiters"
        params = {"offset": offset, "limit": _SMARTRECRUITERS_PAGE} if is_paged else {}
        reply = await self._web.get(url, params=params, gap=gap, exempt_from_robots=is_paged, max_bytes=60_000_000)
        return reply if isinstance(reply, Failed) else read_board_page(kind, reply.body)

    async def onward(self, first: BoardPage, facets: dict[str, Any]) -> list[BoardPage] | Failed:
        pages, offset, total = [first], len(first.entries), first.total or 0
        while offset < min(total, self._settings.max_jobs):
            page = await self.page(offset, facets)
            if isinstance(page, Failed):
                return Failed(page.kind, f"only {offset:,} of the board's {total:,} jobs could be read: {page.reason}")
            if not page.entries or page.entries == first.entries:
                return Failed("unreadable", f"the board's list ended after {offset:,} of its {total:,} jobs")
            pages.append(page)
            offset += len(page.entries)
        return pages

    async def by_facet(self, first: BoardPage) -> list[BoardPage] | Failed:
        """Workday shows no more than its cap for one search, so a larger board is read in parts."""
        split = workday_split(first.facets, self._settings.workday_cap)
        if split is None or sum(split[1].values()) > self._settings.max_jobs:
            return Failed("unreadable", "the board has more jobs than it will show, and cannot be read in parts")
        pages = []
        for value in split[1]:
            facets = {split[0]: [value]}
            opening = await self.page(0, facets)
            part = opening if isinstance(opening, Failed) else await self.onward(opening, facets)
            if isinstance(part, Failed):
                return part
            pages += part
        return pages
