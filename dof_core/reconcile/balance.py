"""Reconciliation: rows in = rows passed on + rows with a status."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Balance:
    stage: str
    rows_in: int
    passed_on: int
    with_status: int
    lost: tuple[str, ...]
    """Went in, and neither passed on nor were given a reason."""
    extra: tuple[str, ...]
    """Came out twice, or without going in."""

    @property
    def holds(self) -> bool:
        return not self.lost and not self.extra

    def __str__(self) -> str:
        sums = f"{self.stage}: {self.rows_in} rows in, {self.passed_on} passed on, {self.with_status} with a status"
        faults = {"lost": self.lost, "extra": self.extra}
        return "; ".join([sums, *(f"{len(keys)} {name}, such as {keys[0]}" for name, keys in faults.items() if keys)])


def balance(stage: str, went_in: Iterable[str], came_out: Iterable[tuple[str, bool, str]]) -> Balance:
    """Each row that came out is its key, whether it passed on, and its reason."""
    accounted = [(key, passed) for key, passed, reason in came_out if passed or reason]
    before, after = Counter(went_in), Counter(key for key, _ in accounted)
    passed_on = sum(passed for _, passed in accounted)
    return Balance(
        stage=stage,
        rows_in=before.total(),
        passed_on=passed_on,
        with_status=len(accounted) - passed_on,
        lost=tuple(sorted(before - after)),
        extra=tuple(sorted(after - before)),
    )
