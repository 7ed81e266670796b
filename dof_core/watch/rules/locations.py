"""Sites and countries."""

from collections.abc import Iterator

from dof_core.watch.content import Location
from dof_core.watch.difference import Difference
from dof_core.watch.rules.finding import Context, Finding

_MAGNITUDES = {"headquarters": 1.0, "plant": 0.6, "data centre": 0.6, "store": 0.1}
_OFFICE = 0.3


def sites(change: Difference, context: Context) -> Iterator[Finding]:
    limit = context.settings.limits.news_events
    for site in change.locations.added[:limit]:
        yield Finding(
            subtype="NEW_LOCATION",
            entity=site.name,
            title=f"{site.kind.capitalize()} newly listed: {_place(site)}",
            summary="The site was not on the page at the previous look.",
            after=_place(site),
            tags=(site.kind,),
            magnitude=_MAGNITUDES.get(site.kind, _OFFICE),
        )
    for site in change.locations.removed[:limit]:
        yield Finding(
            subtype="OFFICE_REMOVED",
            entity=site.name,
            title=f"{site.kind.capitalize()} no longer listed: {_place(site)}",
            summary="The site is no longer visible on the page, which does not say that it has closed.",
            before=_place(site),
            tags=(site.kind,),
            magnitude=_MAGNITUDES.get(site.kind, _OFFICE),
        )


def countries(change: Difference, context: Context) -> Iterator[Finding]:
    known = {site.country for site in change.old.locations} - {""}
    added = change.locations.added
    for country in sorted({site.country for site in added} - known - {""}) if known else ():
        names = tuple(site.name for site in added if site.country == country)
        yield Finding(
            subtype="COUNTRY_EXPANSION",
            entity=country,
            title=f"A first site is listed in {country}: {', '.join(names[:3])}",
            summary="No site in this country was on the page at the previous look.",
            before=", ".join(sorted(known)),
            after=", ".join([country, *sorted(known)]),
            entities=names,
            magnitude=context.settings.importance.new_country,
        )


def _place(site: Location) -> str:
    return site.name if site.country in site.name else f"{site.name}, {site.country}"
