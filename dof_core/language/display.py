"""Outside text, made fit to show."""

import re
from datetime import date

from dof_core.model.text import squeeze

MAX_LINK = 2_000
"""Office refuses to open longer addresses."""

# Control characters and lone surrogates break XML; direction overrides make text read as other text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_WEB_SITE = re.compile(r"https?://(?:[\w-]+(?:\.[\w-]+)*\.?|\[[0-9a-f:]+\])(?::\d{1,5})?(?=[/?#]|$)", re.IGNORECASE)
_UNSAFE = re.compile(r"""[ "<>\\^`{|}]|%(?![0-9A-Fa-f]{2})|#(?=.*#)""")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def plain(text: str, limit: int = 8_000) -> str:
    """One line of at most `limit` characters. A control character becomes a space, so words stay apart."""
    if not text.isprintable():
        text = squeeze(_UNPRINTABLE.sub(" ", text))
    return clipped(text, limit)


def clipped(text: str, limit: int) -> str:
    """At most `limit` characters, cut at a word where that loses little."""
    text = text.strip()
    if len(text) <= limit:
        return text
    kept = text[: limit - 1]
    whole_words = kept.rpartition(" ")[0]
    return (whole_words if len(whole_words) > limit * 0.7 else kept).rstrip(" ,;:") + "…"


def safe_link(url: str) -> str:
    """The address, spelled as Office needs it, if a click on it can only open a web page. Else nothing."""
    if len(url) > MAX_LINK or not url.isprintable() or not (site := _WEB_SITE.match(url)):
        return ""
    link = site[0] + _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", url[site.end() :])
    return link if len(link) <= MAX_LINK else ""


def label(key: str) -> str:
    """`single_source` gives `Single source`."""
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:]


def day_text(day: date, *, year: bool = True) -> str:
    """The same words in every locale."""
    return f"{day.day} {_MONTHS[day.month - 1]}" + (f" {day.year}" if year else "")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def at_most(lines: list[str], most: int) -> list[str]:
    return lines[:most] + [f"... and {len(lines) - most:,} more."] * (len(lines) > most)
