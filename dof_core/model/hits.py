"""What a look at a listing, feed or search gives: links, or the reason why it could not look."""

from dataclasses import dataclass
from typing import Literal

from dof_core.model.dates import Stamp

Channel = Literal["newsroom", "filing", "wire", "news", "added"]
FailureKind = Literal["network", "rate_limited", "server", "missing", "blocked", "refused", "unreadable"]


@dataclass(frozen=True, slots=True)
class Hit:
    url: str
    """Absolute, as found."""
    title: str = ""
    stamp: Stamp | None = None
    snippet: str = ""
    outlet: str = ""
    """The publisher's host, where `url` is a redirect that hides it."""
    issuer: str = ""
    """Who issued a wire release or a filing."""
    html: str = ""
    """The whole article, where the feed or API carries it."""
    shares_page: bool = False
    """It has no page of its own: it has no link, or other releases have the same."""
    key: str = ""
    """Names a newsroom's release in the inventory, where its address may be another's or have changed."""


@dataclass(frozen=True, slots=True)
class Failed:
    """A failure as a value, so that it never reads as "no news".

    `blocked` is the site saying no (robots.txt, 403, a bot check); `refused` is DOF's own guard.
    """

    kind: FailureKind
    reason: str
    retry_after: float | None = None

    @property
    def is_transient(self) -> bool:
        return self.kind in {"network", "rate_limited", "server"}


def too_large(max_bytes: int) -> Failed:
    return Failed("unreadable", f"the download is larger than {max_bytes / 1e6:g} MB")
