"""The home page."""

from collections.abc import Iterator

from dof_core.watch.difference import Difference
from dof_core.watch.rules.finding import Context, Finding, text_finding
from dof_core.watch.significance import text_significance


def homepage(change: Difference, context: Context) -> Iterator[Finding]:
    if change.surface != "homepage":
        return
    bands = context.settings.significance
    if context.significance >= bands.major:
        yield text_finding("HOMEPAGE_REDESIGN", "The home page appears redesigned", change, context)
    elif text_significance(change) >= bands.meaningful and change.text.words:
        yield text_finding("WEBSITE_CHANGE", "Change detected on the home page", change, context)
    if change.is_retitled:
        yield Finding(
            subtype="MESSAGING_CHANGE",
            title=f"The home page's title changed to “{change.new.title}”",
            summary="The title is how the company describes itself to search engines.",
            before=change.old.title,
            after=change.new.title,
            from_text=True,
        )
