"""An HTML listing, paged back as far as the window needs, in Chrome where plain HTTP is not trusted."""

from collections.abc import Sequence, Set

from dof_core.collect.agreement import may_change_in_browser, share_found
from dof_core.collect.evidence import RouteRead
from dof_core.collect.reach import has_passed, reach_of, with_url_date
from dof_core.collect.statuses import REFUSALS
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.urls import canonical_url, route_of
from dof_core.reading.listings.listing import Listing, read_listing
from dof_pipeline.collect.engine.trust import set_trust, trust_of
from dof_pipeline.collect.newsrooms.crawl import SiteCrawl
from dof_pipeline.collect.newsrooms.history import join_earlier_reads, newest_shown
from dof_pipeline.collect.newsrooms.undated import take_items
from dof_resources.browser.chrome import LoadMore
from dof_resources.ledger.collection.sites import Trust

FED_SHARE = 0.9
"""A feed that has this much of a listing's first page spares the paging."""
FIRST_PRESSES = 3


async def read_newsroom_listing(crawl: SiteCrawl, url: str, feeds: Sequence[RouteRead], fed: Set[str]) -> RouteRead:
    """`feeds` are the newsroom's own live ones; `fed` holds the addresses that any live feed of the company gave."""
    run, read = crawl.run, RouteRead("listing", url)
    reply = await crawl.get(url)
    is_fed = any(feed.reaches(crawl.since) for feed in feeds)
    listing, needs_chrome = await _first_page(crawl, url, is_fed, fed)
    if isinstance(reply, Failed) or isinstance(listing, Failed):
        read.failure = listing if isinstance(listing, Failed) else None
        return read
    read.final_url, read.page_title = reply.url, listing.title
    is_done = await _take_page(crawl, listing, read)
    is_done |= any(feed.reaches(run.job.first) and feed.covers(read, FED_SHARE) for feed in feeds)
    last = None if is_done else await _turn_pages(crawl, listing, read, in_chrome=needs_chrome)
    read.back_to = read.back_to or reach_of(read.days, is_whole=bool(last and not last.has_button))
    may_scroll = read.days and not read.reaches(crawl.since) and may_change_in_browser(reply.body)
    if last is listing and (listing.has_button or may_scroll):
        read.back_to = None
        last = await _load_more(crawl, listing, read)
        read.back_to = read.back_to or reach_of(read.days, is_whole=bool(last and not last.has_button))
    if listing.items and not listing.lists:
        read.shortfall = f"{url} shows only featured or popular items"
    elif not read.hits and listing.problem and is_fed:
        read.shortfall = listing.problem.reason
    elif not read.hits and await newest_shown(crawl, url):
        read.shortfall = f"{url} no longer lists any release"
    elif not read.hits and url in crawl.subject.newsrooms:
        read.shortfall = f"no news was found at {url}; check the newsroom's address in the account list"
    await join_earlier_reads(crawl, read)
    return read


async def _take_page(crawl: SiteCrawl, listing: Listing, read: RouteRead) -> bool:
    """Add the page's new items to the read, and say whether the listing has gone past the days collected."""
    hits = await crawl.identify([with_url_date(hit) for hit in listing.items])
    seen = {hit.key for hit in (*read.hits, *read.passed_over)}
    new = {at for at, hit in enumerate(hits) if hit.key not in seen}
    lists = [await take_items(crawl, [hits[at] for at in places if at in new], read) for places in listing.lists]
    await take_items(crawl, [hits[at] for at in sorted(new.difference(*listing.lists))], read, is_box=True)
    read.days += (days := [day for some in lists for day in some])
    if all(has_passed(some, crawl.run.job.first) for some in (days, *(some for some in lists if len(some) > 1))):
        read.back_to = reach_of(days, is_whole=False)
    return read.back_to is not None


async def _turn_pages(crawl: SiteCrawl, listing: Listing, read: RouteRead, *, in_chrome: bool) -> Listing | None:
    """Follow the links to older pages. Gives the last page, if they end before the days collected do."""
    run, visited, ahead = crawl.run, {canonical_url(read.url)}, list[str]()
    dated = -1
    while True:
        ahead = [to for to in dict.fromkeys([*listing.next_pages, *ahead]) if canonical_url(to) not in visited]
        if not ahead or len(read.days) == dated or (read.hits and not read.days):
            return listing
        if read.pages >= run.settings.listing_pages:
            read.shortfall = f"{read.url} has more than {read.pages} pages; raise collect.listing_pages"
            return None
        visited.add(canonical_url(to := ahead[0]))
        is_scripted = in_chrome or route_of(to)
        reply = await (run.browser.render(run.web, to) if is_scripted else run.web.get(to, conditional=True))
        following = reply if isinstance(reply, Failed) else _unless_walled(await crawl.listing_in(reply))
        if isinstance(following, Failed):
            read.failure = following
            return None
        listing, dated, read.pages = following, len(read.days), read.pages + 1
        if await _take_page(crawl, listing, read):
            return None


async def _load_more(crawl: SiteCrawl, listing: Listing, read: RouteRead) -> Listing | None:
    """Press the button, or scroll down, in Chrome. Gives what the page shows when no more will come."""
    run, shown = crawl.run, list[Listing]()

    def wants_more(reply: Response) -> bool:
        shown.append(now := read_listing(reply.body, reply.url, reply.content_type))
        days = crawl.days_of([with_url_date(now.items[at]) for places in now.lists for at in places])
        return not has_passed(days, run.job.first)

    # How far an undated list has got is known only from its pages, so it is pressed in rounds.
    limit = run.settings.listing_pages
    presses = limit if any(hit.stamp for hit in listing.items) else min(FIRST_PRESSES, limit)
    while True:
        shown.clear()
        result = await run.browser.render(run.web, read.url, LoadMore(presses, wants_more))
        read.pages = max(read.pages, len(shown))
        for page in list(shown):
            if await _take_page(crawl, page, read):
                return None
        if isinstance(result, Failed):
            if listing.has_button:
                read.failure = Failed(result.kind, f"{read.url} keeps older items behind a button, but {result.reason}")
            return listing
        if len(shown) <= presses or not read.days:
            return shown[-1]
        if presses == limit:
            read.shortfall = f"{read.url} has more than {limit} pages; raise collect.listing_pages"
            return None
        presses = min(4 * presses, limit)


async def _first_page(crawl: SiteCrawl, url: str, is_fed: bool, fed: Set[str]) -> tuple[Listing | Failed, bool]:
    """The listing, and whether it took Chrome to see it."""
    run, site = crawl.run, canonical_url(url)
    reply = await crawl.get(url)
    if isinstance(reply, Failed):
        return reply, False
    plain = await crawl.listing_in(reply)
    links, limits = [canonical_url(hit.url) for hit in plain.items], run.settings.browser
    if (is_fed and not links) or (plain.lists and not fed.isdisjoint(links)):
        return _unless_walled(plain), False
    trust = await trust_of(run, site)
    is_whole = bool(plain.lists) and not plain.problem and not route_of(url)
    has_shrunk = trust and len(links) < trust.links * limits.listing_shrink
    is_static = not may_change_in_browser(reply.body)
    is_trusted = trust and trust.plain and not has_shrunk and (is_whole or not (trust.links or plain.problem))
    if is_trusted or (is_static and is_whole):
        await set_trust(run, Trust(site, plain=bool(is_trusted), links=len(links)))
        return plain, False

    rendered = await run.browser.render(run.web, url if route_of(url) else reply.url)
    if isinstance(rendered, Failed):
        if is_whole:
            await set_trust(run, Trust(site, plain=False, links=len(links)))
        if has_shrunk and is_whole:
            crawl.warnings.append(f"{url} shows far fewer links than it did, and {rendered.reason}.")
        if isinstance(walled := _unless_walled(plain), Failed) or is_whole or is_static:
            return walled, False
        if links and not route_of(url):
            return plain, False
        return Failed("refused", f"{url} shows no links without Chrome, but {rendered.reason}"), False
    scripted = await crawl.listing_in(rendered)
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
