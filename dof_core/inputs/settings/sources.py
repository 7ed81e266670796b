"""Which news sources run, where they are, and what they may spend."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from dof_core.inputs.forms import Form
from dof_core.model.urls import host_of, is_web_url


def _web_address(url: str) -> str:
    if not is_web_url(url):
        raise ValueError(f"{url!r} is not a web address; write one that starts with https://")
    return url


Address = Annotated[str, AfterValidator(_web_address)]
Base = Annotated[Address, AfterValidator(lambda url: url.rstrip("/"))]


@dataclass(frozen=True, slots=True)
class HostRule:
    """What a host asks of every request, whichever source found the link."""

    gap: float = 0
    plain_user_agent: bool = False
    """A name and an address alone."""
    block_seconds: float = 0
    """How long it shuts out a client that asked too often. Each further request prolongs that."""


class Service(Form):
    enabled: bool = True

    def addresses(self) -> list[str]:
        return [value for name, value in self if name.endswith("url")]

    @classmethod
    def public_addresses(cls) -> list[str]:
        return cls().addresses()


class GdeltSettings(Service):
    url: Base = "https://storage.googleapis.com/data.gdeltproject.org/gdeltv2"
    file_minutes: int = Field(15, ge=1, le=1440, description="Minutes between two files, counted from midnight UTC.")
    missing_share: float = Field(0.1, ge=0, le=1, description="A day that lacks more of its files is a coverage gap.")
    keep_days: int = Field(
        45, ge=0, le=3650, description="Days that a file's headlines are kept, so that a new account needs no download."
    )


class GdeltDocSettings(Service):
    url: Base = "https://api.gdeltproject.org/api/v2/doc/doc"
    by_name: bool = Field(False, description="Search for every account, not only for second sources. It is slow.")
    gap_seconds: float = Field(5, ge=0, le=600, description="The least time between searches.")
    refusals: int = Field(2, ge=1, le=100, description="Failures in a row after which a run asks no more.")
    reach_days: int = Field(90, ge=1, le=36_500, description="How far back it can search.")


class SerperSettings(Service):
    url: Base = "https://google.serper.dev/news"
    pages: int = Field(2, ge=1, le=20, description="Pages of ten results for one query, at a credit each.")
    fixed_ranges: bool = Field(True, description="Ask for exact days; otherwise for the past day, week, month or year.")
    monthly_credits: int = Field(50_000, ge=0, description="The cap for a calendar month.")
    dollars_per_credit: float = Field(0.001, ge=0, le=10, description="Your price, for the report of spending.")


class NewsDataSettings(Service):
    url: Base = "https://newsdata.io/api/1"
    archive: bool = Field(False, description="The plan includes the archive. Without it, a search covers 48 hours.")
    archive_days: int = Field(180, ge=1, le=36_500, description="How far back the plan's archive reaches.")
    archive_credits: int = Field(5, ge=1, le=100, description="Credits for one page of the archive.")
    pages: int = Field(1, ge=1, le=20, description="Pages of results for one query.")
    query_characters: int = Field(100, ge=20, le=2000, description="The longest query that the plan allows.")
    daily_credits: int = Field(200, ge=0, description="The cap for a day. The default is the free plan's.")
    monthly_credits: int = Field(6000, ge=0, description="The cap for a calendar month.")
    dollars_per_credit: float = Field(0, ge=0, le=10, description="Your price, for the report of spending.")


class GoogleNewsSettings(Service):
    enabled: bool = Field(False, description="Its terms allow personal, non-commercial use alone.")
    url: Base = "https://news.google.com"
    gap_seconds: float = Field(2, ge=0, le=600, description="The least time between searches and link look-ups.")


class BingNewsSettings(Service):
    enabled: bool = Field(False, description="Its terms allow personal, non-commercial use alone.")
    url: Base = "https://www.bing.com/news/search"
    gap_seconds: float = Field(1, ge=0, le=600, description="The least time between searches.")
    reach_days: int = Field(14, ge=1, le=36_500, description="It takes no dates, so older weeks are not searched.")


class PrNewswireSettings(Service):
    enabled: bool = Field(False, description="Its terms allow personal, non-commercial use alone.")
    url: Address = "https://www.prnewswire.com/rss/news-releases-list.rss"


class BusinessWireSettings(Service):
    enabled: bool = Field(False, description="Its terms forbid aggregation without a licence.")
    url: Address = Field(
        "https://feed.businesswire.com/mrss/home/?rss=G1QFDERJXkJcFVJYWQ==",
        description="The feed that its robots.txt allows. It holds only releases with pictures or video.",
    )


class WireSettings(Service):
    feeds: tuple[Address, ...] = Field(
        (
            "https://rss.globenewswire.com/RssFeed/orgclass/1/feedTitle/"
            "GlobeNewswire%20-%20News%20about%20Public%20Companies",
        ),
        description="The wire feeds to poll; by default, GlobeNewswire's.",
    )
    pr_newswire: PrNewswireSettings = PrNewswireSettings()
    business_wire: BusinessWireSettings = BusinessWireSettings()

    def addresses(self) -> list[str]:
        chosen = [wire.url for wire in (self.pr_newswire, self.business_wire) if wire.enabled]
        return list(dict.fromkeys([*self.feeds, *chosen]))

    @classmethod
    def public_addresses(cls) -> list[str]:
        return [*cls().feeds, PrNewswireSettings().url, BusinessWireSettings().url]


class SecSettings(Service):
    url: Base = Field("https://www.sec.gov", description="The site that holds the filings and the list of tickers.")
    data_url: Base = Field("https://data.sec.gov", description="The site that lists each company's filings.")
    gap_seconds: float = Field(
        0.22, ge=0, le=600, description="The least time between requests to each; both together allow ten a second."
    )


class SecondSourceSettings(Form):
    searches: int = Field(20, ge=0, le=1000, description="Single-source stories searched for in a run; 0 is none.")
    importance: float = Field(0.6, ge=0, le=1, description="The least importance of a headline that earns a search.")
    hours: int = Field(48, ge=0, le=720, description="How long before and after the story a second source may lie.")
    seconds: float = Field(120, gt=0, le=3600, description="The time allowed for all of these searches.")


class SourceSettings(Form):
    stories_per_company: int = Field(5, ge=0, le=1000, description="News stories fetched per company and week.")
    copies_tried: int = Field(3, ge=1, le=20, description="Copies of a story tried until one can be read.")
    language: str = Field("en", pattern="^[a-z]{2}$", description="The language of Serper, NewsData, Google and Bing.")
    country: str = Field("US", pattern="^[A-Z]{2}$", description="The edition of Serper, Google and Bing.")
    second_source: SecondSourceSettings = SecondSourceSettings()
    gdelt: GdeltSettings = GdeltSettings()
    gdelt_doc: GdeltDocSettings = GdeltDocSettings()
    wires: WireSettings = WireSettings()
    sec: SecSettings = SecSettings()
    serper: SerperSettings = SerperSettings()
    newsdata: NewsDataSettings = NewsDataSettings()
    google_news: GoogleNewsSettings = GoogleNewsSettings()
    bing_news: BingNewsSettings = BingNewsSettings()

    def addresses(self) -> list[str]:
        """Of the sources that are switched on."""
        services = [service for _, service in self if isinstance(service, Service) and service.enabled]
        return [address for service in services for address in service.addresses()]

    def host_rules(self) -> dict[str, HostRule]:
        rule = HostRule(gap=self.sec.gap_seconds, plain_user_agent=True, block_seconds=600)
        return dict.fromkeys(map(host_of, self.sec.addresses()), rule)
