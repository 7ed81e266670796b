"""Which release each item of a newsroom is. An address may hold several, and a release may change its address."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from dof_core.model.hashing import digest
from dof_core.model.hits import Hit
from dof_core.model.urls import canonical_url
from dof_core.reading.titles import HEADLINE_WORDS, is_same_headline, share_told

ADDRESS_CHARS = 500
"""As much of an address as a database's index takes."""
_DAYS_OF_PLAY = 2
"""Two lists of one site may date a release this far apart."""
_MOST_REDATED = 2
"""A list in which more items have moved forward gives the day on which it was built."""


@dataclass(frozen=True, slots=True)
class KnownRelease:
    key: str
    address: str
    title: str
    day: date | None
    found_on: date | None = None
    """Nothing where only this crawl has seen it."""


def address_of(url: str) -> str:
    return canonical_url(url)[:ADDRESS_CHARS]


class ReleaseIndex:
    """One company's releases, as the inventory and the lists of one crawl give them."""

    def __init__(self) -> None:
        self._by_address: dict[str, dict[str, KnownRelease]] = defaultdict(dict)
        self._by_headline: dict[str, list[KnownRelease]] = defaultdict(list)
        self._listed: set[str] = set()
        self.stored: set[str] = set()
        """The keys that earlier crawls recorded."""

    def remember(self, releases: Iterable[KnownRelease]) -> None:
        for release in releases:
            if release.key in self.stored:
                continue
            self.stored.add(release.key)
            self._by_address[release.address].setdefault(release.key, release)
            if release.day and len(release.title.split()) >= HEADLINE_WORDS:
                self._by_headline[release.title].append(release)

    def identify(self, hits: Sequence[Hit], days: Sequence[date | None], plain_keys: Sequence[str]) -> list[Hit]:
        """One list's items, each with its key. The first release at an address takes that address's plain key."""
        items = [KnownRelease(k, address_of(h.url), h.title, d) for h, d, k in zip(hits, days, plain_keys, strict=True)]
        shared = _shared_addresses(items) | {i.address for i, h in zip(items, hits, strict=True) if h.shares_page}
        moved = self._moved(items)
        heeds_dates = sum(map(self._is_redated, items)) <= _MOST_REDATED
        keyed = []
        for hit, item in zip(hits, items, strict=True):
            is_shared = item.address in shared
            known = self._match(item, is_shared=is_shared, heeds_dates=heeds_dates) or moved.get(item)
            if not known:
                is_taken = is_shared or self._by_address[item.address] or item.key in self.stored
                edition = f"{item.address}#!release={digest(item.key, item.title, item.day, size=6)}"
                known = replace(item, key=edition) if is_taken else item
            self._by_address[item.address].setdefault(known.key, known)
            self._listed.update([known.key] if item.title else ())
            keyed.append(replace(hit, key=known.key, shares_page=is_shared))
        return keyed

    def _match(self, item: KnownRelease, *, is_shared: bool, heeds_dates: bool) -> KnownRelease | None:
        here = sorted(self._by_address[item.address].values(), key=lambda known: known.day or date.min, reverse=True)
        namesakes = [known for known in here if is_same_headline(known.title, item.title)]
        if same := next((known for known in namesakes if _days_agree(known, item)), None):
            return same
        if is_shared:
            return None
        if namesakes:
            # A headline that recurs at one address under a later date is read again; its text will tell.
            return None if heeds_dates and self._is_redated(item) else namesakes[0]
        # Lists word one release differently, and headlines get corrected.
        for known in here:
            if not (known.day and item.day):
                if known.key in self._listed and share_told(item.title, known.title) > 0.5:
                    return known
            elif _days_agree(known, item):
                may_be_second = known.found_on and known.found_on <= max(known.day, item.day)
                if known.key in self._listed or (known.day == item.day and not may_be_second):
                    return known
        return None

    def _is_redated(self, item: KnownRelease) -> bool:
        days = [
            known.day if known.found_on else None
            for known in self._by_address[item.address].values()
            if is_same_headline(known.title, item.title)
        ]
        return bool(days) and all(day and item.day and (item.day - day).days > _DAYS_OF_PLAY for day in days)

    def _moved(self, items: Sequence[KnownRelease]) -> dict[KnownRelease, KnownRelease]:
        """The items that are known releases at new addresses: by headline and day, or by headline after a redesign."""
        listed = {item.address for item in items}
        gone = {
            item: [known for known in self._by_headline[item.title] if known.address not in listed]
            for item in items
            if not self._by_address[item.address]
        }
        moved = {item: known for item, some in gone.items() for known in some if known.day == item.day}
        # A headline may recur, but not many on one day: a new site has given old releases the day of its launch.
        redated = {item: some[0] for item, some in gone.items() if len(some) == 1 and item.day and item not in moved}
        headlines = Counter(day for day, _ in {(item.day, item.title) for item in redated})
        launches = {day for day, count in headlines.items() if count > max(_MOST_REDATED, len(items) / 3)}
        return moved | {item: known for item, known in redated.items() if item.day in launches}


def _days_agree(one: KnownRelease, other: KnownRelease) -> bool:
    return not (one.day and other.day) or abs((one.day - other.day).days) <= _DAYS_OF_PLAY


def _shared_addresses(items: Sequence[KnownRelease]) -> set[str]:
    first: dict[str, KnownRelease] = {}
    return {
        item.address for item in items if not is_same_headline(first.setdefault(item.address, item).title, item.title)
    }
