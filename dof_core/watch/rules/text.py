"""Pages whose text changed while their people, plans, products, sites, jobs and items did not."""

from collections.abc import Iterator

from dof_core.model.surfaces import Surface
from dof_core.watch.content import Person
from dof_core.watch.difference import Difference
from dof_core.watch.extract.names import is_title
from dof_core.watch.rules.finding import Context, Finding, text_finding

_BY_SURFACE: dict[Surface, tuple[str, str]] = {
    "pricing": ("PRICING_CHANGE", "on the pricing page"),
    "products": ("PRODUCT_UPDATE", "on the products page"),
    "docs": ("DOC_CHANGE", "in the documentation"),
    "api": ("API_CHANGE", "in the API reference"),
    "changelog": ("CHANGELOG_ENTRY", "in the changelog"),
    "legal_terms": ("TERMS_CHANGE", "in the terms"),
    "legal_privacy": ("PRIVACY_POLICY_CHANGE", "in the privacy policy"),
    "security": ("SECURITY_UPDATE", "on the security page"),
    "investors": ("INVESTOR_UPDATE", "on the investor page"),
    "sustainability": ("SUSTAINABILITY_UPDATE", "on the sustainability page"),
    "status": ("OPERATIONS_UPDATE", "on the status page"),
    "careers": ("WEBSITE_CHANGE", "on the careers page"),
    "locations": ("WEBSITE_CHANGE", "on the locations page"),
    "about": ("WEBSITE_CHANGE", "on the about page"),
    "other": ("WEBSITE_CHANGE", "on a watched page"),
}


def text_only(change: Difference, context: Context) -> Iterator[Finding]:
    if change.entity_count or not change.text.words:
        return
    if known := _BY_SURFACE.get(change.surface):
        yield text_finding(known[0], f"Change detected {known[1]}", change, context)
    elif change.surface == "leadership" and _is_about_people(change):
        yield text_finding("LEADERSHIP_CHANGE", "Change detected on the leadership page", change, context)


def _is_about_people(change: Difference) -> bool:
    """With no people read, the text is all there is to go by. Otherwise an edited biography is no event."""
    names = {person.key for person in change.new.people}
    return not (names or change.old.people) or all(
        any(is_title(passage.text) and Person(passage.heading).key in names for passage in side)
        for side in (change.text.removed, change.text.added)
    )
