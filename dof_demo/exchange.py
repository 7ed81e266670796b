"""A request, its reply, and the seam through which more routes join the fictional web."""

import json
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Self

from dof_demo.truth import Company

if TYPE_CHECKING:
    from dof_demo.weight import Parts
    from dof_demo.world import World


@dataclass(frozen=True, slots=True, kw_only=True)
class HttpRequest:
    method: str
    url: str
    host: str
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    """Names are in lower case."""
    body: bytes = b""

    def number(self, name: str, default: int) -> int:
        text = self.query.get(name, "")
        return int(text) if text.isdecimal() else default


@dataclass(frozen=True, slots=True)
class HttpReply:
    body: "str | bytes | Parts"
    content_type: str = "text/html; charset=utf-8"
    _: KW_ONLY
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    kind: str = "page"
    """What the request log calls it."""

    @classmethod
    def json(
        cls, value: object, *, status: int = 200, headers: Mapping[str, str] | None = None, kind: str = "api"
    ) -> Self:
        return cls(
            json.dumps(value), "application/json; charset=utf-8", status=status, headers=headers or {}, kind=kind
        )

    @classmethod
    def error(cls, status: int, message: str, *, headers: Mapping[str, str] | None = None, kind: str = "error") -> Self:
        page = f"<html><head><title>{status} {message}</title></head><body><h1>{message}</h1></body></html>"
        return cls(page, status=status, headers=headers or {}, kind=kind)


NOT_FOUND = HttpReply.error(404, "Not Found", kind="missing")


class Extension:
    """More of the web. Override what is needed, and list the class in `extensions.EXTENSIONS`."""

    def __init__(self, world: "World") -> None:
        self.world = world

    def answer(self, request: HttpRequest) -> HttpReply | None:
        """The reply, or None for a request that belongs to someone else."""
        return None

    def links(self, company: Company) -> list[tuple[str, str]]:
        """Labels and paths for the company's navigation and sitemap."""
        return []

    def settings(self) -> dict[str, Any]:
        return {}
