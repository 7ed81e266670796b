"""The date that an address holds."""

import re

from dof_core.model.dates import Stamp
from dof_core.reading.dates.datetext import parse_date

_YEAR = r"(?:199\d|20[0-4]\d)"
_WRITTEN = re.compile(
    rf"(?<![\da-z]){_YEAR}(?:([-/_.])(?:\d\d?|[a-z]{{3,9}})\1\d\d?(?=[/.?&]|$)|([-_])\d\d\2\d\d(?!\d)|/\d\d-\d\d(?=/))"
    rf"|(?<=[/=])(?:\d\d?-[a-z]{{3,9}}|[a-z]{{3,9}}-\d\d?|\d\d-\d\d)-{_YEAR}(?=/|$)"
    rf"|(?<=/)\d\d-\d\d-{_YEAR}(?=-)"
)
_COMPACT = re.compile(rf"(?<=[/_=-])({_YEAR})(?!/\d\d/)(?:/|-(?=\d\d/\d\d/))?([01]\d)/?([0-3]\d)(?=[/_.&-]|$)")
# A story's number that begins with its day and minute.
_NUMBERED = re.compile(rf"(?<=/)[a-z]{{0,4}}({_YEAR})([01]\d)([0-3]\d)(?:[01]\d|2[0-3])[0-5]\d{{3,9}}(?:\.\w+)?$")
_UPLOADS = re.compile(rf"/uploads/{_YEAR}/\d\d/")


def url_stamp(url: str) -> Stamp | None:
    """A whole date only: a year and month are not enough."""
    path = _UPLOADS.sub("/", "/" + url[:2000].lower().split("/", 3)[-1])
    if written := _WRITTEN.search(path):
        return parse_date(re.sub("[/_.]", "-", written[0]), "url")
    compact = _COMPACT.search(path) or _NUMBERED.search(path)
    return parse_date("-".join(compact.groups()), "url") if compact else None
