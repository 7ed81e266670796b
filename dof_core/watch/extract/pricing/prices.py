"""The sums on a pricing page that are prices, with their periods."""

import re

from dof_core.language.money import find_money
from dof_core.language.wordlists import has, pattern, patterns
from dof_core.watch.content import PlanPrice

_BILLING = re.compile(
    r"(?:billed|paid|pay|charged|invoiced) (?:per |every |each )?(\w+)|(\w+) (?:billing|commitment|contract)",
    re.IGNORECASE,
)


def prices_in(text: str, following: str = "") -> list[PlanPrice]:
    """The sums in a line that may be a plan's price. The period is often in the `following` lines."""
    prices = []
    sums = find_money(text)
    for place, found in enumerate(sums):
        before = text[sums[place - 1].end if place else 0 : found.start]
        after = text[found.end : sums[place + 1].start] if place + 1 < len(sums) else text[found.end :]
        if has("plans.not_price", before) or before.strip() == "+" or found.scale > 1000:
            continue
        if pattern("plans.not_price_after").match(after.strip()) or has("plans.surcharge", after[:24]):
            continue
        context = f"{after} {following}"
        if later := find_money(context):
            context = context[: later[0].start]
        billed = _BILLING.search(context)
        billing = _period(billed[1] or billed[2]) if billed else ""
        period = _period(_BILLING.sub("", context)) or _period(before) or billing
        prices.append(PlanPrice(found.value, found.currency, period, billing))
    return prices


def _period(text: str) -> str:
    """The one that comes first."""
    text = re.sub(r"\d+[ -]days?\b", "", text)
    found = (
        (match.start(), name) for name, words in patterns("plans.periods").items() if (match := words.search(text))
    )
    return min(found, default=(0, ""))[1]
