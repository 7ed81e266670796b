"""What the fictional web knows about itself: who exists, what happened, and where it was published."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from dof_core.model.dates import Rung
from dof_core.signals.verdict import NONE, Timing

Style = Literal["rss", "atom", "news_sitemap", "sitemap", "listing", "wordpress", "q4", "script", "down", "blocked"]
Markup = Literal["cards", "list", "table", "teasers"]
Kind = Literal["release", "wire", "reprint", "report", "filing"]
"""A wire copy and a reprint repeat the release; a report is an outlet's own writing."""

THIRD_PARTY: tuple[Kind, ...] = ("wire", "reprint", "report")
FILINGS_HOST = "www.sec.example"


@dataclass(frozen=True, slots=True)
class Site:
    style: Style
    rung: Rung
    """The best evidence that a release gives of its date."""
    path: str = "/news/"
    markup: Markup = "cards"
    date_format: str = "{0:%B} {0.day}, {0.year}"
    listed: bool = True
    """Whether the account list names the newsroom."""

    @property
    def reachable(self) -> bool:
        return self.style not in ("down", "blocked")

    @property
    def scripted(self) -> bool:
        return self.style in ("q4", "script")


@dataclass(frozen=True, slots=True, kw_only=True)
class Company:
    index: int
    name: str
    short_name: str
    vertical: str
    host: str
    ticker: str
    """Empty for a private company, which files nothing."""
    cik: int
    country: str
    city: str
    owner: str
    chief: str
    site: Site
    scheme: str = "http"
    """Of its own sites, and of the outlets' stories about it."""

    @property
    def website(self) -> str:
        return f"{self.scheme}://{self.host}/"

    @property
    def news_host(self) -> str:
        return f"investors.{self.host}" if self.site.style == "q4" else self.host

    @property
    def newsroom(self) -> str:
        return f"{self.scheme}://{self.news_host}{self.site.path}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return () if self.short_name == self.name else (self.short_name,)


@dataclass(frozen=True, slots=True)
class Outlet:
    name: str
    host: str
    tier: int
    wire: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class TrueStory:
    key: str
    company: Company = field(repr=False)
    day: date
    title: str
    topic: str
    category: str
    subtype: str
    strength: int
    timing: Timing
    filing_item: str
    """The item of Form 8-K under which a listed company reports it, if any."""

    @property
    def is_signal(self) -> bool:
        return self.category != NONE and self.timing == "announced"


@dataclass(frozen=True, slots=True, kw_only=True)
class Publication:
    url: str
    kind: Kind
    title: str
    story: TrueStory = field(repr=False)
    moment: datetime
    visible_from: date
    outlet: Outlet | None = None
    accession: str = ""
    dated: bool = True
    pdf: bool = False
    write: Callable[[], list[str]] = field(repr=False, compare=False)
    """Bodies are written when asked for, so that a large world stays small."""

    @property
    def company(self) -> Company:
        return self.story.company

    @property
    def day(self) -> date:
        return self.moment.date()

    @property
    def late(self) -> bool:
        return self.visible_from > self.day

    @property
    def paragraphs(self) -> list[str]:
        return self.write()

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)
