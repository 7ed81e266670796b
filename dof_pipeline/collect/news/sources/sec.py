"""The SEC's Forms 8-K and 6-K: each one's press release, or else the form under a title that says what it is."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from dof_core.collect.news.filings import Filers, Filing, current_reports, press_release_in, should_file
from dof_core.collect.news.search import Days
from dof_core.collect.tasks import Done, Found, Task
from dof_core.inputs.settings import Settings
from dof_core.inputs.settings.sources import SecSettings, SourceSettings
from dof_core.model.dates import Stamp
from dof_core.model.hits import Failed, Hit
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import host_of
from dof_core.reading.dates.ladder import CONFIDENCE
from dof_pipeline.collect.engine.context import Run, fetch_task, storable_url
from dof_pipeline.collect.engine.fetch import fetch_page
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.news.sources.source import Source, json_object, weekly_subjects
from dof_resources.ledger.collection.inventory import links_between
from dof_resources.runtime.keys import Keys
from dof_resources.web.once import Once

BLOCK_SECONDS = 600
UNLISTED = "the SEC lists no company of this name and ticker; correct the ticker, or add its legal name as an alias"
ROUTINE = "Eventless: the filing reports only a vote, bylaws or exhibits."

_MISSHAPEN = Failed("unreadable", "the SEC's answer is not the list that was asked for")


class Sec(Source):
    name = "sec"
    settings: SecSettings

    def __init__(self, sources: SourceSettings) -> None:
        super().__init__(sources)
        self._filers: Once[Filers | Failed] = Once(keep=lambda got: not (isinstance(got, Failed) and got.is_transient))

    def lacks(self, settings: Settings, keys: Keys) -> str:
        return "" if "@" in settings.contact else "Set contact to your e-mail address in settings.yaml."

    def plan(self, job: Job) -> Iterator[Task]:
        # More tasks than connections, so that the host stays busy between two claims.
        width = 4 * job.settings.collect.host_requests
        return (self.task("8-K", [subject], width=width) for subject in weekly_subjects(job) if subject.kind != "theme")

    async def look(self, run: Run, task: Task) -> Done | Failed:
        subject, days = run.job.subject(task.subject_ids[0]), (run.job.first, run.job.last)
        filers = await self._filers.get("", lambda: self._read_filers(run))
        if isinstance(filers, Failed):
            return filers
        if not (cik := filers.cik_of(subject)):
            return Done(partial=UNLISTED if should_file(subject) else "")
        filings = await self._filings(run, cik, days)
        if isinstance(filings, Failed):
            return filings
        links = await run.ledger.read(links_between, subject.id, days[0] - timedelta(days=1), days[1])
        known = {link.found.hit.url.rpartition("/")[0] for link in links if link.found.source == self.name}
        for filing in filings:
            folder = f"{self.settings.url}/Archives/edgar/data/{cik}/{filing.accession.replace('-', '')}"
            if folder not in known and (failure := await self._record(run, subject, filing, folder)):
                return failure
        return Done()

    async def _read_filers(self, run: Run) -> Filers | Failed:
        reply = await self._get(run, f"{self.settings.url}/files/company_tickers.json", conditional=True)
        if isinstance(reply, Failed):
            return reply
        try:
            return Filers(rows.values()) if (rows := json_object(reply)) else _MISSHAPEN
        except (LookupError, TypeError, ValueError):
            return _MISSHAPEN

    async def _filings(self, run: Run, cik: int, days: Days) -> list[Filing] | Failed:
        reply = await self._get(run, f"{self.settings.data_url}/submissions/CIK{cik:010}.json")
        if isinstance(reply, Failed):
            return reply
        try:
            lists: dict[str, Any] = json_object(reply)["filings"]
            filings = current_reports(lists["recent"], days)
            for older in lists.get("files", ()):
                if older["filingFrom"] <= str(days[1]) and str(days[0]) <= older["filingTo"]:
                    page = await self._get(run, f"{self.settings.data_url}/submissions/{older['name']}")
                    if isinstance(page, Failed):
                        return page
                    filings += current_reports(json_object(page), days)
        except (LookupError, TypeError, ValueError):
            return _MISSHAPEN
        return filings

    async def _record(self, run: Run, subject: Subject, filing: Filing, folder: str) -> Failed | None:
        stamp, title = Stamp(filing.day, "feed", confidence=CONFIDENCE["feed"]), filing.title(subject.name)
        hits = [Hit(f"{folder}/{filing.document}", title, stamp, issuer=subject.name)]
        if filing.is_routine:
            await run.record([Found(subject.id, self.name, "filing", hits[0], "dropped", ROUTINE, official=True)])
            return None
        index = await self._get(run, f"{folder}/{filing.accession}-index.htm")
        if isinstance(index, Failed) and index.kind != "missing":
            return index
        name = press_release_in(index.body.decode("utf-8", "replace")) if isinstance(index, Response) else ""
        if name or not filing.items:  # A 6-K may itself be the release.
            release = Hit(f"{folder}/{name or filing.document}", stamp=stamp)
            page = await fetch_page(run, fetch_task(run.job, storable_url(release.url), release))
            release = Hit(release.url, page.title or title, stamp, title, issuer=subject.name)
            # An exhibit with no headline is slides or tables, and one of several Items is told by the form alone.
            tells_all = not name or page.status == "pending" or (bool(page.title) and not filing.has_other_news)
            hits = [release] if tells_all else [release, *hits]
        await run.record(Found(subject.id, self.name, "filing", hit, official=True) for hit in hits)
        return None

    async def _get(self, run: Run, url: str, *, conditional: bool = False) -> Response | Failed:
        """A refusal is never tried again at once, since that prolongs the block."""
        reply = await run.web.get(url, conditional=conditional, accept=(403, 429), gap=0)
        if isinstance(reply, Failed) or reply.status < 400:
            return reply
        if reply.status == 429 or b"rate threshold" in reply.body.lower():
            run.web.hosts.hold_off(host_of(url), BLOCK_SECONDS)
            return Failed("rate_limited", "the SEC says that it is asked too often", BLOCK_SECONDS)
        return Failed("blocked", "the SEC refuses the User-Agent; set contact to a real e-mail address")
