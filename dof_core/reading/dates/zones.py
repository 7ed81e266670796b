"""The time of day and zone that follow a date."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_CLOCK = re.compile(
    r"(?:T|[\s,|·•@–-]{1,4}(?:(?:at|um|à|a las|às|alle|om|kl\.?) )?)"
    r"(?P<hour>\d\d?)(?::|(?<=T\d\d))(?P<minute>\d\d)(?::?(?P<second>\d\d)(?:[.,]\d{1,9})?)?"
    r"(?: ?(?P<half>[AaPp])\.?[Mm]\b\.?| Uhr)?"
    r"(?: ?(?:GMT|UTC)? ?(?P<sign>[+−-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d:])"
    r"| ?\(?(?P<zone>[A-Z]{1,4}|Eastern|Pacific)\b)?"
)
_HOURS_EAST = {
    **dict.fromkeys(("Z", "UT", "UTC", "GMT", "WET"), 0),
    **dict.fromkeys(("BST", "CET", "MEZ", "WEST", "WAT"), 1),
    **dict.fromkeys(("CEST", "MESZ", "EET", "SAST"), 2),
    **dict.fromkeys(("EEST", "MSK", "TRT", "EAT"), 3),
    **dict.fromkeys(("HKT", "SGT", "MYT", "PHT", "AWST"), 8),
    "GST": 4,
    "PKT": 5,
    "ICT": 7,
    "WIB": 7,
    "JST": 9,
    "KST": 9,
    "ACST": 9.5,
    "ACDT": 10.5,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
    "BRT": -3,
    "ADT": -3,
    "EDT": -4,
    "EST": -5,
    "CDT": -5,
    "CST": -6,
    "MDT": -6,
    "MST": -7,
    "PDT": -7,
    "PST": -8,
    "AKDT": -8,
    "AKST": -9,
    "HST": -10,
}
# Abbreviations that mean one thing here and another there, by language or country.
_LOCAL_HOURS_EAST: dict[str, dict[str, float]] = {
    "IST": {"in": 5.5, "hi": 5.5, "ie": 1, "ga": 1, "il": 2, "he": 2},
    "CST": {"cn": 8, "tw": 8, "zh": 8},
    "BST": {"bd": 6, "bn": 6},
    "PST": {"ph": 8},
}
_REGIONS = {
    **dict.fromkeys(("ET", "Eastern"), "America/New_York"),
    **dict.fromkeys(("PT", "Pacific"), "America/Los_Angeles"),
    "CT": "America/Chicago",
    "MT": "America/Denver",
}


def read_clock(text: str, position: int, day: date, locale: str) -> tuple[datetime | None, int]:
    """The instant, where a time and a known zone follow `position`, and where they end."""
    clock = _CLOCK.match(text, position)
    if not clock:
        return None, position
    hour, minute, second = int(clock["hour"]), int(clock["minute"]), int(clock["second"] or 0)
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] in "Pp" else 0)
    zone = _zone(clock, locale)
    if zone is None or hour > 23 or minute > 59 or second > 59:
        return None, clock.end("minute")
    moment = datetime.combine(day, time(hour, minute, second), zone)
    # Site generators write a bare day as midnight UTC. As an instant it would fall on the day before in America.
    if not (hour or minute or second or moment.utcoffset()):
        return None, clock.end()
    return moment.astimezone(UTC), clock.end()


def _zone(clock: re.Match[str], locale: str) -> tzinfo | None:
    name = clock["zone"]
    if name in _REGIONS:
        return ZoneInfo(_REGIONS[name])
    if clock["sign"]:
        size = int(clock["hours"]) + int(clock["minutes"] or 0) / 60
        hours = None if size > 14 else size if clock["sign"] == "+" else -size
    else:
        local = _LOCAL_HOURS_EAST.get(name, {})
        hours = next((local[part] for part in reversed(locale.split("-")) if part in local), _HOURS_EAST.get(name))
    return None if hours is None else timezone(timedelta(hours=hours))
