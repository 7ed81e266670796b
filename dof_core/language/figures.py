"""The amounts and periods in a headline."""

import re
from collections.abc import Iterator

from dof_core.language.money import Money, find_figures

Span = tuple[float, float]
"""The values that a rounded figure may stand for."""

_NEAR_THE_DOLLAR = {"usd", "eur", "gbp", "chf", "cad", "aud"}
_LOOSE = re.compile(r"(?:about|around|nearly|almost|over|than|least|up to|some|roughly) $")
_FOLLOWING = re.compile(r" ?(?P<percent>%|(?:percent|per cent|pct)\b)|[ -]?(?P<words>[a-z]+(?: [a-z]+){0,2})")
_COUNTED = {
    noun: nouns.split()[0]
    for nouns in (
        "jobs workers employees staff roles positions people",
        "vehicles cars trucks suvs buses",
        "stores shops branches restaurants outlets locations",
        "aircraft jets planes",
        "ships vessels",
        "trains",
        "turbines",
        "mw megawatt megawatts",
        "gw gigawatt gigawatts",
    )
    for noun in nouns.split()
}
_MEASURES = re.compile(r"\b(?:(profit|loss|income)|(revenues?|sales)|(valu(?:ation|e|ed|ing)|market cap))\b")
_SHARE_OF = re.compile(r"\b(stake|dividend|workforce)\b")

_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4"}
_QUARTER = re.compile(
    r"\b(?:q([1-4])(?:fy)?\d*|([1-4])q(?:fy)?\d*"
    r"|(first|second|third|fourth|[1-4])(?:st|nd|rd|th)? (?:fiscal )?(?:quarter|qtr))\b"
)
_QUARTER_ENDING = {
    "2": re.compile(r"\b(?:h1|1h|first half|half year|interim results|six months?)\b"),
    "3": re.compile(r"\bnine months?\b"),
    "4": re.compile(r"\b(?:h2|2h|(?:full year|annual|year end)(?: \d+)? (?:results|earnings))\b"),
}
_YEAR = re.compile(r"\b(?:20|(?:q[1-4])?fy ?(?:20)?)(\d\d)\b")
_MONTH = re.compile(
    r"\b(january|february|march|april|june|july|august|september|october|november|december"
    r"|(?:(?<=for )|(?<=in ))may|may(?=$| (?:\d|sales|traffic|deliveries|production|revenue|results)))\b"
)


def amounts(title: str) -> Iterator[tuple[str, Span]]:
    """Each figure, under the kind of thing that it measures. Only figures of one kind can disagree."""
    figures, title = find_figures(title), title.lower()
    measure = found.lastindex if (found := _MEASURES.search(title)) else 0
    for figure in figures:
        span = _span(figure, bool(_LOOSE.search(title, max(figure.start - 8, 0), figure.start)))
        if currency := figure.currency.lower():
            size = f"total {measure}" if span[1] >= 10_000 else "price"
            yield f"amount {currency} {size}", span
            if currency in _NEAR_THE_DOLLAR:
                yield f"amount converted {size}", (span[0] / 1.4, span[1] * 1.4)
        elif not (after := _FOLLOWING.match(title, figure.end)):
            continue
        elif after["percent"]:
            if whole := _SHARE_OF.search(title):
                yield f"amount of {whole[1]}", span
        elif counted := next((_COUNTED[word] for word in after["words"].split() if word in _COUNTED), None):
            is_year = re.fullmatch(r"20[1-4]\d", figure.written)
            yield from () if is_year else [(f"amount of {counted}", span)]


def _span(figure: Money, is_loose: bool) -> Span:
    step, digits = figure.step, f"{figure.value:.0f}"
    if step == 1 and figure.value >= 10_000:
        step = 10 ** (len(digits) - len(digits.rstrip("0")))
    slack = figure.value * 0.1 if is_loose else min(step * 0.499, figure.value * 0.05)
    return figure.value - slack, (figure.high or figure.value) + slack


def periods(key: str) -> Iterator[tuple[str, str]]:
    quarters = [_ORDINALS.get(number := "".join(groups), number) for groups in _QUARTER.findall(key)]
    quarters += [quarter for quarter, pattern in _QUARTER_ENDING.items() if pattern.search(key)]
    yield from (("quarter", quarter) for quarter in quarters)
    yield from (("year", year) for year in _YEAR.findall(key))
    yield from (("month", month) for month in _MONTH.findall(key))
