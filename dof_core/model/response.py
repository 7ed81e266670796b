"""What a request gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

import zstandard


@dataclass(frozen=True, kw_only=True)
class Response:
    url: str
    """Where the redirects ended."""
    body: bytes
    fetched_at: datetime
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    """With lower-case names."""
    unchanged: bool = False
    """The server said that the stored copy, which this is, still holds."""

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    @cached_property
    def packed(self) -> bytes:
        """The body compressed, as the ledger keeps it and as it goes to another process."""
        return zstandard.compress(self.body, 1)
