"""A web of invented companies and outlets, made from a seed, that knows what is true of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property

from dof_core.model.week import Week
from dof_demo.companies import make_companies
from dof_demo.plot import Happening, Plot, topics
from dof_demo.press import OUTLETS, PressCoverage, company_index, minor_outlets
from dof_demo.truth import Company, Kind, Publication, Style, TrueStory

LAST_WEEK = Week(date(2026, 12, 21))
_PICKS_PER_VERTICAL = 2


class World:
    """A company's documents are made when first asked for, so a world of any size starts at once."""

    outlets = OUTLETS

    def __init__(
        self,
        seed: int = 1,
        accounts: int = 24,
        last_week: Week = LAST_WEEK,
        weeks: int = 6,
        *,
        documents_per_account: float = 5,
        heavy: bool = False,
        tls: bool = False,
        styles: Sequence[Style] = (),
    ) -> None:
        self.seed = seed
        self.heavy = heavy
        self.tls = tls
        self.last_week = last_week
        self.weeks = tuple(last_week.shifted(1 - weeks).through(last_week))
        self.today = last_week.sunday + timedelta(days=1)
        """Nothing later is visible. It may be moved."""
        self.companies = make_companies(seed, accounts, styles)
        if tls:
            self.companies = tuple(replace(company, scheme="https") for company in self.companies)
        self._plot = Plot(seed, self.companies, documents_per_account)
        self._minor = minor_outlets(accounts)
        self._by_host = {host: company for company in self.companies for host in (company.host, company.news_host)}
        self._published: dict[int, dict[str, Publication]] = {}

    def company_at(self, host: str) -> Company | None:
        return self._by_host.get(host)

    def documents_of(self, company: Company) -> list[Publication]:
        """All of a company's documents, newest first, those not yet visible included."""
        return list(self._by_url(company).values())

    def documents(
        self,
        company: Company | None = None,
        *,
        kinds: Collection[Kind] | None = None,
        start: date | None = None,
        end: date | None = None,
    ) -> list[Publication]:
        """The documents visible today, newest first. Both days are inclusive."""
        return [
            document
            for document in (self._by_url(company).values() if company else self._everything)
            if document.visible_from <= self.today
            and (kinds is None or document.kind in kinds)
            and (start or date.min) <= document.day <= (end or date.max)
        ]

    def on_day(self, day: date) -> list[Publication]:
        return [document for document in self._by_day.get(day, ()) if document.visible_from <= self.today]

    def document_at(self, url: str) -> Publication | None:
        company = self.company_at(url.split("/")[2])
        if not company and (index := company_index(url)) is not None and 0 <= index < len(self.companies):
            company = self.companies[index]
        document = self._by_url(company).get(url) if company else None
        return document if document and document.visible_from <= self.today else None

    def stories(self, week: Week) -> list[TrueStory]:
        """The week's stories of which something is visible today."""
        return list(dict.fromkeys(document.story for document in self.documents(start=week.monday, end=week.sunday)))

    def expected_picks(self, week: Week) -> dict[str, list[TrueStory]]:
        """Per vertical, the strongest signals on different accounts, among those that can be read and dated."""
        copies = Counter(
            document.story
            for document in self.documents(start=week.monday, end=week.sunday)
            if document.story.is_signal
            and document.dated
            and (document.kind != "release" or document.company.site.reachable)
        )
        picks: dict[str, list[TrueStory]] = {}
        for story in sorted(copies, key=lambda story: (-story.strength, -copies[story])):
            chosen = picks.setdefault(story.company.vertical, [])
            if len(chosen) < _PICKS_PER_VERTICAL and all(other.company != story.company for other in chosen):
                chosen.append(story)
        return picks

    def _by_url(self, company: Company) -> dict[str, Publication]:
        if company.index not in self._published:
            documents = [
                document
                for age, week in enumerate(reversed(self.weeks))
                for place, happening in enumerate(self._plot.happenings(company, age))
                for document in PressCoverage(
                    company, happening, week, self._minor, 890_000 - 100 * age + place
                ).documents()
            ]
            documents.append(self._oldest_release(company))
            self._published[company.index] = {document.url: document for document in _newest_first(documents)}
        return self._published[company.index]

    def _oldest_release(self, company: Company) -> Publication:
        """Real newsrooms are older than the weeks collected, which is how a reader knows that it saw them whole."""
        topic, week = next(topic for topic in topics("noise") if topic.lead), self.weeks[0].shifted(-4)
        happening = Happening(topic, f"{self.seed}/{company.index}/oldest")
        release = next(PressCoverage(company, happening, week, self._minor, 800_000).documents())
        return replace(release, dated=True)

    def _all_documents(self) -> list[Publication]:
        return [document for company in self.companies for document in self.documents_of(company)]

    @cached_property
    def _everything(self) -> list[Publication]:
        return _newest_first(self._all_documents())

    @cached_property
    def _by_day(self) -> dict[date, list[Publication]]:
        days = defaultdict(list)
        for document in self._everything:
            days[document.day].append(document)
        return days


def _newest_first(documents: list[Publication]) -> list[Publication]:
    return sorted(documents, key=lambda document: document.moment, reverse=True)
