"""How strong a signal is, from 1 to 5: by the model, and by the sums and jobs that the taxonomy's guide names."""

import re
from functools import lru_cache

from dof_core.language.jobs import JobCount, jobs_in
from dof_core.language.money import find_money
from dof_core.signals.embedded.evidence import USUAL_STRENGTH, Testimony
from dof_core.signals.embedded.reading import Phrase

PROOF = {5: 0.85, 4: 0.8, 3: 0.7}
"""Ranking selects for overrated mistakes, so these strengths need this chance of being at most one too high."""

# Debt does not rank as equity does, and a sum merely claimed is no penalty. The model knows these apart.
_SUM_DECIDES = {"acquisition", "merger", "divestiture", "stake", "funding_round", "contract_win", "joint_venture"}
_SUM_DECIDES |= {"tender", "new_site", "capacity", "fine", ""}
_JOBS_DECIDE = {"job_cuts", "hiring", "new_site", ""}


def strength_of(
    testimony: Testimony, subtype: str, guide: dict[int, str], money: Phrase | None, jobs: JobCount | None
) -> tuple[int, int]:
    """The strength that is claimed, and that which is proven. `subtype` is empty in a category of the user's own."""
    claimed = max(k for k in range(1, 6) if testimony.at_least(k) >= 0.5) if subtype else USUAL_STRENGTH
    sums, counts = _thresholds(tuple(guide.items()))
    sizes = ((money.usd if money else 0, sums, _SUM_DECIDES), (jobs.size if jobs else 0, counts, _JOBS_DECIDE))
    by_size = [_level(size, steps, claimed) for size, steps, kinds in sizes if size and steps and subtype in kinds]
    claimed = max(by_size, default=claimed)
    if not subtype:  # The model knows nothing of such a category.
        return claimed, claimed

    def is_proven(level: int) -> bool:
        return testimony.confidence * (1 if by_size else testimony.at_least(level - 1)) >= PROOF.get(level, 0)

    return claimed, max(filter(is_proven, range(1, claimed + 1)))


def _level(size: float, thresholds: dict[int, float], otherwise: int) -> int:
    reached = (level for level, least in thresholds.items() if size >= least)
    return max(reached, default=max(min(otherwise, min(thresholds) - 1), 1))


@lru_cache(maxsize=256)
def _thresholds(guide: tuple[tuple[int, str], ...]) -> tuple[dict[int, float], dict[int, float]]:
    """The least sum and the least count of jobs for each level that names one."""
    levels = [(level, text) for level, text in guide if 1 <= level <= 5 and not re.search(r"under|below|less", text)]
    sums = {level: found[0].usd for level, text in levels if (found := find_money(text))}
    counts = {
        level: count.size / (3 if count.written[0].isalpha() else 1)
        for level, text in levels
        if (count := jobs_in(text))
    }
    return ({4: sums[5] / 10} if 5 in sums else {}) | sums, counts
