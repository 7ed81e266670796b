"""Turns what happened into documents: the release, its copies, the filing and the outlets' own reports."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

from dof_core.model.week import Week
from dof_demo.phrases import Facts, book, chance, choose, roll, slug_of
from dof_demo.plot import Happening
from dof_demo.truth import FILINGS_HOST, Company, Kind, Outlet, Publication, TrueStory

OUTLETS = (
    Outlet("Meridian News", "meridian-news.example", 1),
    Outlet("The Capital Ledger", "capital-ledger.example", 1),
    Outlet("Bourse Daily", "bourse-daily.example", 1),
    Outlet("Market Signal", "market-signal.example", 2),
    Outlet("Boardroom Weekly", "boardroom-weekly.example", 2),
    Outlet("The Closing Bell", "closing-bell.example", 2),
    Outlet("Tri-County Courier", "tricounty-courier.example", 3),
    Outlet("Industry Observer", "industry-observer.example", 3),
    Outlet("Ticker Digest", "ticker-digest.example", 3),
    Outlet("Morning Dispatch", "morning-dispatch.example", 3),
    Outlet("Pressline", "pressline-wire.example", 3, wire=True),
    Outlet("Global Release", "global-release.example", 3, wire=True),
    Outlet("Company Wire", "company-wire.example", 3, wire=True),
)
_WIRES = [outlet for outlet in OUTLETS if outlet.wire]
_NATIONAL = [outlet for outlet in OUTLETS if outlet.tier < 3]
_MINOR = [outlet for outlet in OUTLETS if outlet.tier == 3 and not outlet.wire]

_FEW_ACCOUNTS = 100
_LATE_SHARE, _PDF_SHARE, _UNDATED_SHARE = 0.06, 0.25, 0.12
_LEAD_WIRE_SHARE, _WIRE_SHARE, _REPORT_SHARE = 0.5, 0.25, 0.3
_OWNER = re.compile(r"-c(\d+)n\d+$|/edgar/data/9(\d{6})/")


def minor_outlets(accounts: int) -> list[Outlet]:
    """Many accounts are covered by many local papers, as on the real web, and not by four hosts."""
    count = accounts // 4 if accounts > _FEW_ACCOUNTS else 0
    return [*_MINOR, *(Outlet(f"Local Herald {n}", f"local-herald-{n}.example", 3) for n in range(count))]


def company_index(path: str) -> int | None:
    """Whom a third party's article or a filing is about, so that it is found without making the whole world."""
    if found := _OWNER.search(path):
        return int(found[1]) if found[1] else int(found[2]) - 100_000
    return None


class PressCoverage:
    """Everything published about one happening."""

    def __init__(
        self, company: Company, happening: Happening, week: Week, minor: Sequence[Outlet], serial: int
    ) -> None:
        self._minor = minor
        self._company, self._happening, self._serial = company, happening, serial
        self._topic = topic = happening.topic
        self._key = f"{happening.key}/{topic.name}"
        day = week.monday + timedelta(days=roll(self._key, "day") % 5)
        self._moment = datetime.combine(day, time(11), UTC) + timedelta(minutes=5 * (roll(self._key, "time") % 60))
        self._late_day = week.sunday + timedelta(days=3)
        title = choose(topic.titles, self._key, "title") if topic.lead else self._reports()[0][0]
        self.story = TrueStory(
            key=self._key,
            company=company,
            day=day,
            title=self._facts().fill(title),
            topic=topic.name,
            category=topic.category,
            subtype=topic.subtype,
            strength=topic.strength,
            timing=topic.timing,
            filing_item=topic.item if company.ticker else "",
        )

    def documents(self) -> Iterator[Publication]:
        leading, reports = self._happening.leading, self._reports()
        if not self._topic.lead:
            rumour = self._topic.timing == "rumour"
            yield from self._written_up(reports, _NATIONAL) if rumour else self._written_up(reports[:1], self._minor)
            return
        release = self._release()
        yield release
        if release.late or not release.dated:
            return
        if self._drawn("wire", _LEAD_WIRE_SHARE if leading else _WIRE_SHARE):
            yield self._copy(release, "wire", choose(_WIRES, self._company.host), hours=0)
            if leading:
                yield self._copy(release, "reprint", choose(self._minor, self._key), hours=2)
        if self.story.filing_item:
            yield self._filing(release)
        if leading or self._drawn("report", _REPORT_SHARE):
            yield from self._written_up(reports, _NATIONAL if leading else self._minor)

    def _drawn(self, what: str, share: float) -> bool:
        return chance(self._key, what) < share

    def _reports(self) -> list[Sequence[str]]:
        return sorted(self._topic.reports, key=lambda report: roll(self._key, report[0]))

    def _facts(self) -> Facts:
        company, day = self._company, self._moment.date()
        listing = f" (NYSE: {company.ticker})" if company.ticker else ""
        given = {
            "name": company.name,
            "short": company.short_name,
            "first_word": company.name.split()[0],
            "listed": company.name + listing,
            "ticker": f"NYSE:{company.ticker}" if company.ticker else "unlisted",
            "seat": company.city,
            "chief": company.chief,
            "host": company.host,
            "weekday": f"{day:%A}",
            "next_year": str(day.year + 1),
            "quarter": ("fourth", "first", "second", "third")[(day.month - 1) // 3],
        }
        return Facts(self._happening.key, company.vertical, given)

    def _release(self) -> Publication:
        site, day = self._company.site, self.story.day
        minor = not self._happening.leading and not self._topic.item
        by_hand = minor and site.style == "listing"
        pdf = by_hand and self._drawn("pdf", _PDF_SHARE)
        dated = not (by_hand and not pdf and site.rung != "url" and self._drawn("undated", _UNDATED_SHARE))
        return Publication(
            url=self._release_url(day, pdf),
            kind="release",
            title=self.story.title,
            story=self.story,
            moment=self._moment,
            visible_from=self._late_day if minor and dated and self._drawn("late", _LATE_SHARE) else day,
            dated=dated,
            pdf=pdf,
            write=partial(self._release_text, dateline=dated and (pdf or site.rung == "dateline")),
        )

    def _release_url(self, day: date, pdf: bool) -> str:
        company, slug = self._company, f"{slug_of(self.story.title)}-{self._serial}"
        if pdf:
            return f"{company.website}files/press/{slug}.pdf"
        if company.site.style == "q4":
            return f"{company.scheme}://{company.news_host}/news/news-details/{day.year}/{slug}/default.aspx"
        if company.site.rung == "url":
            return f"{company.newsroom}{day:%Y/%m/%d}/{slug}"
        return company.newsroom + slug

    def _release_text(self, *, dateline: bool) -> list[str]:
        facts, day = self._facts(), self.story.day
        lead = facts.fill(self._topic.lead)
        if dateline:
            lead = f"{self._company.city.upper()}, {day:%B} {day.day}, {day.year} – {lead}"
        about = Facts(self._company.host, self._company.vertical, self._facts())["about"]
        return [lead, *map(facts.fill, self._topic.details), about]

    def _copy(self, release: Publication, kind: Kind, outlet: Outlet, hours: int) -> Publication:
        return replace(
            release,
            url=self._outlet_url(outlet, release.title),
            kind=kind,
            outlet=outlet,
            moment=self._moment + timedelta(hours=hours),
            pdf=False,
            write=self._wire_text,
        )

    def _wire_text(self) -> list[str]:
        lead, *rest = self._release_text(dateline=True)
        wire = choose(_WIRES, self._company.host).name
        return [lead.replace(" – ", f" /{wire}/ -- ", 1), *rest, f"SOURCE {self._company.name}"]

    def _filing(self, release: Publication) -> Publication:
        cik = self._company.cik
        accession = f"{cik:010}-{self.story.day:%y}-{self._serial % 1_000_000:06}"
        return replace(
            release,
            url=f"http://{FILINGS_HOST}/Archives/edgar/data/{cik}/{accession.replace('-', '')}/ex99-1.htm",
            kind="filing",
            accession=accession,
            moment=self._moment + timedelta(minutes=40),
            write=partial(self._release_text, dateline=True),
        )

    def _written_up(self, reports: Sequence[Sequence[str]], outlets: Sequence[Outlet]) -> Iterator[Publication]:
        for place, (headline, *paragraphs) in enumerate(reports):
            outlet = outlets[(roll(self._key, "outlet") + place) % len(outlets)]
            title = self._facts().fill(headline)
            yield Publication(
                url=self._outlet_url(outlet, title),
                kind="report",
                title=title,
                story=self.story,
                moment=self._moment + timedelta(hours=1 + 2 * place),
                visible_from=self.story.day,
                outlet=outlet,
                write=partial(self._report_text, paragraphs, place),
            )

    def _report_text(self, paragraphs: Sequence[str], place: int) -> list[str]:
        colour = ["sign_off"]
        if self._topic.category != "none":
            colour = ["reaction", "background"] if self._happening.leading else ["background", "sign_off"]
        turn, words = roll(self._key, "colour") + place, book("words")
        added = [words[name][turn % len(words[name])] for name in colour]
        return list(map(self._facts().fill, [*paragraphs, *added]))

    def _outlet_url(self, outlet: Outlet, title: str) -> str:
        section = "news-releases" if outlet.wire else "business"
        return (
            f"{self._company.scheme}://{outlet.host}/{section}/{slug_of(title)}-c{self._company.index}n{self._serial}"
        )
