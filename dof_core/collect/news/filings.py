"""EDGAR's lists as DOF needs them: who files, which current reports, and what each is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from dof_core.collect.news.search import Days
from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of, without_legal_form
from dof_core.names.vocabulary import DESCRIPTORS, LEGAL_FORMS, SMALL_WORDS
from dof_core.names.words import key_of
from dof_core.reading.filings import EXHIBITS_ITEM

EVENTS = {
    "1.03": "files for bankruptcy",
    "2.01": "completes an acquisition or a sale of assets",
    "5.01": "reports a change of control",
    "2.05": "announces a restructuring, with exit costs",
    "1.05": "discloses a cybersecurity incident",
    "5.02": "reports a change of officers or directors, or of their pay",
    "1.01": "signs a material agreement",
    "1.02": "ends a material agreement",
    "2.02": "reports financial results",
    "2.06": "records a material impairment",
    "3.02": "raises capital in a private sale of shares",
    "2.03": "takes on new debt",
    "2.04": "must repay debt early",
    "3.01": "receives a delisting notice",
    "4.02": "says its earlier accounts cannot be relied on",
    "4.01": "changes its auditor",
}
"""By item of Form 8-K, the most telling first."""
FORMS = {"8-K", "8-K/A", "6-K", "6-K/A"}
"""Foreign companies file the 6-K, which has no items."""
_VOLUNTARY = {"7.01", "8.01"}
_HOME = {"", "us", "u s", "usa", "u s a", "united states", "united states of america"}
_STATE = re.compile(r"\s*[/\\][A-Za-z ]{0,8}[/\\]?\s*$")
_ROW = re.compile(r"<tr\b", re.IGNORECASE)
_EXHIBIT = re.compile(
    r'href="[^"]*?([\w.-]+\.(?:html?|txt))"[^<]*</a>[^<]*</td>\s*<td[^>]*>\s*EX-99(?:\.0?1)?\s*<', re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Filing:
    accession: str
    form: str
    day: date
    items: tuple[str, ...]
    document: str

    @property
    def events(self) -> list[str]:
        return [item for item in EVENTS if item in self.items]

    @property
    def is_routine(self) -> bool:
        """Votes, bylaws and bare exhibits."""
        return bool(self.items) and not self.events and _VOLUNTARY.isdisjoint(self.items)

    @property
    def has_other_news(self) -> bool:
        """Results are often filed together with news that their release leaves out."""
        return "2.02" in self.events and len(self.events) > 1

    def title(self, company: str) -> str:
        return form_title(company, self.form, self.items)


def form_title(company: str, form: str, items: Sequence[str]) -> str:
    """For a document with no headline of its own."""
    deeds = " and ".join([deed for item, deed in EVENTS.items() if item in items][:2]) or "files a current report"
    listed = [item for item in items if item != EXHIBITS_ITEM] or items
    label = f"Form {form}" + (f", Item{'s' * (len(listed) > 1)} {', '.join(listed)}" if listed else "")
    return f"{company} {deeds} ({label})" if form else f"{company} {deeds}"


class Filers:
    """Tickers are reused across exchanges, so one counts only where the names agree too."""

    def __init__(self, rows: Iterable[Mapping[str, Any]]) -> None:
        self._by_ticker: dict[str, tuple[int, str]] = {}
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for row in rows:
            cik, name = int(row["cik_str"]), _STATE.sub("", row["title"])
            self._by_ticker[key_of(row["ticker"])] = cik, name
            self._by_name[_bare(name)].add(cik)

    def cik_of(self, subject: Subject) -> int | None:
        names = names_of(subject)
        if not names.listed_abroad and (listed := self._by_ticker.get(key_of(subject.ticker.rpartition(":")[2]))):
            words = set(key_of(listed[1]).split()) - DESCRIPTORS - LEGAL_FORMS - SMALL_WORDS
            ours, theirs = _bare(subject.name), _bare(listed[1])
            if words & names.own_words or ours[:5] == theirs[:5] or names.ticker == ours:
                return listed[0]
        ciks = {cik for name in (subject.name, *subject.aliases) for cik in self._by_name.get(_bare(name), ())}
        is_foreign = names.listed_abroad or key_of(subject.country) not in _HOME
        return ciks.pop() if len(ciks) == 1 and not is_foreign else None


def should_file(subject: Subject) -> bool:
    """Whether the account list says that it is listed in the United States."""
    return (
        bool(subject.ticker and subject.country)
        and key_of(subject.country) in _HOME
        and not names_of(subject).listed_abroad
    )


def current_reports(columns: Mapping[str, list[Any]], days: Days) -> list[Filing]:
    names = ("accessionNumber", "form", "filingDate", "items", "primaryDocument")
    return [
        Filing(accession, form, date.fromisoformat(filed), tuple(re.findall(r"\d\.\d\d", items or "")), document)
        for accession, form, filed, items, document in zip(*(columns[name] for name in names), strict=True)
        if form in FORMS and days[0].isoformat() <= filed <= days[1].isoformat()
    ]


def press_release_in(index_page: str) -> str:
    """The file name of exhibit 99 or 99.1, by custom the press release."""
    return next((found[1] for row in _ROW.split(index_page) if (found := _EXHIBIT.search(row[:2000]))), "")


def _bare(name: str) -> str:
    return key_of(without_legal_form(name)).replace(" ", "")
