"""Companies by the names that people say aloud."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from urllib.parse import urlsplit

from dof_core.model.rows import Signal
from dof_core.model.subjects import Subject
from dof_core.model.text import fold
from dof_core.model.urls import host_of, site_of
from dof_core.names.forms import without_legal_form
from dof_core.names.lexicon import is_everyday, is_ordinary
from dof_core.names.vocabulary import DESCRIPTORS
from dof_core.names.words import unaccented

_LONGEST_NAME = 200
_LONGEST_SPOKEN = 27
"""A longer name, or one full of abbreviations, is a name from a register."""
_LINKS = frozenset({"and", "&"})
_HOLDING = re.compile(r"^(.+?)(?: Holdings?|\.com)$")
_DOMAIN_PADDING = re.compile(r"^the(?=...)|(?<=...)(?:group|corp|inc)$")


class EverydayNames:
    """Two accounts that would come out alike keep their longer names."""

    def __init__(self, accounts: Sequence[Subject]) -> None:
        self._short = _unique({account.name: _bare(account.name) for account in accounts})
        self._short |= _unique({account.name: everyday_name(account) for account in accounts})

    def of(self, company: str) -> str:
        return self._short.get(company, company)

    def retold(self, signal: Signal) -> Signal:
        """In the sentences that DOF wrote. A publisher's headline and a quotation stay as they are."""
        full, name = signal.company, self.of(signal.company)
        longer = [spelling for spelling in (full, _bare(full)) if len(spelling) > len(name)]

        def reworded(text: str) -> str:
            short = re.sub("|".join(map(re.escape, longer)), lambda _: name, text) if longer else text
            return short + "." * (text.endswith(".") and not short.endswith("."))  # "Inc." may have ended it.

        return replace(
            signal,
            company=name,
            headline=reworded(signal.headline) if signal.headline.startswith(f"{full}:") else signal.headline,
            why_it_matters=reworded(signal.why_it_matters),
            angle=reworded(signal.angle),
            shared_with=tuple(map(self.of, signal.shared_with)),
        )


def everyday_name(account: Subject) -> str:
    """`The Kroger Co.` gives `Kroger`. More is left out only where the website's address vouches for what stays."""
    name = _HOLDING.sub(lambda found: found[0] if is_everyday(found[1].lower()) else found[1], _bare(account.name))
    brands = _brands(account.website)
    is_formal = len(name) > _LONGEST_SPOKEN or name.count(".") > 3
    aliases = (alias for alias in account.aliases if len(alias) < len(name))
    shorter_names = chain(_without_descriptors(name), *([_parts(name), aliases] * is_formal))
    return next((short for short in shorter_names if len(_key(short)) > 2 and _key(short) in brands), name)


def _unique(names: dict[str, str]) -> dict[str, str]:
    uses = Counter(map(fold, names.values()))
    return {full: name for full, name in names.items() if uses[fold(name)] == 1}


def _brands(website: str) -> set[str]:
    """None where the address is a corner of a larger site, which may be a parent company's."""
    site = site_of(website)
    is_own = host_of(website).removeprefix("www.") == site and not urlsplit(website).path.strip("/")
    return {_DOMAIN_PADDING.sub("", fold(part)) for part in site.split(".") if is_own}


def _bare(name: str) -> str:
    return without_legal_form(name[:_LONGEST_NAME])


def _without_descriptors(name: str) -> Iterator[str]:
    """`Uber Technologies` gives `Uber`, but `United Airlines` needs its second word."""
    words = name.split()
    while len(words) > 1 and words.pop().lower() in DESCRIPTORS | _LINKS:
        if words[-1] not in _LINKS and (len(words) > 1 or not is_everyday(words[0].lower())):
            yield " ".join(words)


def _parts(name: str) -> Iterator[str]:
    """Its runs of up to three words, but for a common word alone, and then its initials."""
    words = name.split()
    for start in range(len(words)):
        for run in (words[start : start + count] for count in (1, 2, 3)):
            if len(run) > 1 or not is_ordinary(run[0].lower()):
                yield " ".join(run).rstrip(",")
    yield "".join(word[0] for word in words if word[0].isupper())


def _key(name: str) -> str:
    return fold(unaccented(name))
