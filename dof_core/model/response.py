"""What a request gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, kw_only=True)
class Response:
    url: str
    """Where the redirects ended."""
    body: bytes
    fetched_at: datetime
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    """With lower-case names."""

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")
