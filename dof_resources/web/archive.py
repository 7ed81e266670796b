"""A web archive that answers in place of the web."""

import gzip
import re
import zlib
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from dof_core.model.errors import BadInput
from dof_core.model.hashing import digest
from dof_core.model.hits import Failed, too_large
from dof_core.model.response import Response
from dof_core.model.text import squeeze
from dof_core.model.urls import canonical_url

INVENTORY_URI = "urn:dof:inventory:{week}"
"""The record in which an exported week carries its links, since searches and past feeds cannot be asked again."""
OPENING_BYTES = 65_536
RECORDS_TO_FIRST_RESPONSE = 1000

_FIRST_RECORD = re.compile(rb"\s*WARC/\d")


class Archive:
    """Only offsets are held in memory; a body is read when it is asked for."""

    def __init__(self, file: Path) -> None:
        from warcio.archiveiterator import ArchiveIterator

        check_is_archive(file)
        self._file = file
        self._offsets: dict[str, int] = {}
        ranks: dict[str, tuple[bool, datetime]] = {}
        try:
            with file.open("rb") as stream:
                records = ArchiveIterator(stream)
                for number, record in enumerate(records):
                    if number >= RECORDS_TO_FIRST_RESPONSE and not ranks:
                        break
                    uri = record.rec_headers.get_header("WARC-Target-URI", "").strip("<>")
                    if record.rec_type != "response" and not uri.startswith("urn:dof:"):
                        continue
                    # Of two spellings of one address, one often redirects to the other.
                    url, rank = canonical_url(uri), (_status(record) == 200, _fetched_at(record))
                    offset = records.get_record_offset()
                    if record.raw_stream.limit:
                        raise EOFError("it is cut short")
                    if url not in ranks or rank > ranks[url]:
                        ranks[url], self._offsets[url] = rank, offset
        except Exception as error:
            raise _unreadable(file, error) from None
        if not ranks:
            raise BadInput(f"{file} holds no recorded response. Give a WARC file.")
        self.recorded_at = max(moment for _, moment in ranks.values())
        self.identity = digest(sorted(self._offsets.items()), self.recorded_at)

    def holds_under(self, url: str) -> bool:
        prefix = canonical_url(url)
        return any(held.startswith(prefix) for held in self._offsets)

    def answer(self, url: str, max_bytes: int) -> Response | Failed:
        from warcio.archiveiterator import ArchiveIterator

        offset = self._offsets.get(canonical_url(url))
        if offset is None:
            return Response(url=url, status=404, body=b"", fetched_at=self.recorded_at)
        with self._file.open("rb") as stream:
            stream.seek(offset)
            record = next(ArchiveIterator(stream))
            body = record.content_stream().read(max_bytes + 1)
        if len(body) > max_bytes:
            return too_large(max_bytes)
        headers = record.http_headers.headers if record.http_headers else ()
        return Response(
            url=record.rec_headers.get_header("WARC-Target-URI").strip("<>"),
            status=_status(record),
            headers={name.lower(): value for name, value in headers},
            body=body,
            fetched_at=_fetched_at(record),
        )


def check_is_archive(file: Path) -> None:
    """By its opening alone: the WARC reader takes minutes over a large file without line breaks."""
    try:
        with file.open("rb") as stream:
            is_packed = stream.peek(2).startswith(b"\x1f\x8b")
            opening = (gzip.GzipFile(fileobj=stream) if is_packed else stream).read(OPENING_BYTES)
    except (OSError, EOFError, zlib.error) as error:
        raise _unreadable(file, error) from None
    if not _FIRST_RECORD.match(opening) or b"\n\n" not in opening.lstrip().replace(b"\r", b""):
        raise _unreadable(file, ValueError("it opens with no WARC record"))


def is_export(file: Path) -> bool:
    try:
        return Archive(file).holds_under(INVENTORY_URI.format(week=""))
    except BadInput:
        return False


def load_archive(file: Path) -> Archive:
    """Indexed once for all the weeks of a run."""
    return _load(file, file.stat().st_mtime_ns if file.exists() else 0)


@lru_cache(maxsize=2)
def _load(file: Path, _modified: int) -> Archive:
    return Archive(file)


def _unreadable(file: Path, error: Exception) -> BadInput:
    cause = getattr(error, "strerror", None) or squeeze(str(error))[:120]
    return BadInput(f"{file} cannot be read as a web archive: {cause}. Give a WARC file.")


def _status(record: Any) -> int:
    return int(record.http_headers.get_statuscode()) if record.http_headers else 200


def _fetched_at(record: Any) -> datetime:
    return datetime.fromisoformat(record.rec_headers.get_header("WARC-Date")).replace(tzinfo=UTC)
