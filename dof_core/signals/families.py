"""Accounts that are one company for the purpose of picks: parents and subsidiaries, and those on one website."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from dof_core.model.subjects import Subject
from dof_core.model.text import fold
from dof_core.model.urls import canonical_url, host_of
from dof_core.names.forms import without_legal_form

_SALESFORCE_SHORT_ID = 15
"""An id of 18 characters is the same id with a checksum."""


def families(accounts: Sequence[Subject]) -> dict[str, str]:
    """For each account's id, a key that its whole family shares."""
    links: dict[str, str] = {}

    def root(key: str) -> str:
        while (above := links.setdefault(key, key)) != key:
            links[key] = links[above]
            key = above
        return key

    listed = {_name_key(alias): account.id for account in accounts for alias in account.aliases}
    listed |= {key: account.id for account in accounts for key in _known_as(account)}
    for account in accounts:
        if account.parent:  # One that is not on the list still joins its subsidiaries.
            parent = _name_key(account.parent)
            links[root(account.id)] = root(listed.get(parent, parent))
        # A page on a site that no account has as its own, such as a social network, makes no family.
        for address in (canonical_url(account.website), f"https://{host_of(account.website)}"):
            if address in listed:
                links[root(account.id)] = root(listed[address])
    return {account.id: root(account.id) for account in accounts}


def relatives(accounts: Sequence[Subject]) -> dict[str, list[Subject]]:
    """For each account's id, the others of its family."""
    family_of, members = families(accounts), defaultdict(list)
    for account in accounts:
        members[family_of[account.id]].append(account)
    return {one.id: [other for other in members[family_of[one.id]] if other is not one] for one in accounts}


def _known_as(account: Subject) -> Iterator[str]:
    yield _name_key(account.name)
    if account.crm_id:
        yield _name_key(account.crm_id)
    if account.website:
        yield canonical_url(account.website)


def _name_key(name: str) -> str:
    if name.isalnum() and name.startswith("001") and len(name) in {15, 18}:
        return f"id {name[:_SALESFORCE_SHORT_ID]}"  # These differ by case alone.
    return f"name {fold(without_legal_form(name)) or fold(name)}"
