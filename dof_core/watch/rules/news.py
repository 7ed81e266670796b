"""Items added to a newsroom, blog, investor page or changelog."""

from collections.abc import Iterator

from dof_core.language.wordlists import label_of
from dof_core.watch.difference import Difference
from dof_core.watch.rules.finding import Context, Finding

_BY_SURFACE = {"blog": "BLOG_POST", "investors": "INVESTOR_UPDATE", "changelog": "CHANGELOG_ENTRY"}


def items(change: Difference, context: Context) -> Iterator[Finding]:
    for item in change.items.added[: context.settings.limits.news_events]:
        yield Finding(
            subtype=label_of("events.item_types", item.name) or _BY_SURFACE.get(change.surface, "NEWS_RELEASE"),
            entity=item.name,
            title=f"Newly listed: {item.name}",
            summary=f"The item is dated {item.published}." if item.published else "The item shows no date.",
            after=item.name,
            entities=(item.key,),
        )
