"""Sums of money and other figures, however a text writes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from dof_core.language.wordlists import labels, word_set

_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER = re.compile(
    r"(?<!\d)(?<!\d[.,])(?:\d{1,3}(?:['’ \xa0\u202f\u2009]\d{3}){1,4}(?:[.,]\d{1,2})?|\d{1,15}(?:[.,]\d{1,6}){0,5})"
    rf"(?!\d)|\b(?:{'|'.join(_SPELLED)})\b",
    re.IGNORECASE,
)
_NEXT_NUMBER = re.compile(r"\s?\d[\d.,]{0,15}\s?")
_RANGE = re.compile(r"\s?[-–—]\s?|\s(?:to|and)\s", re.IGNORECASE)
_LEAD_IN = re.compile(r"\b(from|by|between)\s$", re.IGNORECASE)
_GLUED_SCALES = {"k": 1e3, "t": 1e3, "m": 1e6, "b": 1e9, "md": 1e9}
"""As in MSEK and TEUR, where T is for thousand."""


@dataclass(frozen=True, slots=True)
class Money:
    start: int
    end: int
    written: str
    currency: str
    """An ISO code. Only `find_figures` leaves it empty."""
    value: float
    high: float | None = None
    """The upper end of a range, of which `value` is the lower."""
    scale: float = 1
    """A million for "$4.5m"."""
    step: float = 1
    """What the last digit written is worth: 100,000 for "$4.5m"."""

    @property
    def usd(self) -> float:
        """Roughly, and for a range its middle."""
        rate = float(labels("money.dollars_per_unit").get(self.currency.lower(), 1))
        return round((self.value + (self.high or self.value)) / 2 * rate, 2)


def find_money(text: str) -> list[Money]:
    """Every sum with a currency, in order. A range is one sum."""
    return [figure for figure in find_figures(text) if figure.currency]


def dollars_in(text: str) -> float | None:
    """What the first sum is worth, if there is one."""
    return next((money.usd for money in find_money(text)), None)


def find_figures(text: str) -> list[Money]:
    """Every number, with its scale and its currency if it has one."""
    figures: list[Money] = []
    for number in _NUMBER.finditer(text):
        if figure := _figure(text, number, figures[-1].end if figures else 0):
            if figures and (joined := _range(text, figures[-1], figure)):
                figures[-1] = joined
            else:
                figures.append(figure)
    return figures


def _figure(text: str, number: re.Match[str], earliest: int) -> Money | None:
    notation = _notation()
    start, end = number.span()
    scale, currency = 1.0, ""
    if scaled := notation.scale.match(text, end):
        scale, end = float(labels("money.scales")[_key(scaled[1])]), scaled.end()

    def is_currency(sign: re.Match[str]) -> bool:
        word, follows = sign["sign"].lower(), sign.start() >= number.end()
        if word not in word_set("money.ambiguous") and (follows or word not in word_set("money.ambiguous_before")):
            return True
        if scaled:
            return scaled[1].lower() not in ("k", "t", "b") and sign["sign"] not in ("r", "n", "try", "cop")
        return bool(re.search(r"\D\d{3}", number[0])) and not (follows and sign["sign"].istitle())

    before = notation.before.search(text, max(start - 8, earliest), start) if number[0][0].isdigit() else None
    if before and is_currency(before):
        currency, start = notation.currencies[_key(before["sign"])], before.start()
        scale *= _GLUED_SCALES.get((before["scale"] or "").lower(), 1)
    elif start and text[start - 1].isascii() and text[start - 1].isalpha():
        return None
    after = notation.after.match(text, end)
    if after and not scaled and _belongs_to_next(text, number[0], after):
        after = None
    # After "$12", only a code or a country says more.
    if after and is_currency(after) and (not currency or after["country"] or after["sign"].isupper()):
        currency = notation.currencies[_key(after["country"] or after["sign"])]
        scale, end = scale * _GLUED_SCALES.get((after["scale"] or "").lower(), 1), after.end()
    elif not currency and scaled and "cr" in scaled[1].lower():
        currency = "INR"
    if (digits := _digits(number[0], currency, scale)) is None:
        return None
    step = scale / 10 ** len(digits.partition(".")[2])
    return Money(start, end, text[start:end], currency, round(float(digits) * scale, 6), None, scale, step)


def _belongs_to_next(text: str, number: str, sign: re.Match[str]) -> bool:
    """A sign between two numbers is the second's, as in "2025 € 5m", but not in "9,99 € 12 Monate" or "19 € 15 €"."""
    following = _NEXT_NUMBER.match(text, sign.end())
    if not following or not number.isdigit() or sign["sign"].endswith("s") or sign["scale"]:
        return False
    return not text.startswith(sign["sign"], following.end())


def _key(words: str) -> str:
    return re.sub(r"[\s-]", " ", re.sub("[İı]", "i", words).casefold())


def _digits(number: str, currency: str, scale: float) -> str | None:
    """The number without its grouping. A date or a version is none."""
    if number.isalpha():
        return str(_SPELLED.index(number.casefold()) + 2) if number.casefold() in _SPELLED else None
    *groups, last = re.split(r"\D", number)
    marks = re.findall(r"\D", number)
    if not groups:
        return last
    if len(marks) > 1 and marks[-1] == marks[-2]:
        return "".join(groups) + last if len(last) == 3 else None
    is_grouping = len(marks) == 1 and len(last) == 3 and len(groups[0]) <= 3 and groups[0] != "0"
    if is_grouping and marks == ["."]:
        # "€250.000" is a quarter of a million, but "$1.125 billion" and a dividend of "$1.125" have decimals.
        is_grouping = scale == 1 and (last == "000" or currency not in ("USD", "GBP", "CAD", "AUD", ""))
    return "".join(groups) + ("" if is_grouping or marks[-1] not in ".," else ".") + last


def _range(text: str, low: Money, high: Money) -> Money | None:
    """As in "$300 to $400 million" and "5-6 billion euros", but not "from $3 million to $4 million"."""
    link = _RANGE.fullmatch(text, low.end, high.start)
    if not link or low.high or not (currency := low.currency or high.currency) or high.currency not in ("", currency):
        return None
    shares_scale = low.scale == 1 and high.scale > 1 and low.value * high.scale < high.value
    value = low.value * high.scale if shares_scale else low.value
    lead_in = found[1].lower() if (found := _LEAD_IN.search(text, max(low.start - 9, 0), low.start)) else ""
    match link[0].strip().lower():
        case "and":
            is_range = lead_in == "between"
        case "to":
            is_range = shares_scale or (bool(high.currency) and lead_in not in ("from", "by"))
        case _:
            is_range = shares_scale or bool(high.currency) or len(link[0]) == 1
    if not is_range or not value < high.value <= value * 20 or not (low.currency or high.written[0].isdigit()):
        return None
    written = text[low.start : high.end]
    return replace(high, start=low.start, written=written, currency=currency, value=value, high=high.value)


@dataclass(frozen=True)
class _Notation:
    currencies: dict[str, str]
    """Each sign, name and country's adjective, in lower case, with its code."""
    before: re.Pattern[str]
    scale: re.Pattern[str]
    after: re.Pattern[str]


@cache
def _notation() -> _Notation:
    from babel.numbers import get_currency_name, get_currency_symbol

    signs, names, countries = dict(labels("money.signs")), dict(labels("money.names")), {"u.s.": "USD"}
    for code in map(str.upper, labels("money.dollars_per_unit")):
        signs |= {code.lower(): code, get_currency_symbol(code, "en").lower(): code}
        for count in (1, 2):
            country, _, name = get_currency_name(code, count, "en").lower().rpartition(" ")
            names.setdefault(name, code)
            countries |= {country: code} if country else {}

    def either(words: Iterable[str]) -> str:
        return "|".join(re.escape(word).replace(r"\ ", r"[\s-]") for word in sorted(words, key=len, reverse=True))

    glued = r"(?P<scale>(?-i:[MBKT](?=[A-Z]{3})|(?:[Mmk]|[Mm]d)(?=[€$£]|kr|EUR|SEK|NOK|DKK|USD|CHF)))??"
    trailing = either({*signs, *names} - {"r", "n", "rm", "rp", "dh"})
    before = rf"(?<![a-z]){glued}(?P<sign>{either(signs)})\s?$"
    scale = rf"[\s-]?({either(labels('money.scales'))})(?![^\W_]|&|(?<=\s\w)-)"
    # Pounds of something are a weight.
    after = (
        rf"(?:[.,]-)?[\s-]?(?:(?P<country>{either(countries)})\s)?{glued}(?P<sign>{trailing})"
        r"(?![a-z\d]|(?<=pounds)\sof\b)"
    )
    currencies = {_key(name): code for name, code in (countries | names | signs).items()}
    return _Notation(currencies, *(re.compile(pattern, re.IGNORECASE) for pattern in (before, scale, after)))
