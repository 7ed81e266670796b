"""Why a page gave nothing to read."""

from dataclasses import dataclass
from typing import Literal

ProblemKind = Literal[
    "bot_check", "consent", "soft_404", "script_shell", "empty", "too_large", "scanned", "encrypted", "unreadable"
]


@dataclass(frozen=True, slots=True)
class Problem:
    kind: ProblemKind
    reason: str

    @property
    def is_wall(self) -> bool:
        """The site answered, but with something that stands in place of the page."""
        return self.kind in {"bot_check", "consent", "soft_404", "script_shell"}


def size_problem(body: bytes, limit: int, what: str) -> Problem | None:
    if len(body) > limit:
        return Problem("too_large", f"the {what} is larger than the limit of {limit // 1_000_000} MB")
    if not body or body.isspace():
        return Problem("empty", f"the {what} is empty")
    return None
