"""An HTML listing, paged back as far as the window needs, in Chrome where plain HTTP is not trusted."""

from collections.abc import Sequence, Set
from datetime import date

from dof_core.collect.agreement import may_change_in_browser, share_found
from dof_core.collect.reach import reaches, with_url_date
from dof_core.collect.statuses import REFUSALS
from dof_core.model.hits import Failed, Hit
from dof_core.model.urls import canonical_url
from dof_core.reading.listings.listing import Listing
from dof_pipeline.collect.engine.trust import set_trust, trust_of
from dof_pipeline.collect.newsrooms.visit import Haul, Visit
from dof_resources.ledger.collection.sites import Trust

UNDATED_AT_ONCE = 4
FULL_PAGE = 6
"""A lone page of this many posts probably keeps older ones behind a button."""


async def read_room_listing(visit: Visit, url: str, feeds: Sequence[Haul], fed: dict[str, Hit]) -> Haul:
    """`feeds` are the room's own; `fed` holds the links that any of the company's feeds gave."""
    run, haul = visit.run, Haul()
    is_fed = any(feed.reached or (feed.ended and feed.hits) for feed in feeds)
    listing, needs_chrome = await _first_page(visit, url, is_fed, fed.keys())
    if isinstance(listing, Failed):
        return Haul(reached=True) if is_fed and not listing.is_transient else Haul(failure=listing)
    shown = [canonical_url(hit.url) for hit in listing.items]
    # A site-wide feed may carry other posts than this listing does.
    is_covered = any(feed.reached for feed in feeds) and share_found(fed.keys(), shown) >= 0.5
    seen, visited, ahead = set[str](), {canonical_url(url)}, list[str]()
    for _ in range(run.settings.listing_pages):
        new = [with_url_date(hit) for hit in listing.items if canonical_url(hit.url) not in seen]
        seen.update(canonical_url(hit.url) for hit in new)
        days = await _walk(visit, new, fed, haul)
        haul.reached = is_covered or reaches(days, run.job.first)
        ahead = [to for to in dict.fromkeys([*listing.next_pages, *ahead]) if canonical_url(to) not in visited]
        haul.ended = not ahead or not days
        is_only_page = len(visited) == 1 and haul.ended and len(days) >= FULL_PAGE
        if is_only_page and not haul.reached and run.job.week and min(days) >= run.job.week.monday:
            haul.ended, haul.shortfall = False, f"{url} links to nothing older than {min(days)}"
        if haul.reached or haul.ended or haul.shortfall:
            return haul
        visited.add(canonical_url(ahead[0]))
        reply = await (
            run.browser.render(run.web, ahead[0]) if needs_chrome else run.web.get(ahead[0], conditional=True)
        )
        following = reply if isinstance(reply, Failed) else _unless_walled(await visit.listing_in(reply))
        if isinstance(following, Failed):
            haul.failure = following
            return haul
        listing = following
    haul.shortfall = f"{url} has more than {run.settings.listing_pages} pages; raise collect.listing_pages"
    return haul


async def _walk(visit: Visit, hits: list[Hit], fed: dict[str, Hit], haul: Haul) -> list[date]:
    """Take a page's links, and give their days. Undated ones are fetched in order, until they are too old."""
    run = visit.run
    days = {hit.url: run.day_of(hit) or run.day_of(fed.get(canonical_url(hit.url), hit)) for hit in hits}
    undated = [hit for hit in hits if not days[hit.url] and canonical_url(hit.url) not in fed]
    learnt: list[date] = []
    while undated and not (len(learnt) >= UNDATED_AT_ONCE and max(learnt[-UNDATED_AT_ONCE:]) < run.job.first):
        some, undated = undated[:UNDATED_AT_ONCE], undated[UNDATED_AT_ONCE:]
        for hit, page in zip(some, await visit.pages_of(some), strict=True):
            if page is None:
                del days[hit.url]
            elif page.day:
                days[hit.url] = page.day
                learnt.append(page.day)
        if learnt != sorted(learnt, reverse=True):
            learnt = learnt[-1:]
    left = {hit.url for hit in undated}
    haul.passed_over += undated
    haul.hits += [hit for hit in hits if hit.url in days and hit.url not in left]
    return [day for day in days.values() if day]


async def _first_page(visit: Visit, url: str, is_fed: bool, fed: Set[str]) -> tuple[Listing | Failed, bool]:
    """The listing, and whether it took Chrome to see it."""
    run, site = visit.run, canonical_url(url)
    reply = await visit.get(url)
    if isinstance(reply, Failed):
        return reply, False
    plain = await visit.listing_in(reply)
    links, limits = [canonical_url(hit.url) for hit in plain.items], run.settings.browser
    if (is_fed and not links) or not fed.isdisjoint(links):
        return _unless_walled(plain), False
    trust = await trust_of(run, site)
    is_whole = bool(links) and not plain.problem
    has_shrunk = trust and len(links) < trust.links * limits.listing_shrink
    is_static = not may_change_in_browser(reply.body)
    is_trusted = trust and trust.plain and not has_shrunk and (is_whole or not (trust.links or plain.problem))
    if is_trusted or (is_static and is_whole):
        await set_trust(run, Trust(site, plain=bool(is_trusted), links=len(links)))
        return plain, False

    rendered = await run.browser.render(run.web, reply.url)
    if isinstance(rendered, Failed):
        if is_whole:
            await set_trust(run, Trust(site, plain=False, links=len(links)))
        if has_shrunk and is_whole:
            visit.warnings.append(f"{url} shows far fewer links than it did, and {rendered.reason}.")
        if isinstance(walled := _unless_walled(plain), Failed) or is_whole or is_static:
            return walled, False
        return Failed("refused", f"{url} shows no links without Chrome, but {rendered.reason}"), False
    scripted = await visit.listing_in(rendered)
    if isinstance(walled := _unless_walled(scripted), Failed):
        return (plain if is_whole else walled), False
    found = share_found(links, (canonical_url(hit.url) for hit in scripted.items))
    agrees = found >= limits.link_agreement and not plain.problem
    await set_trust(run, Trust(site, plain=agrees, links=len(links)))
    return (plain, False) if agrees else (scripted, True)


def _unless_walled(listing: Listing) -> Listing | Failed:
    if not (problem := listing.problem) or problem.kind in {"script_shell", "empty"}:
        return listing
    if problem.kind in REFUSALS:
        return Failed("blocked", problem.reason)
    return Failed("missing" if problem.kind == "soft_404" else "unreadable", problem.reason)
