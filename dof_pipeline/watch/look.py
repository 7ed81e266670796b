"""One look at one page. An unchanged page is neither parsed nor stored again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import Connection

from dof_core.model.hashing import digest
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.watch.boards import boards_in
from dof_core.watch.content import Content
from dof_core.watch.difference import meaning_key
from dof_core.watch.events import WatchedPage
from dof_core.watch.extract.page import fingerprint
from dof_core.watch.history import Assessment, assess
from dof_core.watch.reader import read_version
from dof_core.watch.surfaces import has_moved_away
from dof_pipeline.collect.engine.context import Run
from dof_pipeline.watch.boards import fetch_board
from dof_pipeline.watch.versions import recent_versions
from dof_resources.ledger.watch.page_events import add_events
from dof_resources.ledger.watch.snapshots import add_snapshot
from dof_resources.ledger.watch.watched import Watch, record_looks, save_watches

_LISTS = {"leadership", "pricing"}
"""Surfaces that always list something: with nothing read, scripts probably fill them in."""


@dataclass(frozen=True, slots=True)
class _Reading:
    reply: Response
    content: Content | Failed
    meaning: str


@dataclass(frozen=True, slots=True)
class _Outcome:
    """All that a look writes, which is committed together."""

    before: Watch
    after: Watch
    failure: str = ""
    version: tuple[Response, Content, Assessment] | None = None


async def look_at(run: Run, watch: Watch, fetched: Response | Failed | None = None) -> bool:
    """Whether the page was observed. `fetched` is its reply, if it has just been asked for."""
    try:
        outcome = await _look(run, watch, fetched)
    except (ValueError, LookupError, RecursionError) as error:
        # What one page holds must not cost the account's other pages their look.
        outcome = _Outcome(watch, watch, f"DOF could not read what it was served: {error!r}"[:300])
    await run.ledger.write_batched(_store, (run.job.today, outcome))
    return not outcome.failure


async def _look(run: Run, watch: Watch, fetched: Response | Failed | None) -> _Outcome:
    is_due = watch.settles_on is not None and run.job.today >= watch.settles_on
    reply = fetched if fetched and not watch.rendered else await _fetch(run, watch, conditional=not is_due)
    if isinstance(reply, Response) and has_moved_away(watch.url, reply.url):
        reply = Failed("missing", f"the address now leads to {reply.url}")
    if isinstance(reply, Failed):
        return _Outcome(watch, replace(watch, missing=reply.kind == "missing"), reply.reason)
    seen = replace(watch, missing=False)
    if reply.status == 304:
        return _Outcome(watch, seen, watch.doubt)
    seen = _remembering(seen, reply)
    if seen.fingerprint == watch.fingerprint and not is_due:
        return _Outcome(watch, seen, watch.doubt)

    reading = await run.compute(_read, watch.page, reply)
    shown = await run.browser.render(run.web, watch.url) if _calls_for_chrome(watch, reading.content) else None
    if isinstance(shown, Response):
        rendered = await run.compute(_read, watch.page, shown)
        if _shows_more(rendered.content, reading.content):
            reading, seen = rendered, _remembering(replace(seen, rendered=True), shown)
    if isinstance(reading.content, Failed):
        return _Outcome(watch, watch, reading.content.reason)
    if reading.meaning == watch.meaning and not is_due:
        return _Outcome(watch, seen, watch.doubt)

    earlier, additions = await run.ledger.read(recent_versions, watch.page) if watch.meaning else ([], [])
    settings = run.job.settings.watch
    result = await run.compute(assess, watch.page, reading.content, run.job.today, earlier, additions, settings)
    seen = replace(seen, meaning=reading.meaning, doubt=result.doubt, settles_on=result.settles_on)
    return _Outcome(watch, seen, result.doubt, (reading.reply, reading.content, result))


async def _fetch(run: Run, watch: Watch, *, conditional: bool) -> Response | Failed:
    if watch.surface == "jobs" and (boards := boards_in(watch.url)):
        listing = await fetch_board(run.web, boards[0][0], run.job.settings.watch.boards)
        return listing if isinstance(listing, Failed) else Response(url=watch.url, body=listing, fetched_at=run.job.now)
    if watch.rendered:
        return await run.browser.render(run.web, watch.url)
    validators = {"If-None-Match": watch.etag, "If-Modified-Since": watch.modified} if conditional else {}
    return await run.web.get(watch.url, headers={name: value for name, value in validators.items() if value})


def _remembering(watch: Watch, reply: Response) -> Watch:
    etag, modified = (reply.headers.get(name, "") for name in ("etag", "last-modified"))
    return replace(
        watch,
        etag=etag if etag.isascii() else "",
        modified=modified if modified.isascii() else "",
        fingerprint=digest(reply.body) if watch.surface == "jobs" else fingerprint(reply.body),
    )


def _read(page: WatchedPage, reply: Response) -> _Reading:
    content = read_version(page, reply.body, reply.content_type)
    return _Reading(reply, content, "" if isinstance(content, Failed) else meaning_key(content))


def _calls_for_chrome(watch: Watch, content: Content | Failed) -> bool:
    """Never for a block page: that would be a way round it."""
    if watch.rendered or watch.surface == "jobs":
        return False
    if isinstance(content, Failed):
        return content.kind == "unreadable"
    return not content.entities and (content.loading or watch.surface in _LISTS)


def _shows_more(rendered: Content | Failed, plain: Content | Failed) -> bool:
    return isinstance(rendered, Content) and (isinstance(plain, Failed) or bool(rendered.entities))


def _store(connection: Connection, looks: Sequence[tuple[date, _Outcome]]) -> None:
    save_watches(connection, [outcome.after for _, outcome in looks if outcome.after != outcome.before])
    record_looks(connection, [(outcome.after.page, day, outcome.failure) for day, outcome in looks])
    for day, outcome in looks:
        if outcome.version:
            reply, content, result = outcome.version
            add_snapshot(connection, outcome.after.page, day, reply.body, reply.content_type, content, result)
            add_events(connection, result.events)
