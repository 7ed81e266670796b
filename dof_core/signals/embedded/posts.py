"""The post that a person takes or leaves, and how senior it is."""

import re

from dof_core.names.vocabulary import PLACES

_RANKS = (
    (5, r"chief executive(?: officer)?|ceo|(?<!non-)executive director"),
    (3, r"(?:senior|executive) vice[ -]president|[se]vp|(?:general|country) manager"),
    (2, r"(?:assistant )?vice[ -]president|vp|non-executive director|advis[eo]r"),
    (4, r"chief (?:[a-z&]+ ){1,3}?officer|c[fotimrp]o|ciso|chro|general counsel|president|chair(?:man|woman)?"),
    (4, r"(?:finance|operations|technology|design|marketing|ai) chief|(?:managing|finance) director"),
    (1, r"(?<!asset )(?<!fund )manager|engineer|analyst|specialist|coordinator"),
)
_ONE_POST = rf"(?:co-|interim |acting |group )?(?:{'|'.join(pattern for _, pattern in _RANKS)})\b"
_POSTS = re.compile(rf"\b{_ONE_POST}(?:(?:,| and| &) {_ONE_POST}){{0,2}}", re.IGNORECASE)
_FORMER = re.compile(r"\b(?:former|ex)[ -](?:(?!as |to )\S+ ){0,3}$", re.IGNORECASE)
_PART = "|".join(sorted(PLACES | {"us", "emea", "apac", "north america", "unit", "division", "business", "arm"}))
_PART_BEFORE = re.compile(rf"\b(?:{_PART}|regional|deputy|market) $", re.IGNORECASE)
_PART_AFTER = re.compile(rf",? (?:of|for) (?:\S+ ){{0,3}}(?:{_PART})\b", re.IGNORECASE)
_DIVISION_HEAD = 3


def post_in(text: str) -> str:
    """The first post named that is not someone's former one."""
    return found[0] if (found := _first_post(text)) else ""


def seniority(text: str) -> int:
    """From 1, a middle manager, to 5, the chief executive."""
    if (found := _first_post(text)) is None:
        return 2 if re.search(r"\bboard\b", text, re.IGNORECASE) else _DIVISION_HEAD
    rest, ranks = found[0].lower(), []
    for rank, pattern in _RANKS:
        rest, count = re.subn(rf"\b(?:{pattern})\b", "", rest)
        ranks += [rank] * count
    leads_a_part = _PART_BEFORE.search(text[: found.start()]) or _PART_AFTER.match(text, found.end())
    return min(max(ranks, default=_DIVISION_HEAD), _DIVISION_HEAD if leads_a_part else 5)


def _first_post(text: str) -> re.Match[str] | None:
    return next((found for found in _POSTS.finditer(text) if not _FORMER.search(text[: found.start()][-60:])), None)
