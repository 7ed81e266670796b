"""What a week of polling a wire's feed amounts to."""

from collections.abc import Mapping, Set
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Polls:
    host: str
    days_read: Set[str]
    failures: Mapping[str, str]
    """The last failure of each day that had one."""
    overflowed: bool

    @property
    def shortfall(self) -> str:
        """A gap in every account's coverage. A feed that is dead is none: it is one warning."""
        days = len({*self.days_read, *self.failures})
        if self.days_read and days < 7:
            return f"{self.host} was polled on {days} of the week's 7 days"
        return f"{self.host} published more between two polls than its feed holds" if self.overflowed else ""

    @property
    def warning(self) -> str:
        if lost := self.failures.keys() - self.days_read:
            cause = self.failures[max(lost)].rstrip(".")
            return f"The feed at {self.host} could not be read on {len(lost)} of the week's 7 days: {cause}."
        return "" if self.days_read or self.failures else f"The feed at {self.host} was not polled that week."
