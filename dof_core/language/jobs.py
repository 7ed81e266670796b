"""Counts of jobs, as a text writes them and by their size."""

import re
from dataclasses import dataclass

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
class JobCount:
    written: str
    size: float


def jobs_in(text: str) -> JobCount | None:
    for match in _JOBS.finditer(text):
        if match["vague"]:
            return JobCount(match[0], _VAGUE[match["vague"].lower()])
        if match["share"]:
            return JobCount(match[0], float(match["share"]) * _JOBS_PER_PERCENT)
        count = (match["count"] or match["bare"]).lower()
        if not re.fullmatch(r"20[1-4]\d", count):
            return JobCount(match[0], int(count.replace(",", "").replace("k", "000")))
    return None
