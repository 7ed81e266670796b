"""GDELT's bulk files: the few hundred bytes of each 15 KB row that matter, and the subjects that they name."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from html import unescape
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np
import zstandard

from dof_core.model.dates import Stamp
from dof_core.model.hits import Failed, Hit
from dof_core.model.subjects import Subject
from dof_core.model.text import squeeze
from dof_core.model.urls import is_web_url
from dof_core.names.forms import names_of
from dof_core.names.matcher import NameMatcher
from dof_core.names.vocabulary import LEGAL_FORMS
from dof_core.reading.dates.ladder import CONFIDENCE
from dof_core.signals.headlines import importance

MAX_UNZIPPED = 500_000_000
EVENT_IMPORTANCE = 0.5
"""A headline that names nobody must at least report an event."""

_COLUMNS = 27
_BATCH, _URL, _ORGANISATIONS, _NAMES, _EXTRAS = 1, 4, 14, 23, 26
_CHUNK = 1 << 18
_MAX_ROW = 5_000_000
_MAX_TITLE = 500
_EARLY_OFFSET = re.compile(rb",1?\d?\d;")
"""A name in the first 200 characters is what the article is about, whatever its headline calls it."""


class Mention(NamedTuple):
    subject_id: str
    hit: Hit


def read_headlines(zipped: bytes) -> bytes | Failed:
    """Each row's time, address, title and opening names, compressed for storing."""
    lines: list[bytes] = []
    rest = b""
    try:
        with ZipFile(BytesIO(zipped)) as archive:
            member = archive.infolist()[0]
            if member.file_size > MAX_UNZIPPED:
                return Failed("unreadable", f"a file unzips to more than {MAX_UNZIPPED // 1_000_000} MB")
            with archive.open(member) as stream:
                while len(rest) < _MAX_ROW and (chunk := stream.read(_CHUNK)):
                    block = rest + chunk
                    lines += _headlines(block)
                    rest = block[block.rfind(b"\n") + 1 :]
    except (BadZipFile, IndexError, EOFError, NotImplementedError, RuntimeError, ValueError, OSError, zlib.error):
        return Failed("unreadable", "a file is not a whole zip archive")
    lines += _headlines(rest + b"\n")
    if len(rest) >= _MAX_ROW or (member.file_size and not lines):
        return Failed("unreadable", f"a file does not hold rows of {_COLUMNS} columns")
    return zstandard.compress(b"\n".join(lines), 1)


class BulkMatcher:
    """Titles are read in context. An opening name comes with none, so it must be a distinctive name, whole."""

    def __init__(self, subjects: Sequence[Subject], titles: NameMatcher) -> None:
        self._titles = titles
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for subject in subjects:
            for form in names_of(subject).forms:
                if form.kind == "name" and not form.ambiguity:
                    self._by_name[form.key].add(subject.id)

    def mentions(self, headlines: bytes) -> list[Mention]:
        found = []
        for line in filter(None, zstandard.decompress(headlines).decode("utf-8", "replace").split("\n")):
            seen, published, url, title, opening = line.split("\t")
            title = unescape(title)
            named = self._titles.named_in(title)
            if not named and (early := self._named_in(opening)) and importance(title) >= EVENT_IMPORTANCE:
                named = early
            if named and is_web_url(url):
                hit = Hit(url, squeeze(title), _stamp(published, seen))
                found += [Mention(subject_id, hit) for subject_id in sorted(named)]
        return found

    def _named_in(self, opening: str) -> set[str]:
        named: set[str] = set()
        for name in filter(None, opening.lower().split(";")):
            start, _, last = name.rpartition(" ")
            named.update(self._by_name.get(start if last in LEGAL_FORMS else name, ()))
        return named


def _headlines(block: bytes) -> Iterator[bytes]:
    """Splitting would copy every column; finding the separators in bulk is several times faster."""
    codes = np.frombuffer(block, np.uint8)
    marks = np.flatnonzero(codes <= ord("\n"))
    marks = marks[codes[marks] >= ord("\t")]
    places, previous = marks.tolist(), -1
    for end in np.flatnonzero(codes[marks] == ord("\n")).tolist():
        if end - previous == _COLUMNS:
            ends = places[previous + 1 : end + 1]
            batch, url, organisations, names, extras = [
                block[ends[column - 1] + 1 : ends[column]] for column in (_BATCH, _URL, _ORGANISATIONS, _NAMES, _EXTRAS)
            ]
            before = _EARLY_OFFSET.split(b"%b;%b;" % (organisations, names))[:-1]
            opening = b";".join([text.rpartition(b";")[2] for text in before])
            published, title = _tag(extras, b"<PAGE_PRECISEPUBTIMESTAMP>"), _tag(extras, b"<PAGE_TITLE>")
            yield b"\t".join((batch, published, url, title, opening))
        previous = end


def _tag(extras: bytes, opening: bytes) -> bytes:
    return extras.rpartition(opening)[2].partition(b"</PAGE_")[0][:_MAX_TITLE] if opening in extras else b""


def _stamp(published: str, seen: str) -> Stamp | None:
    """The page's own time where it gives a possible one, else the time of the crawl."""
    stated, crawled = _moment(published), _moment(seen)
    moment = stated if stated and (not crawled or stated <= crawled + timedelta(days=1)) else crawled
    return Stamp(moment.date(), "search", moment, CONFIDENCE["search"]) if moment else None


def _moment(digits: str) -> datetime | None:
    try:
        return datetime.fromisoformat(f"{digits[:8]}T{digits[8:]}").replace(tzinfo=UTC) if digits else None
    except ValueError:
        return None
