"""Headlines as lists of words, in which sums, numbers and quarters each become one word."""

import re

from dof_core.language.money import find_money

SUBJECT = "@"
"""Stands for the company that a headline is judged for."""

_FIGURES = {
    "MONEY": "¤",
    "PCT": r"\d[\d.,]*+ ?(?:%|percent\b|per cent\b|pct\b)",
    "QUARTER": r"(?:q[1-4]|[1-4]q|h[12]|fy(?=\d))(?:fy)?(?:\d\d){0,2}\b|(?:1st|2nd|3rd|4th)[ -]quarter\b",
    "YEAR": r"(?:19|20)\d\d\b",
    "VERSION": r"v\d++(?:\.\d++)*+\b|\d++\.\d++\.\d++\b",
    "NUM": r"\d++(?:[.,]\d++)*+(?:k| [bm]illion| [bm]ln)?\b",
    "TICKER": r"\$[a-z]{1,5}\b",
}
_TOKEN = re.compile(
    # The look-ahead spares plain words the list of figures.
    r"(?=[a-z]{0,3}\.? ?[\d$¤])(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _FIGURES.items())
    + r")|(?P<SPELLED>(?:first|second|third|fourth)[ -]quarter\b)"
    + r"""|'s\b|[^\W_]+(?:'(?:t|re|ve|ll|m|d)\b)?|[@?:;,!|"&]| --? |(?<=\w{4})\.(?= \S)"""
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": " - ", "—": " - ", "\xa0": " "})
_SAME = {"SPELLED": "QUARTER", "--": "-"}


def words_of(text: str) -> list[str]:
    for found in reversed(find_money(text)):
        text = f"{text[: found.start]} ¤{text[found.end :]}"
    plain = text.translate(_PLAIN).lower().replace("u.s.", "us ").replace("u.k.", "uk ")
    return [_SAME.get(word := match.lastgroup or match[0].strip(), word) for match in _TOKEN.finditer(plain)]
