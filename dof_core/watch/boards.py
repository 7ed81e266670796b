"""The five job boards: recognising a link to one, and reading its answers."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from dof_core.model.hits import Failed
from dof_core.watch.content import Content, Vacancy
from dof_core.watch.extract.structured import text_at

BoardKind = Literal["greenhouse", "lever", "lever_eu", "ashby", "smartrecruiters", "workday", "workday_site"]

_NAME = r"(?P<name>[\w-][\w.%-]{0,80})"
_LINKS: dict[BoardKind, str] = {
    "greenhouse": r"(?:job-)?boards(?:-api)?\.(?:eu\.)?greenhouse\.\w+/"
    rf"(?:embed/[\w/]+\?(?:[\w=&;]{{1,200}}[&;])?for=|v1/boards/)?{_NAME}",
    "lever_eu": rf"(?:jobs|api)\.eu\.lever\.\w+/(?:v0/postings/)?{_NAME}",
    "lever": rf"(?:jobs|api)\.lever\.\w+/(?:v0/postings/)?{_NAME}",
    "ashby": rf"(?:jobs|api)\.ashbyhq\.\w+/(?:posting-api/job-board/)?{_NAME}",
    "smartrecruiters": rf"(?:careers|jobs|api)\.smartrecruiters\.\w+/(?:v1/companies/)?{_NAME}",
    "workday": r"(?P<name>[a-z0-9_-]{1,60})\.(?P<pod>wd\d{1,3})\.myworkdayjobs\.\w+/"
    r"(?:[a-z]{2}-[A-Z]{2}/)?(?P<site>[\w-]{1,80})",
    "workday_site": r"(?P<pod>wd\d{1,3})\.myworkdaysite\.\w+/(?:[a-z]{2}-[A-Z]{2}/)?recruiting/"
    r"(?P<name>[\w-]{1,60})/(?P<site>[\w-]{1,80})",
}
_PATTERNS = {kind: re.compile(rf"//{link}") for kind, link in _LINKS.items()}
_NO_NAMES = {"embed", "wday", "oneclick-ui", "static", "api"}


@dataclass(frozen=True, slots=True)
class Board:
    kind: BoardKind
    name: str
    pod: str = ""
    site: str = ""

    @property
    def is_workday(self) -> bool:
        return self.kind in ("workday", "workday_site")


def boards_in(text: str) -> list[tuple[Board, str]]:
    """The boards that a page links to or embeds, each with its address, the most linked first."""
    text = text.replace("\\/", "/")
    found: Counter[Board] = Counter()
    addresses: dict[Board, str] = {}
    for kind, link in _PATTERNS.items():
        for match in link.finditer(text):
            board = Board(kind, **match.groupdict())
            if _NO_NAMES.isdisjoint((board.name, board.site)):
                found[board] += 1
                addresses.setdefault(board, _public_address(board, match[0]))
    return [(board, addresses[board]) for board, _ in found.most_common()]


def _public_address(board: Board, link: str) -> str:
    host = link.split("/")[2]
    if not board.is_workday:  # Its host begins with the company's name.
        host = host.replace("boards-api.", "boards.").replace("api.", "jobs.")
    if board.kind == "workday_site":
        return f"https://{host}/recruiting/{board.name}/{board.site}"
    return f"https://{host}/{board.site or board.name}"


@dataclass(frozen=True, slots=True)
class _Shape:
    """Where a board's answer keeps each thing."""

    entries: str
    key: str
    title: str
    place: tuple[str, ...]
    team: tuple[str, ...] = ("department",)
    total: str = ""
    is_job: Callable[[dict[str, Any]], bool] = lambda _: True


_LEVER = _Shape("", "id", "text", ("categories", "location"), ("categories", "team"))
_WORKDAY = _Shape("jobPostings", "externalPath", "title", ("locationsText",), total="total")
_SHAPES: dict[BoardKind, _Shape] = {
    # A post with no internal id is a talent pool.
    "greenhouse": _Shape(
        "jobs", "id", "title", ("location", "name"), ("departments", "name"),
        is_job=lambda entry: entry.get("internal_job_id", 0) is not None,
    ),
    "lever": _LEVER,
    "lever_eu": _LEVER,
    "ashby": _Shape("jobs", "id", "title", ("location",), ("team",), is_job=lambda e: e.get("isListed") is not False),
    "smartrecruiters": _Shape("content", "id", "name", ("location", "city"), ("department", "label"), "totalFound"),
    "workday": _WORKDAY,
    "workday_site": _WORKDAY,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class BoardPage:
    entries: list[dict[str, Any]]
    total: int | None
    """As this page states it. Workday's is right on the first page alone."""
    facets: Any = None


def read_board_page(kind: BoardKind, body: bytes) -> BoardPage | Failed:
    shape = _SHAPES[kind]
    try:
        answer = json.loads(body)
        entries = answer[shape.entries] if shape.entries else answer
        total = int(answer[shape.total]) if shape.total else None
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        return Failed("unreadable", "the job board did not answer with a list of jobs")
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        return Failed("unreadable", "the job board did not answer with a list of jobs")
    for entry in entries:
        entry.pop("content", None)  # Greenhouse gives departments only with each job's whole description
    return BoardPage(entries, total, answer.get("facets") if shape.entries else None)


def pack_listing(kind: BoardKind, pages: Sequence[BoardPage], total: int | None) -> bytes:
    """All of a board's entries as one document to store, in an order that does not vary."""
    key = _SHAPES[kind].key
    entries = {text_at(entry, key) or json.dumps(entry): entry for page in pages for entry in page.entries}
    return json.dumps({"total": total, "entries": [entries[name] for name in sorted(entries)]}).encode()


def read_listing_of(kind: BoardKind, packed: bytes) -> Content | Failed:
    shape, listing = _SHAPES[kind], json.loads(packed)
    entries, total = listing["entries"], listing["total"]
    if total is not None and len(entries) < total:
        return Failed("unreadable", f"only {len(entries):,} of the board's {total:,} jobs could be read")
    if kind == "smartrecruiters" and not entries:
        return Failed("missing", "SmartRecruiters lists no jobs, which is also how it answers for an unknown company")
    named = [entry for entry in entries if text_at(entry, shape.key) and text_at(entry, shape.title)]
    if len(named) < 0.9 * len(entries):
        return Failed("unreadable", "the job board's entries have no ids or titles")
    jobs = tuple(
        Vacancy(text_at(e, shape.key), text_at(e, shape.title), text_at(e, *shape.place), text_at(e, *shape.team))
        for e in filter(shape.is_job, named)
    )
    return Content(jobs=jobs, evidence="job_board", states_empty=not jobs)


def workday_split(facets: Any, cap: int) -> tuple[str, dict[str, int]] | None:
    """A facet whose values each hold fewer jobs than the cap, and together the most; with each value's count."""
    splits = []
    for facet in facets if isinstance(facets, list) else ():
        values = facet.get("values") if isinstance(facet, dict) else None
        counts = {text_at(value, "id"): text_at(value, "count") for value in values} if isinstance(values, list) else {}
        if counts and all(key and count.isdecimal() and int(count) < cap for key, count in counts.items()):
            splits.append((text_at(facet, "facetParameter"), {key: int(count) for key, count in counts.items()}))
    return max(splits, key=lambda split: sum(split[1].values()), default=None)
