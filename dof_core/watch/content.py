"""What a watched page says, once read."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from dof_core.language.roles import rank_of
from dof_core.model.surfaces import Surface
from dof_core.model.versions import numeric_version

SCHEMA_VERSION = numeric_version("dof_core.watch", "dof_core.reading", "dof_core.language")
"""A snapshot of another version is read again from its bytes, so that a changed reader is not taken for news."""

LISTING_SURFACES: tuple[Surface, ...] = ("news", "blog", "investors", "changelog")
Evidence = Literal["job_board", "structured", "html", "text"]

_WORD = re.compile(r"[^\W_]+")


def plain_key(text: str) -> str:
    """A name without what a restyling varies: case, accents, spacing and punctuation."""
    return "".join(_WORD.findall(unicodedata.normalize("NFKD", text.casefold().replace("&", "and"))))


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    heading: str = ""
    """The heading that it stands under."""
    is_body: bool = True
    """False for furniture, which is kept so that text moving in or out of it is no change."""
    is_term: bool = False
    """Part of what a plan gives, where every word and figure counts."""


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    title: str = ""

    @property
    def key(self) -> str:
        """Without initials, which pages add and drop."""
        return plain_key(" ".join(word for word in self.name.split() if len(word.rstrip(".")) > 1))

    @property
    def rank(self) -> str:
        return rank_of(self.title)


@dataclass(frozen=True, slots=True)
class PlanPrice:
    amount: float
    currency: str = ""
    period: str = ""
    """month, year, week, day, hour, once, or nothing."""
    billing: str = ""
    """month or year, where the page says how often it is billed."""

    @property
    def basis(self) -> tuple[str, str, str]:
        """Prices compare only on the same basis."""
        return self.currency, self.period, self.billing

    def __str__(self) -> str:
        if not self.amount:
            return "free"
        amount = f"{self.amount:,.4f}".removesuffix("00").removesuffix(".00")
        period = {"": "", "once": " once"}.get(self.period, f" per {self.period}")
        return f"{self.currency} {amount}{period}".strip()


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    prices: tuple[PlanPrice, ...] = ()
    """The headline price first."""
    contact_sales: bool = False
    terms: tuple[str, ...] = ()
    """The other lines of its card."""

    @property
    def key(self) -> str:
        return re.sub(r"(?<=.)(?:plan|tier|package|edition)$", "", plain_key(self.name.replace("+", "plus")))

    @property
    def price(self) -> PlanPrice | None:
        return self.prices[0] if self.prices else None


@dataclass(frozen=True, slots=True)
class Product:
    name: str
    description: str = ""

    @property
    def key(self) -> str:
        return plain_key(re.sub("[™®]", "", self.name))


@dataclass(frozen=True, slots=True)
class Location:
    name: str
    kind: str = "office"
    country: str = ""

    @property
    def key(self) -> str:
        return plain_key(self.name)


@dataclass(frozen=True, slots=True)
class Vacancy:
    key: str
    """The board's id, else the address or the title."""
    title: str
    place: str = ""
    team: str = ""

    @property
    def name(self) -> str:
        return f"{self.title} ({self.place})" if self.place else self.title


@dataclass(frozen=True, slots=True)
class NewsItem:
    key: str
    """Its canonical address, with a suffix where items share one."""
    name: str
    published: str = ""
    """An ISO day, or nothing."""


Entity = Person | Plan | Product | Location | Vacancy | NewsItem


@dataclass(frozen=True, slots=True, kw_only=True)
class Content:
    title: str = ""
    blocks: tuple[Paragraph, ...] = ()
    people: tuple[Person, ...] = ()
    plans: tuple[Plan, ...] = ()
    products: tuple[Product, ...] = ()
    locations: tuple[Location, ...] = ()
    jobs: tuple[Vacancy, ...] = ()
    items: tuple[NewsItem, ...] = ()
    evidence: Evidence = "html"
    """Where the entities came from."""
    complete: bool = True
    """False where the list goes on behind a pager or a button."""
    states_empty: bool = False
    """The source itself says that the list is empty."""
    loading: bool = False
    """It shows a placeholder where content belongs."""
    language: str = ""
    """As its markup declares it."""
    closed: bool = False
    """The markup ran to its closing tag."""

    @property
    def entities(self) -> tuple[Entity, ...]:
        return (*self.people, *self.plans, *self.products, *self.locations, *self.jobs, *self.items)
