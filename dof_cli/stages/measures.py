"""Arithmetic that the stages' scores share."""

from collections.abc import Iterable, Set


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return share(sum(listed), len(listed))


def f1(precision: float, recall: float) -> float:
    return share(2 * precision * recall, precision + recall)


def precision_recall(found: Set[object], true: Set[object]) -> tuple[float, float]:
    if not found and not true:
        return 1.0, 1.0
    right = len(found & true)
    return share(right, len(found)), share(right, len(true))
