"""What documents and events belong to: an account, or a followed topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from dof_core.model.errors import BadInput
from dof_core.model.text import fold
from dof_core.model.urls import site_of

SubjectKind = Literal["account", "company", "investor", "theme"]
Tier = Literal[1, 2, 3]
"""1: daily on all sources. 2: weekly. 3: monthly on GDELT alone."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Subject:
    name: str
    id: str = ""
    """Given by the ledger, and kept when the subject is renamed."""
    kind: SubjectKind = "account"
    vertical: str = ""
    """Empty for a topic, and for an account whose industry maps to no vertical."""
    industry: str = ""
    """The list's own word, where it maps to no vertical."""
    website: str = ""
    """A whole URL, or nothing."""
    newsrooms: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    excluded_names: tuple[str, ...] = ()
    """Names of other companies, which must not be taken for this one."""
    ticker: str = ""
    country: str = ""
    owner: str = ""
    owner_email: str = ""
    crm_id: str = ""
    account_type: str = ""
    """The CRM's word, such as Customer or Prospect."""
    parent: str = ""
    """The parent company's name or CRM id. It need not be on the list."""
    tier: Tier = 1
    pages: tuple[str, ...] = ()
    """Pages that the user asked to have watched."""
    group: str = ""
    queries: tuple[str, ...] = ()

    @property
    def is_daily(self) -> bool:
        return self.tier == 1

    @property
    def is_weekly(self) -> bool:
        """Collected every week, as a daily subject is too."""
        return not self.is_monthly

    @property
    def is_monthly(self) -> bool:
        return self.tier == 3

    @property
    def sites(self) -> set[str]:
        """The domains on which it publishes."""
        return {site_of(url) for url in (self.website, *self.newsrooms) if url}


def subjects_called(name: str, subjects: Sequence[Subject]) -> list[Subject]:
    """By its whole name; else by alias, ticker or domain; else by the start of its name."""
    wanted = fold(name)
    tests = (
        lambda s: fold(s.name) == wanted,
        lambda s: wanted in {fold(other) for other in (s.id, s.ticker, site_of(s.website), *s.aliases)},
        lambda s: fold(s.name).startswith(wanted),
    )
    return next((found for test in tests if wanted and (found := list(filter(test, subjects)))), [])


def one_called(name: str, subjects: Sequence[Subject], expected: str) -> Subject:
    """`expected` says what the name should have been, for the error."""
    found = subjects_called(name, subjects)
    if len(found) > 1:
        raise BadInput(f"{name!r} could be {' or '.join(subject.name for subject in found[:5])}. Give the whole name.")
    if not found:
        nearest = get_close_matches(name, [subject.name for subject in subjects], n=1, cutoff=0.5)
        raise BadInput(f"{name!r} is not {expected}." + "".join(f" Did you mean {other}?" for other in nearest))
    return found[0]
