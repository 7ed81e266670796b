"""The one rule for trying again: requests, queued tasks, LLM calls and Chrome all wait by it."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

JITTER = 0.3
"""A wait is up to this share longer than listed, so that what failed together does not return together."""


@dataclass(frozen=True, slots=True)
class RetryPolicy:
    waits: Sequence[float] = ()
    """The seconds before the second try, the third, and so on."""
    longest: float = math.inf
    """A server that asks for a longer wait is given up."""

    @classmethod
    def doubling(cls, first: float, tries: int, longest: float) -> Self:
        return cls([min(first * 2**number, longest) for number in range(tries - 1)], longest)

    @property
    def rest(self) -> float:
        """How long to leave alone a server that these tries did not reach, or that says they are too many."""
        return sum(self.waits)

    def later(self) -> "RetryPolicy":
        """For the work that these tries failed: one more pass, after a rest."""
        return RetryPolicy([self.rest] if self.waits else [], self.longest)

    def wait(self, failures: int, retry_after: float | None = None) -> float | None:
        """The seconds until the next try after this many failures, or None to give up."""
        if failures > len(self.waits) or (retry_after or 0) > self.longest:
            return None
        listed = self.waits[failures - 1] if failures else 0
        return max(listed * random.uniform(1, 1 + JITTER), retry_after or 0)
