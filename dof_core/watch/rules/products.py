"""Products."""

from collections.abc import Iterator

from dof_core.watch.difference import Difference
from dof_core.watch.rules.finding import Context, Finding


def products(change: Difference, context: Context) -> Iterator[Finding]:
    limit = context.settings.limits.news_events
    for product in change.products.added[:limit]:
        yield Finding(
            subtype="NEW_PRODUCT",
            entity=product.name,
            title=f"Product newly listed: {product.name}",
            summary="The product was not on the page at the previous look.",
            after=f"{product.name}\n{product.description}",
            magnitude=context.settings.importance.launch,
        )
    for product in change.products.removed[:limit]:
        yield Finding(
            subtype="PRODUCT_REMOVED",
            entity=product.name,
            title=f"Product no longer listed: {product.name}",
            summary="The product is no longer visible on the page. It may have been renamed, or still be sold.",
            before=f"{product.name}\n{product.description}",
        )
