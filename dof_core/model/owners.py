"""The people who own accounts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dof_core.model.hashing import digest
from dof_core.model.subjects import Subject
from dof_core.model.text import ascii_slug, fold


@dataclass(frozen=True, slots=True)
class Owner:
    name: str
    email: str
    accounts: tuple[Subject, ...]
    digest_file: str
    """The digest's path in a report's folder."""


def owners_of(subjects: Sequence[Subject]) -> list[Owner]:
    """One owner for each address. An account that gives only a name joins the one address known for that name."""
    owned = sorted((subject for subject in subjects if subject.owner), key=lambda subject: subject.name)
    addresses: dict[str, set[str]] = defaultdict(set)
    for account in owned:
        addresses[fold(account.owner)] |= {account.owner_email} - {""}
    groups: dict[tuple[str, str], list[Subject]] = defaultdict(list)
    for account in owned:
        known = addresses[fold(account.owner)]
        email = account.owner_email or (min(known) if len(known) == 1 else "")
        groups[email, "" if email else fold(account.owner)].append(account)
    slugs = {key: ascii_slug(accounts[0].owner) or "owner" for key, accounts in groups.items()}
    uses = Counter(slugs.values())
    stems = {key: slug if uses[slug] == 1 else f"{slug}-{digest(*key, size=3)}" for key, slug in slugs.items()}
    return [Owner(some[0].owner, key[0], tuple(some), f"owners/{stems[key]}.html") for key, some in groups.items()]
