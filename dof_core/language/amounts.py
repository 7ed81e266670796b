"""Sums of money and counts of jobs, as a text writes them and by their size."""

import re
from dataclasses import dataclass

from dof_core.language.money import find_money

_NOT_A_TOTAL = re.compile(
    r"(?:[ -](?:per|an?)[ -]|/)(?:common |diluted )?(?:share|month|unit|barrel|hour)"
    r"| (?:in|of) (?:\w+ )?(?:assets|deposits|loans)| (?:\w+ )?(?:market|industry)\b",
    re.IGNORECASE,
)
_VALUED_AT = re.compile(
    r"(?:(?<!deal )(?<!contract )(?<!transaction )valu\w+) (?:\w+ ){0,3}(?:at|of|to) (?:\w+ ){0,2}$", re.IGNORECASE
)
_AT_STAKE_BEFORE = re.compile(
    r"\b(?:for|worth|valued?|total\w*|rais\w+|invest\w*|pay|paid|spend|fined?|commit\w*|secur\w+|receiv\w+|offer\w*"
    r"|award\w*|sav\w+|donat\w+|contribut\w+|buy back|repurchase|price|announced|revenue|profit|sales|loss|income)"
    r" (?:\S+ ){0,4}$",
    re.IGNORECASE,
)
_AT_STAKE_AFTER = re.compile(
    r",? (?:[\w-]+ ){0,3}(?:deal|contract|order|investment|funding|financing|round|grant|fine|penalty|settlement|plant"
    r"|factory|facility|expansion|acquisition|takeover|offer|bid|buyback|savings|notes|bond|loan|stake|agreement)",
    re.IGNORECASE,
)
_STAFF = r"(?:jobs|roles|positions|posts|staff|employees|workers|people|engineers|workforce|headcount|layoffs)"
_JOBS = re.compile(
    rf"(?<![\w.,$€£])(?:(?P<count>\d{{1,3}}(?:,\d{{3}})+|\d{{1,6}}k?)|(?P<share>\d{{1,2}}(?:\.\d)?) ?(?:%|percent) of"
    rf"|(?P<vague>dozens|hundreds|thousands) of) (?:(?!to |in |as |and )[a-z-]+ ){{0,3}}?"
    rf"(?:job (?:cuts|losses)|{_STAFF})\b"
    r"|(?:(?<=lays off )|(?<=lay off )|(?<=laid off ))(?P<bare>\d{1,3}(?:,\d{3})+|\d{2,6})\b(?![ ]?%)",
    re.IGNORECASE,
)
_VAGUE = {"dozens": 40, "hundreds": 300, "thousands": 3_000}
_JOBS_PER_PERCENT = 150
"""A tenth of a large company's staff counts as thousands."""


@dataclass(frozen=True, slots=True)
class Amount:
    written: str
    size: float
    """US dollars, or jobs."""


def sum_in(text: str, *, or_valuation: bool = False, in_prose: bool = False) -> Amount | None:
    """The first sum that is a total. In prose its neighbours must say that it is at stake, and no company's size."""
    valuation = None
    for found in find_money(text):
        before, after = text[max(found.start - 60, 0) : found.start], text[found.end : found.end + 60]
        if _NOT_A_TOTAL.match(after):
            continue
        amount = Amount(found.written, found.usd)
        if _VALUED_AT.search(before) or after.lower().startswith(" valuation"):
            valuation = valuation or amount
        elif not in_prose or _AT_STAKE_BEFORE.search(before) or _AT_STAKE_AFTER.match(after):
            return amount
    return valuation if or_valuation else None


def jobs_in(text: str) -> Amount | None:
    for match in _JOBS.finditer(text):
        if match["vague"]:
            return Amount(match[0], _VAGUE[match["vague"].lower()])
        if match["share"]:
            return Amount(match[0], float(match["share"]) * _JOBS_PER_PERCENT)
        count = (match["count"] or match["bare"]).lower()
        if not re.fullmatch(r"20[1-4]\d", count):
            return Amount(match[0], int(count.replace(",", "").replace("k", "000")))
    return None
