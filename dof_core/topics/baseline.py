"""What is usual for a series of small daily counts, and how far a day lies above it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import copysign, log, sqrt

# Each estimate starts from a prior, so that a short or quiet history gives a cautious one.
_PRIOR_STORIES = 1.0
_PRIOR_PER_WEEKDAY = 12.0
_PRIOR_CLUMPING, _PRIOR_WEIGHT, _LEAST_CLUMPING = 0.2, 20.0, 0.03
_OUTLIER = 3.0
"""An earlier spike counts as no more than this many deviations, or it would hide the next."""

Counts = Mapping[date, float]


@dataclass(frozen=True, slots=True)
class Baseline:
    means: Sequence[float]
    """By weekday."""
    counts: Counts
    """The history, with its outliers cut down."""


def trimmed(counts: Counts) -> Counts:
    """A first cut that needs no estimate, as a great spike would raise any estimate enough to pass it."""
    busy = sorted(counts.values())[len(counts) * 9 // 10] if counts else 0
    return {day: min(count, 2 * busy + 2) for day, count in counts.items()}


def weekday_shape(counts: Iterable[tuple[date, float]], prior: Sequence[float] = (1.0,) * 7) -> list[float]:
    """Each weekday's volume against the mean of all, pulled towards `prior`."""
    totals, days = [0.0] * 7, [0] * 7
    for day, count in counts:
        totals[day.weekday()] += count
        days[day.weekday()] += 1
    level = sum(totals) / (sum(n * share for n, share in zip(days, prior, strict=True)) or 1)
    return [
        share * (total + _PRIOR_PER_WEEKDAY) / (n * level * share + _PRIOR_PER_WEEKDAY)
        for total, n, share in zip(totals, days, prior, strict=True)
    ]


def fit(counts: Counts, shape: Sequence[float]) -> Baseline:
    """`shape` is the week of all topics together, which a topic's own history corrects as far as it can."""
    cut = trimmed(counts)
    means, clumps = _means(cut, shape), _PRIOR_CLUMPING
    for _ in range(2):
        ceilings = [mean + _OUTLIER * sqrt(mean + clumps * mean**2) + 1 for mean in means]
        cut = {day: min(count, ceilings[day.weekday()]) for day, count in counts.items()}
        means = _means(cut, weekday_shape(cut.items(), shape))
        clumps = clumping((count, means[day.weekday()]) for day, count in cut.items())
    return Baseline(means, cut)


def clumping(points: Iterable[tuple[float, float]]) -> float:
    """News comes in clumps: the variance is mean + clumping * mean². This estimates it from (count, mean) pairs."""
    excess, weight = _PRIOR_WEIGHT * _PRIOR_CLUMPING, _PRIOR_WEIGHT
    for count, mean in points:
        excess, weight = excess + (count - mean) ** 2 - count, weight + mean**2
    return max(excess / weight, _LEAST_CLUMPING)


def z_score(count: float, mean: float, clumps: float, days: int) -> float:
    """The negative binomial's deviance residual, which means the same for a mean of 0.1 as for one of 100.

    (count - mean) / sd does not: two stories would be a spike in any quiet topic.
    """
    size = 1 / clumps
    deviance = 2 * ((count * log(count / mean) if count else 0) - (count + size) * log((count + size) / (mean + size)))
    # The mean is itself an estimate, and the shorter the history the less it is worth.
    return copysign(sqrt(max(deviance, 0) / (1 + 7 / days)), count - mean)


def _means(counts: Counts, shape: Sequence[float]) -> list[float]:
    level = (sum(counts.values()) + _PRIOR_STORIES) / sum(shape[day.weekday()] for day in counts)
    return [level * share for share in shape]
