"""Sums of money, as pricing pages write them."""

import re
from functools import cache

from dof_core.language.wordlists import has, labels, pattern, patterns
from dof_core.watch.content import Price

_NUMBER = r"\d{1,3}(?:[,.'’ ]\d{3}){1,3}(?:[.,]\d{1,2})?(?!\d)|\d{1,9}(?:[.,]\d{1,4})?"
_BILLING = re.compile(
    r"(?:billed|paid|pay|charged|invoiced) (?:per |every |each )?(\w+)|(\w+) (?:billing|commitment|contract)",
    re.IGNORECASE,
)


@cache
def money() -> re.Pattern[str]:
    signs = "|".join(map(re.escape, sorted(labels("plans.currencies"), key=len, reverse=True)))
    return re.compile(
        rf"(?<![^\W\d])(?P<sign>{signs}) ?(?P<sum>{_NUMBER})(?P<scale>[km]\b)?(?: ?(?P<code>(?-i:[A-Z]{{3}}))\b)?"
        rf"|(?<![\w.,])(?P<sum_first>{_NUMBER})(?:[.,]-)? ?(?P<sign_last>{signs})(?![^\W\d]| ?\d)",
        re.IGNORECASE,
    )


def currency_of(found: re.Match[str]) -> str:
    known = labels("plans.currencies")
    return known.get((found["code"] or "").lower()) or known.get((found["sign"] or found["sign_last"]).lower(), "")


def prices_in(text: str, following: str = "") -> list[Price]:
    """The sums in a line that may be a plan's price. The period is often in the `following` lines."""
    prices = []
    sums = list(money().finditer(text))
    for place, found in enumerate(sums):
        before = text[sums[place - 1].end() if place else 0 : found.start()]
        after = text[found.end() : sums[place + 1].start()] if place + 1 < len(sums) else text[found.end() :]
        if has("plans.not_price", before) or before.strip() == "+" or (found["scale"] or "").lower() == "m":
            continue
        if pattern("plans.not_price_after").match(after.strip()) or has("plans.surcharge", after[:24]):
            continue
        context = money().split(f"{after} {following}", maxsplit=1)[0]
        billed = _BILLING.search(context)
        billing = _period(billed[1] or billed[2]) if billed else ""
        period = _period(_BILLING.sub("", context)) or _period(before) or billing
        amount = _amount(found["sum"] or found["sum_first"]) * (1000 if found["scale"] else 1)
        prices.append(Price(amount, currency_of(found), period, billing))
    return prices


def _period(text: str) -> str:
    """The one that comes first."""
    text = re.sub(r"\d+[ -]days?\b", "", text)
    found = (
        (match.start(), name) for name, words in patterns("plans.periods").items() if (match := words.search(text))
    )
    return min(found, default=(0, ""))[1]


def _amount(text: str) -> float:
    """The last separator marks decimals, unless three digits follow it."""
    *whole, last = re.split(r"\D", text)
    if whole and (len(last) != 3 or whole == ["0"]):
        return float(f"{''.join(whole)}.{last}")
    return float("".join([*whole, last]))
