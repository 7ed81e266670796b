"""Plans and their prices."""

from collections.abc import Iterator

from dof_core.watch.content import Plan
from dof_core.watch.difference import Difference
from dof_core.watch.rules.finding import Context, Finding


def prices(change: Difference, context: Context) -> Iterator[Finding]:
    for old, new in change.plans.altered[: context.settings.limits.news_events]:
        if old.price and new.price:
            percent = 100 * (new.price.amount / old.price.amount - 1) if old.price.amount else None
            by = f" ({percent:+.0f}%)" if percent is not None else ""
            yield Finding(
                subtype="PRICE_INCREASE" if new.price.amount > old.price.amount else "PRICE_DECREASE",
                entity=new.name,
                title=f"{new.name} is listed at {new.price}, from {old.price}{by}",
                summary="The listed price changed. Existing customers' prices cannot be seen from the page.",
                before=_offer(old),
                after=_offer(new),
                magnitude=1 if percent is None else abs(percent) / context.settings.importance.large_price_change,
            )


def tiers(change: Difference, context: Context) -> Iterator[Finding]:
    limit = context.settings.limits.news_events
    for plan in change.plans.added[:limit]:
        yield Finding(
            subtype="NEW_PRICING_TIER",
            entity=plan.name,
            title=f"Plan newly listed: {_offer(plan)}",
            summary="The plan was not on the pricing page at the previous look.",
            after=_offer(plan),
            tags=("enterprise",) if plan.contact_sales else (),
            magnitude=context.settings.importance.launch,
        )
    for plan in change.plans.removed[:limit]:
        yield Finding(
            subtype="PRICING_TIER_REMOVED",
            entity=plan.name,
            title=f"Plan no longer listed: {plan.name}",
            summary="The plan is no longer visible on the pricing page. It may have been renamed, or still be sold.",
            before=_offer(plan),
        )


def _offer(plan: Plan) -> str:
    price = plan.price or ("contact sales" if plan.contact_sales else "")
    return f"{plan.name}, {price}" if price else plan.name
