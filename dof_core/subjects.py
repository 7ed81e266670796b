"""What documents and events belong to: an account, or a followed topic."""

from dataclasses import dataclass
from typing import Literal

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
    website: str = ""
    """A whole URL, or nothing."""
    newsrooms: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    ticker: str = ""
    country: str = ""
    owner: str = ""
    tier: Tier = 1
    pages: tuple[str, ...] = ()
    """Pages that the user asked to have watched."""
    group: str = ""
    queries: tuple[str, ...] = ()
