"""The amounts and periods in a headline."""

import re
from collections.abc import Iterator

Span = tuple[float, float]
"""The values that a rounded figure may stand for."""

_SCALES = {
    word: scale
    for scale, words in (
        (1e3, "k thousand"),
        (1e5, "lakh"),
        (1e6, "m mn mm mln mil million millions mio"),
        (1e7, "cr crore"),
        (1e9, "b bn bln billion billions mrd"),
        (1e12, "t tn trn trillion"),
    )
    for word in words.split()
}
_CURRENCIES = {
    sign: code
    for code, signs in (
        ("usd", "$ us$ usd dollar dollars"),
        ("eur", "€ eur euro euros"),
        ("gbp", "£ gbp pound pounds"),
        ("chf", "chf francs"),
        ("cad", "c$ ca$ cad"),
        ("aud", "a$ au$ aud"),
        ("hkd", "hk$ hkd"),
        ("jpy", "¥ jpy yen"),
        ("cny", "cny rmb yuan"),
        ("inr", "₹ rs rs. inr rupees"),
    )
    for sign in signs.split()
}
_NEAR_THE_DOLLAR = {"usd", "eur", "gbp", "chf", "cad", "aud"}
_SMALL_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SIGN = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_FIGURE = re.compile(
    r"(?P<loose>(?:about|around|nearly|almost|over|than|least|up to|some|roughly) )?"
    rf"(?:(?<![a-z])(?P<sign>{_SIGN}) ?|(?<![\w.,]))"
    rf"(?P<number>\d{{1,15}}(?:[.,]\d{{1,6}}){{0,4}}|(?:{'|'.join(_SMALL_NUMBERS)})\b)"
    rf"(?:[ -]?(?P<scale>{'|'.join(_SCALES)})\b)?(?: ?(?P<unit>%|(?:percent|per cent|pct|{_SIGN})(?![a-z\d])))?"
    r"(?=[ -]?(?P<after>[a-z]+(?: [a-z]+){0,2})?)"
)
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
    title = title.lower()
    measure = found.lastindex if (found := _MEASURES.search(title)) else 0
    for match in _FIGURE.finditer(title):
        if (span := _span(match)) is None:
            continue
        if currency := _CURRENCIES.get(match["sign"] or match["unit"]):
            size = f"total {measure}" if span[1] >= 10_000 else "price"
            yield f"amount {currency} {size}", span
            if currency in _NEAR_THE_DOLLAR:
                yield f"amount converted {size}", (span[0] / 1.4, span[1] * 1.4)
        elif match["unit"]:
            if whole := _SHARE_OF.search(title):
                yield f"amount of {whole[1]}", span
        elif counted := next((_COUNTED[word] for word in (match["after"] or "").split() if word in _COUNTED), None):
            is_year = re.fullmatch(r"20[1-4]\d", match["number"])
            yield from () if is_year else [(f"amount of {counted}", span)]


def _span(match: re.Match[str]) -> Span | None:
    number = match["number"]
    if number in _SMALL_NUMBERS:
        number = str(_SMALL_NUMBERS.index(number) + 2)
    if number.count(".") > 1:
        number = number.replace(".", "")
    number = re.sub(r",(?=\d{1,2}$)", ".", number).replace(",", "")
    if number.count(".") > 1:
        return None
    scale = _SCALES.get(match["scale"], 1)
    value = float(number) * scale
    last_digit = 10 ** -len(number.partition(".")[2]) * scale
    if scale == 1 and value >= 10_000 and number.isdigit():
        last_digit = 10 ** (len(number) - len(number.rstrip("0")))
    slack = value * 0.1 if match["loose"] else min(last_digit * 0.499, value * 0.05)
    return value - slack, value + slack


def periods(key: str) -> Iterator[tuple[str, str]]:
    quarters = [_ORDINALS.get(number := "".join(groups), number) for groups in _QUARTER.findall(key)]
    quarters += [quarter for quarter, pattern in _QUARTER_ENDING.items() if pattern.search(key)]
    yield from (("quarter", quarter) for quarter in quarters)
    yield from (("year", year) for year in _YEAR.findall(key))
    yield from (("month", month) for month in _MONTH.findall(key))
