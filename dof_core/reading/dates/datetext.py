"""Dates as people and programs write them. Nothing is guessed: a date needs its day, month and year."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from dof_core.language.months import month_number
from dof_core.model.dates import Rung, Stamp
from dof_core.model.text import squeeze
from dof_core.model.urls import host_of
from dof_core.reading.dates.ladder import CONFIDENCE
from dof_core.reading.dates.zones import read_clock
from dof_core.reading.text import words

_YEARS = range(1990, 2100)
_BUDDHIST_ERA = 543
_ERAS = {"令和": 2018, "平成": 1988, "民國": 1911}

_NAME = r"(?:[^\W\d_]{3,12}|[\u0900-\u097f]{2,9}|[\u0e00-\u0e7f][\u0e00-\u0e7f.]{1,10}[\u0e00-\u0e7f])"
_ORDINAL = r"(?: ?(?i:st|nd|rd|th)|er|º|°|\.º|ste|de|e)?"
_FORMS = [
    re.compile(form)
    for form in (
        r"(?<!\d)(?P<year>\d{4})(?P<mark>[-/.–]) ?(?P<month>\d\d?)(?P=mark) ?(?P<day>\d\d?)(?!\d)",
        rf"(?<![\d:])(?P<day>\d\d?){_ORDINAL}[ ./-]{{0,3}}(?:(?:of|de) |d['’])?"
        # The Levant gives a month both of its Arabic names.
        rf"(?:[\u0620-\u064a ]{{2,13}}/ ?)?(?P<name>{_NAME})[ .,/-]{{0,3}}"
        r"(?:del? |พ\.ศ\. ?)?(?P<year>\d{4}(?!\d)|(?<=[-'’])\d\d(?![\d:-])|\d\d(?= \d\d:\d\d))",
        rf"(?<![^\W\d_])(?P<name>[^\W\d_]{{3,12}})(?: the |[ ./-]{{0,3}})(?P<day>\d\d?){_ORDINAL}"
        r"(?:[ .,/-]{1,3}| del? | \d\d:\d\d:\d\d (?:[A-Z]{3,4} |[+-]\d{4} )?)(?P<year>\d{4})(?!\d)",
        r"(?<![\d/])(?<!\d[.-])(?P<first>\d\d?) ?(?P<mark>[-/.]) ?(?P<second>\d\d?) ?(?P=mark)"
        r"(?P<year> ?\d{4}|\d\d)(?!\d|[./-]\d)",
        rf"(?<!\d)(?P<year>\d{{4}})[ .,/-]{{1,2}}(?P<name>{_NAME})[ ./-]{{1,2}}(?P<day>\d\d?)(?![\d:])",
        r"(?:(?P<era>令和|平成|民國) ?|(?<!\d))(?P<year>\d{1,4}|元) ?[年년] ?"
        r"(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일号]?",
        r"(?<!\d)(?P<day>\d\d?) (?i:tháng) (?P<month>\d\d?),? (?:năm )?(?P<year>\d{4})(?!\d)",
    )
]
_COMPACT = re.compile(r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?=T\d|\d{4}$|\d{6}Z?$|$)")
_NUMERIC = re.compile(r"[-/.] ?[0-9][0-9]? ?[-/.] ?[0-9][0-9]")
_MONTH_FOLDER = re.compile(r"/20(\d\d)/(\d\d)/")
_EPOCH = re.compile(r"(1\d{9})(?:\d{3})?")
_HAS_YEAR = re.compile(r"\d(?:\d\d\d|[-/.]\d\d?[-/.]\d\d|[- ]\w{3}[- ]\d\d|\d? ?年)|元年")
_WIDE_MARKS = str.maketrans("／．－：‑", "/.-:-")
_WIDE_MARK = re.compile("[／．－：‑]")
_FORM_CHARS = 40
"""No form reaches farther from its year."""
_MONTH_FIRST_COUNTRIES = {"us", "ph"}
# Countries with both habits, or with the year first; and domains that are sold to anyone.
_UNTELLING = words("ca za cn jp kr tw zh ja ko hu io ai co tv me fm ly to cc gg sh so ws im am vc la")


@dataclass(frozen=True, slots=True)
class DateStyle:
    """How a site writes its dates."""

    day_first: bool | None = None
    locale: str = ""
    """Its language and country in lower case, such as `en-in`, which settle what IST or CST means."""


ANY_STYLE = DateStyle()


@dataclass(frozen=True, slots=True)
class DateMention:
    """A date within a text. It has no day where it is impossible, or could be read both ways."""

    start: int
    end: int
    day: date | None
    moment: datetime | None = None

    def stamp(self, rung: Rung) -> Stamp | None:
        return Stamp(self.day, rung, self.moment, CONFIDENCE[rung]) if self.day else None


def parse_date(text: str, rung: Rung, style: DateStyle = ANY_STYLE) -> Stamp | None:
    """The first date in a field or a short text. `03/04/2026` is unknown unless the style says how to read it."""
    text = squeeze(text[:400])
    if epoch := _EPOCH.fullmatch(text):
        moment = datetime.fromtimestamp(int(epoch[1]), UTC)
        return Stamp(moment.date(), rung, moment if int(epoch[1]) % 86_400 else None, CONFIDENCE[rung])
    if machine_form := _FORMS[0].match(text) or _COMPACT.match(text):
        mentions = [mention] if (mention := _mention(machine_form, style)) else []
    else:
        mentions = find_dates(text, style)
    return mentions[0].stamp(rung) if mentions else None


def find_dates(text: str, style: DateStyle) -> list[DateMention]:
    """Every date in a text whose spaces are single, in order."""
    if not text.isascii() and _WIDE_MARK.search(text):
        text = text.translate(_WIDE_MARKS)
    if not (years := list(_HAS_YEAR.finditer(text))):
        return []
    start, end = max(years[0].start() - _FORM_CHARS, 0), years[-1].end() + _FORM_CHARS
    matches = (
        match for form in (_FORMS[:5] if text.isascii() else _FORMS) for match in form.finditer(text, start, end)
    )
    found: list[DateMention] = []
    for match in sorted(matches, key=re.Match.start):
        if not (found and match.start() < found[-1].end) and (mention := _mention(match, style)):
            found.append(mention)
    return found


def site_date_style(texts: Iterable[str], language: str, url: str) -> DateStyle:
    """Day or month first: by the site's other dates, else the month in the address, else its language or country."""
    language = language.lower().replace("_", "-")
    tongue, _, region = language.partition("-")
    ending = host_of(url).rpartition(".")[2]
    country = ending if len(ending) == 2 and ending.isalpha() and ending not in _UNTELLING else ""
    locale = "-".join(filter(None, (language, country)))
    written = [
        (int(match["first"]), int(match["second"]), match["year"][-2:], match["mark"])
        for text in texts
        if len(text) < 200 and _NUMERIC.search(text)
        for match in _FORMS[3].finditer(text)
    ]
    orders = {one > 12 for one, two, *_ in written if 1 <= min(one, two) <= 12 < max(one, two) <= 31}
    if not orders and (filed := _MONTH_FOLDER.search(url)):
        month = int(filed[2])
        # Outside English, dots mean that the day comes first, even on a page that was filed a month earlier.
        pairs = [(a, b) for a, b, year, mark in written if year == filed[1] and (mark != "." or tongue in ("", "en"))]
        orders = {two == month for one, two in pairs if (one == month) != (two == month)}
    if orders:
        return DateStyle(orders.pop() if len(orders) == 1 else None, locale)
    if tongue and tongue != "en" and tongue not in _UNTELLING and region != "us":
        return DateStyle(True, locale)
    if place := country or (region if region not in _UNTELLING else ""):
        return DateStyle(place not in _MONTH_FIRST_COUNTRIES, locale)
    return DateStyle(None, locale)


def _mention(match: re.Match[str], style: DateStyle) -> DateMention | None:
    parts = match.groupdict()
    year = _year(parts["year"].strip(), parts.get("era"))
    month: int | None
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        if len(parts["year"]) == 2 and parts["mark"] != "/" and len(parts["first"] + parts["second"]) < 4:
            return None  # more often a version number
        if first != second and max(first, second) <= 12 and style.day_first is None:
            return DateMention(match.start(), match.end(), None)
        day, month = (first, second) if first > 12 or (second <= 12 and style.day_first) else (second, first)
    else:
        day, month = int(parts["day"]), month_number(parts["name"]) if "name" in parts else int(parts["month"])
    if month is None or year not in _YEARS:
        return None
    try:
        found = date(year, month, day)
    except ValueError:
        return DateMention(match.start(), match.end(), None)
    moment, end = read_clock(match.string, match.end(), found, style.locale)
    return DateMention(match.start(), end, found, moment)


def _year(written: str, era: str | None) -> int:
    year = 1 if written == "元" else int(written)
    if era:
        return year + _ERAS[era]
    if len(written) == 2:
        return year + (1900 if year >= 70 else 2000)
    return year - _BUDDHIST_ERA if 2540 <= year < 2640 else year
