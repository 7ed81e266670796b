"""Headlines as lists of words, in which sums, numbers and quarters each become one word."""

import re

SUBJECT = "@"
"""Stands for the company that a headline is judged for."""

_TOKEN = re.compile(
    r"""(?P<MONEY>(?:\b(?:us|[acsr]|hk|nz|nt|au|ca))?[$€£¥₹₩]\ ?\d[\d.,]*+(?:[ -]?(?:[bm]illion|trillion|[bm]l?n|[bmkt])\b)?
          |\b\d[\d.,]*+[ -]?(?:[bm]illion|trillion|[bm]l?n|crore)\b(?:[ -](?:euro|dollar|pound|yen|yuan|franc|rupee)s?\b)?)
      |(?P<PCT>\b\d[\d.,]*+\ ?(?:%|percent\b|per\ cent\b|pct\b))
      |(?P<QUARTER>\b(?:q[1-4]|[1-4]q|h[12]|fy)(?:\d\d){0,2}\b|\b(?:first|second|third|fourth|[1-4](?:st|nd|rd|th))[ -]quarter\b)
      |(?P<YEAR>\b(?:19|20)\d\d\b)
      |(?P<VERSION>\bv\d+(?:\.\d+)*\b|\b\d+\.\d+\.\d+\b)
      |(?P<NUM>\b\d++(?:[.,]\d+)*+k?\b)
      |(?P<TICKER>\$[a-z]{1,5}\b)
      |'s\b|[^\W_]+(?:'(?:t|re|ve|ll|m|d)\b)?|[@?:;,!|"&]|\ -\ """,
    re.VERBOSE,
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": " - ", "—": " - "})


def words_of(text: str) -> list[str]:
    plain = text.translate(_PLAIN).lower().replace("u.s.", "us ").replace("u.k.", "uk ")
    return [match.lastgroup or match[0].strip() for match in _TOKEN.finditer(plain)]
