"""How strong a signal is, from 1 to 5: by the sums in the taxonomy's guide, and by what kind of event it is."""

import re
from functools import lru_cache

from dof_core.language.amounts import Amount, jobs_in, sum_in
from dof_core.signals.embedded.posts import seniority

USUAL = 3
TOKEN_SUM = 1e6
SMALL_SUM = 1e7
FEW_JOBS = 50

# For each subtype: its strength when nothing else is known, then wordings that say more. The first to match wins.
_BY_KIND: dict[str, tuple[int, tuple[tuple[int, str], ...]]] = {
    "acquisition": (
        3,
        ((5, r"\bacquired by\b|\b(?:takes?|taking|taken|go) (?:\S+ ){0,2}private\b|(?:acquire|buys?|for) @(?!['’])"),),
    ),
    "merger": (4, ((2, r"subsidiar"), (5, r"merger of equals|to combine|to merge"))),
    "divestiture": (3, ()),
    "spin_off": (4, ()),
    "alliance": (
        2,
        ((1, r"sponsor|official \w+ (?:of|partner)|\bmember\b"), (3, r"strategic|alliance|multi-?year|long-term")),
    ),
    "joint_venture": (4, ()),
    "contract_win": (2, ((4, r"multi-?year|(?:\d+|five|seven|ten)-year"), (3, r"contract|order|deal|agreement|award"))),
    "licence": (3, ()),
    "board_change": (2, ((3, r"\bchair"),)),
    "funding_round": (3, ((2, r"\bgrant\b|\bseed\b"),)),
    "stake": (3, ()),
    "capital_raise": (2, ((5, r"\bipo\b|initial public|flotation|go public"), (3, r"stock|shares?\b|equity|rights"))),
    "new_site": (3, ((1, r"\b(?:store|branch|restaurant|shop|outlet|dealership|showroom)\b"), (2, r"\boffice\b"))),
    "new_market": (3, ((2, r"\broutes?\b|\bflights?\b"),)),
    "capacity": (3, ()),
    "hiring": (3, ()),
    "launch": (
        2,
        (
            (1, r"\b(?:updates?|new options|v\d)"),
            (3, r"platform|new (?:line|range|family|business)|\bfirst\b|next.gen|flagship"),
        ),
    ),
    "update": (1, ()),
    "approval": (4, ((2, r"generic|tentative"), (3, r"designation|submit|accept|files|seeks|clearance|ce mark"))),
    "trial_result": (3, ((4, r"phase (?:3|iii)|late-stage|pivotal"), (2, r"phase (?:1|i)\b|first patient"))),
    "job_cuts": (3, ()),
    "closure": (3, ((2, r"\b(?:store|branch|restaurant|shop|office|location)\b"),)),
    "reorganisation": (3, ((5, r"company-?wide|sweeping"), (4, r"overhaul|turnaround|restructuring plan"))),
    "insolvency": (5, ()),
    "results": (2, ()),
    "guidance": (
        3,
        ((4, r"\b(?:warn|cut|slash|lower|withdraw|scrap|pull)"), (2, r"reaffirm|maintain|reiterat|confirm")),
    ),
    "dividend": (1, ((4, r"\b(?:suspend|cut|slash|cancel|scrap)"), (2, r"\b(?:rais|increas|hike|special|first)"))),
    "buyback": (2, ((1, r"own shares"),)),
    "lawsuit": (2, ((3, r"antitrust|class.action|\b(?:ftc|doj|sec)\b|attorney general|justice department"),)),
    "fine": (3, ()),
    "investigation": (3, ()),
    "breach": (3, ((4, r"million|ransomware|halts"),)),
    "recall": (3, ((4, r"million"),)),
}
# Revenue, a product's price or a sum merely claimed is not what is at stake; nor does debt rank as equity does.
_SUM_COUNTS_UP_TO = {
    **dict.fromkeys(("results", "guidance", "dividend", "launch", "update", "approval", "trial_result"), 0),
    "buyback": 3,
    "lawsuit": 4,
    "reorganisation": 4,
}
_DEBT = re.compile(r"\b(?:notes|bonds?|debt|debentures|loan|credit facility|refinanc\w+|revolver)\b")


def strength_of(kind: str, guide: dict[int, str], said: str, money: Amount | None, jobs: Amount | None) -> int:
    """`said` is the masked headline or lead; `kind` is empty for a category of the user's own."""
    said = said.lower()
    if kind in ("appointment", "departure"):
        return seniority(said)
    usual, wordings = _BY_KIND.get(kind, (USUAL, ()))
    strength = _first_match(wordings, said, usual)
    sums, counts = _thresholds(tuple(guide.items()))
    if jobs and kind in ("job_cuts", "closure", "reorganisation"):
        strength = max(
            _level(jobs.size, counts, 1 + (jobs.size >= FEW_JOBS)), strength if kind == "reorganisation" else 0
        )
    elif jobs:
        strength = max(strength, _level(jobs.size, counts, 0)) if jobs.size >= FEW_JOBS else min(strength, 2)
    ceiling = 3 if kind == "capital_raise" and _DEBT.search(said) else _SUM_COUNTS_UP_TO.get(kind, 5)
    if money and ceiling:
        small = 1 if money.size < TOKEN_SUM else 2 if money.size < SMALL_SUM else 0
        by_sum = min(_level(money.size, sums, 0), ceiling)
        if by_sum or not small or jobs:
            return max(strength, by_sum)
        return min(strength, small)
    return strength


def _first_match(wordings: tuple[tuple[int, str], ...], said: str, default: int) -> int:
    return next((level for level, pattern in wordings if re.search(pattern, said)), default)


def _level(size: float, thresholds: dict[int, float], default: int) -> int:
    return max((level for level, least in thresholds.items() if size >= least), default=default)


@lru_cache(maxsize=256)
def _thresholds(guide: tuple[tuple[int, str], ...]) -> tuple[dict[int, float], dict[int, float]]:
    """The least sum and the least count of jobs for each level that names one."""
    levels = [(level, text) for level, text in guide if 1 <= level <= 5 and not re.search(r"under|below|less", text)]
    sums = {level: amount.size for level, text in levels if (amount := sum_in(text))}
    counts = {
        level: amount.size / (3 if amount.written[0].isalpha() else 1)
        for level, text in levels
        if (amount := jobs_in(text))
    }
    top = sums.get(5, sums.get(4, 1e8) * 10)
    return {4: top / 10, 5: top} | sums, counts
