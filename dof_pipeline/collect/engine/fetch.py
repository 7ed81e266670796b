"""One article: over plain HTTP, in Chrome where that is not trusted, or else from its feed's own copy."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from sqlalchemy import Connection

from dof_core.collect.agreement import may_change_in_browser, text_found
from dof_core.collect.items import ListedItem
from dof_core.collect.links import PageStatus, StoredPage, day_of
from dof_core.collect.statuses import REFUSALS
from dof_core.collect.tasks import Done, Task
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.text import sentence
from dof_core.model.urls import canonical_url, host_of, is_home_page, route_of
from dof_core.reading.article.markdown import escape_line
from dof_core.reading.listings.sections import read_sections
from dof_core.reading.page import Page, read_fragment, read_page
from dof_core.reading.pdf import is_pdf
from dof_core.reading.problems import Problem
from dof_pipeline.collect.engine.context import READER, Run, needs_fetch
from dof_pipeline.collect.engine.exports import recorded_page
from dof_pipeline.collect.engine.trust import set_trust, trust_of
from dof_resources.ledger.collection.pages import read_pages, read_texts, save_pages
from dof_resources.ledger.collection.responses import Kept, read_response, save_responses
from dof_resources.ledger.collection.sites import Trust

BRIEF_CHARACTERS = 100
_MAY_NEED_SCRIPTS = {"script_shell", "empty"}


@dataclass(frozen=True, slots=True)
class PageRead:
    status: PageStatus
    reason: str = ""
    page: Page = field(default_factory=Page)
    response: Response | None = None


async def handle_fetch(run: Run, task: Task) -> Done:
    page = await fetch_page(run, task)
    return Done(again=page.status == "pending" and not page.reader)  # No reply came.


async def fetch_page(run: Run, task: Task) -> StoredPage:
    """The stored page, fetched first if it has to be. However many ask, it is tried once in a run."""
    return await run.pages.get(task.key, lambda: _obtain(run, task))


async def record_failure(run: Run, task: Task, failure: Failed) -> None:
    await _store(run, task.key, PageRead("pending", failure.reason))


async def _obtain(run: Run, task: Task) -> StoredPage:
    url = task.key
    known = (await run.ledger.read_batched(read_pages, url)).get(url)
    if known and not needs_fetch(run.job, known):
        return known
    if known and known.status == "fetched":
        return await _read_again(run, known)
    if recorded := recorded_page(run.job, url):
        page, markdown = recorded
        if markdown is not None:
            await run.ledger.write_batched(save_pages, (replace(page, archive=run.job.archive_id), markdown))
            return page
    item = _item_of(task)
    if item and item.shares_page and task.payload["html"]:
        return await _store(run, url, await _from_list(run, task, item))
    attempt = await _read(run, await run.web.get(task.payload["link"]), task.payload["link"])
    if attempt.status == "fetched" and route_of(task.payload["link"]) and not (item and item.heads(attempt.page)):
        attempt = replace(attempt, status="pending", reason="the site's scripts choose the page")
    if recorded and attempt.page.markdown:
        attempt = replace(attempt, status="fetched", reason="")
    if attempt.status != "fetched":
        attempt = await _with_feed(run, task, attempt)
    elif not task.payload["in_feed"] or await trust_of(run, host_of(url)):
        attempt = await _on_trial(run, task, attempt)
    if attempt.response and attempt.status in {"pending", "blocked"}:
        attempt = await _with_chrome(run, task, attempt)
    return await _store(run, url, await _own_part(run, task, item, attempt) if item else attempt)


def _item_of(task: Task) -> ListedItem | None:
    if not (item := task.payload.get("item")):
        return None
    day = date.fromisoformat(item["day"]) if item["day"] else None
    return ListedItem(item["headline"], day, task.payload["snippet"], item["shares_page"])


async def _own_part(run: Run, task: Task, item: ListedItem, attempt: PageRead) -> PageRead:
    """Where the page is not the item's own: the item's section of it, or else the list's own words."""
    page, response = attempt.page, attempt.response
    may_be_part = item.shares_page or "#" in task.payload["link"]
    if not (response and page.markdown) or (item.heads(page) and not may_be_part):
        return attempt
    if section := item.section_in(await run.read(read_sections, response)):
        stamps = (section.stamp,) if section.stamp else ()
        return PageRead("fetched", page=Page(item.headline, await run.compute(read_fragment, section.html), stamps))
    if item.heads(page) or (attempt.status != "fetched" and not item.shares_page):
        return attempt
    fit = item.fit_of(page, is_redirected=canonical_url(response.url) != canonical_url(task.payload["link"]))
    if fit == "unrelated" and not task.payload["html"]:
        return PageRead("failed", "the address leads to a page that does not hold the release")
    return attempt if fit == "own" else await _from_list(run, task, item)


async def _from_list(run: Run, task: Task, item: ListedItem) -> PageRead:
    copy = await run.compute(read_fragment, task.payload["html"]) if task.payload["html"] else ""
    return PageRead("fetched", page=Page(item.headline, copy or escape_line(item.summary or item.headline)))


async def _read_again(run: Run, known: StoredPage) -> StoredPage:
    """Today's reader on the stored bytes. Where they are gone, or now give nothing, the old text stands."""
    if response := await run.ledger.read(read_response, "article", known.url):
        attempt = await _read(run, response, known.url)
        if attempt.page.markdown and not attempt.page.problem:
            return await _store(run, known.url, replace(attempt, status="fetched", reason=""))
    texts = await run.ledger.read(read_texts, [known.text_hash])
    await run.ledger.write_batched(save_pages, (replace(known, reader=""), texts[known.text_hash]))
    return known


async def _read(run: Run, reply: Response | Failed, link: str) -> PageRead:
    if isinstance(reply, Failed):
        status: PageStatus = "pending" if reply.is_transient else "blocked" if reply.kind == "blocked" else "failed"
        return PageRead(status, reply.reason)
    if is_home_page(reply.url) and not is_home_page(link) and not route_of(link):
        return PageRead("failed", "the address redirects to a home page")
    page = await run.read(partial(read_page, seen_on=run.job.settings.day_at(reply.fetched_at)), reply)
    problem = page.problem
    # Chrome would only confirm that a page without scripts is short.
    is_brief = len(page.markdown) >= BRIEF_CHARACTERS and not may_change_in_browser(reply.body)
    if not problem and len(page.markdown) < run.settings.min_characters and not (is_brief or is_pdf(reply.body)):
        problem = Problem("empty", f"the page has only {len(page.markdown)} characters of text")
    if not problem:
        return PageRead("fetched", "", page, reply)
    may_render = problem.kind in _MAY_NEED_SCRIPTS and not is_pdf(reply.body)
    status = "blocked" if problem.kind in REFUSALS else "pending" if may_render else "failed"
    return PageRead(status, problem.reason, page if may_render else Page(), reply)


async def _with_feed(run: Run, task: Task, attempt: PageRead) -> PageRead:
    """A feed confirms that a page is short, or stands in for one that cannot be had."""
    page, is_short = attempt.page, attempt.page.markdown and not attempt.page.problem
    copy = await run.compute(read_fragment, task.payload["html"]) if task.payload["html"] else ""
    said = copy or task.payload["snippet"]
    if is_short and said and text_found(f"{page.title}\n{page.markdown}", said) >= run.settings.browser.text_agreement:
        return replace(attempt, status="fetched", reason="")
    if copy and (is_short or len(copy) >= run.settings.min_characters):
        return PageRead("fetched", page=replace(page, markdown=max(copy, page.markdown, key=len), problem=None))
    return attempt


async def _on_trial(run: Run, task: Task, attempt: PageRead) -> PageRead:
    """Compare a page that looks whole with Chrome's, unless its host has earned trust."""
    host, response = host_of(task.key), attempt.response
    if run.job.replay or run.browser.problem or not response:
        return attempt
    trust = await trust_of(run, host)
    if (trust and trust.plain) or not may_change_in_browser(response.body):
        return attempt
    async with run.trials[host]:
        if not (trust := run.trust[host]):
            return await _with_chrome(run, task, attempt)
    return attempt if trust.plain else await _with_chrome(run, task, attempt)


async def _with_chrome(run: Run, task: Task, plain: PageRead) -> PageRead:
    host = host_of(task.key)
    reply = await run.browser.render(run.web, task.payload["link"])
    if isinstance(reply, Failed):
        if plain.status == "blocked":
            await set_trust(run, Trust(host, plain=False))
        elif plain.status == "fetched":
            # For this run alone, so that a host on which Chrome fails does not cost a try for each article.
            run.trust[host] = Trust(host, plain=True)
        needs = f"{plain.reason.rstrip('.')}; it needs Chrome, but {reply.reason}"
        return replace(plain, reason=needs) if plain.status == "pending" else plain
    rendered = await _read(run, reply, task.payload["link"])
    if rendered.page.problem or not rendered.page.markdown:
        if plain.status == "fetched":
            await set_trust(run, Trust(host, plain=True))
            return plain
        return replace(rendered, status="blocked" if rendered.status == "blocked" else "failed")
    found = text_found(plain.page.markdown, rendered.page.markdown)
    agrees = found >= run.settings.browser.text_agreement and not plain.page.problem
    await set_trust(run, Trust(host, plain=agrees))
    return replace(plain if agrees else rendered, status="fetched", reason="")


async def _store(run: Run, url: str, attempt: PageRead) -> StoredPage:
    page, response, is_fetched = attempt.page, attempt.response, attempt.status == "fetched"
    seen_on = run.job.settings.day_at(response.fetched_at) if response else run.job.today
    redirected = response.url if response and canonical_url(response.url) != url else ""
    stored = StoredPage(
        url=url,
        status=attempt.status,
        seen_on=seen_on,
        reason=sentence(attempt.reason),
        title="" if page.problem else page.title,
        text_hash=digest(page.markdown) if is_fetched else "",
        stated_url=canonical_url(page.stated_url or redirected) if is_fetched else "",
        stamps=page.stamps,
        day=day_of(page.stamps, seen_on, run.timezone),
        reader=READER if response else "",
        archive=run.job.archive_id,
    )
    kept: Kept | None = ("article", url, response, await run.web.pack(response)) if response else None
    await run.ledger.write_batched(_save, (stored, page.markdown, kept))
    return stored


def _save(connection: Connection, read: Sequence[tuple[StoredPage, str, Kept | None]]) -> None:
    save_responses(connection, [kept for _, _, kept in read if kept])
    save_pages(connection, [(page, markdown) for page, markdown, _ in read])
