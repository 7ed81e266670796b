"""GDELT's bulk files and its search."""

import re
from datetime import UTC, datetime, time, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dof_core.model.urls import host_of
from dof_demo.exchange import NOT_FOUND, Extension, HttpReply, HttpRequest
from dof_demo.services.index import ANY_AGE, search
from dof_demo.truth import THIRD_PARTY, Publication

FILES_HOST, SEARCH_HOST = "data.gdelt.example", "api.gdelt.example"
FILE_MINUTES = 720
"""A small world fills two files a day, not 96."""
STAMP = "%Y%m%d%H%M%S"


class GdeltFiles(Extension):
    def settings(self) -> dict[str, Any]:
        return {"sources": {"gdelt": {"url": f"http://{FILES_HOST}/gdeltv2", "file_minutes": FILE_MINUTES}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if request.host != FILES_HOST:
            return None
        newest = datetime.combine(self.world.today + timedelta(days=1), time.min, UTC)
        if request.path == "/gdeltv2/lastupdate.txt":
            names = (f"{newest:{STAMP}}.{name}" for name in ("export.CSV.zip", "mentions.CSV.zip", "gkg.csv.zip"))
            size = len(self._file(newest))
            lines = "".join(f"{size} {'0' * 32} http://{FILES_HOST}/gdeltv2/{name}\n" for name in names)
            return HttpReply(lines, "text/plain", kind="gdelt_index")
        asked = re.fullmatch(r"/gdeltv2/(\d{14})\.gkg\.csv\.zip", request.path)
        slot = datetime.strptime(asked[1], STAMP).replace(tzinfo=UTC) if asked else None
        if not slot or slot > newest or slot.timestamp() % (FILE_MINUTES * 60):
            return NOT_FOUND
        return HttpReply(self._file(slot), "application/zip", kind="gdelt_file")

    def _file(self, slot: datetime) -> bytes:
        start = slot - timedelta(minutes=FILE_MINUTES)
        crawled = [
            one for one in self.world.on_day(start.date()) if one.kind in THIRD_PARTY and start <= one.moment < slot
        ]
        rows = [_row_of(slot, document) for document in crawled]
        rows.append(bulk_row(slot, f"http://cafe-notes.example/{slot:{STAMP}}", "Café owners brace for a wet week"))
        # Real files hold the odd broken row, and bytes that are no UTF-8.
        return zipped(f"{slot:{STAMP}}.gkg.csv", b"a row\tcut short \xe9\n" + b"".join(rows))


class GdeltSearch(Extension):
    def settings(self) -> dict[str, Any]:
        url = f"http://{SEARCH_HOST}/api/v2/doc/doc"
        return {"sources": {"gdelt_doc": {"url": url, "gap_seconds": 0, "reach_days": ANY_AGE}}}

    def answer(self, request: HttpRequest) -> HttpReply | None:
        if (request.host, request.path) != (SEARCH_HOST, "/api/v2/doc/doc"):
            return None
        query, most = request.query.get("query", ""), request.number("maxrecords", 75)
        if complaint := _complaint(query, most):
            return HttpReply(complaint, kind="gdelt_search")
        first, last = request.query.get("startdatetime", ""), request.query.get("enddatetime", "9")
        articles = [
            {
                "url": document.url,
                "title": re.sub(r" ?([.,:$-]) ?", r" \1 ", document.title),
                "seendate": f"{document.moment:%Y%m%dT%H%M%SZ}",
                "domain": host_of(document.url),
                "language": "English",
            }
            for document in search(self.world, query)
            if first <= f"{document.moment:{STAMP}}" <= last
        ]
        return HttpReply.json({"articles": articles[:most]} if articles else {}, kind="gdelt_search")


def bulk_row(slot: datetime, url: str, title: str, *, published: datetime | None = None, **columns: str) -> bytes:
    """One row of 27 columns. Others are given by their index, as `c14="Acme,12"`."""
    stated = f"<PAGE_PRECISEPUBTIMESTAMP>{published:{STAMP}}</PAGE_PRECISEPUBTIMESTAMP>" if published else ""
    escaped = title.replace("&", "&amp;").encode("ascii", "xmlcharrefreplace").decode()
    given = {"c0": f"{slot:{STAMP}}-1", "c1": f"{slot:{STAMP}}", "c2": "1", "c3": host_of(url), "c4": url}
    given |= {"c26": f"{columns.pop('c26', '')}{stated}<PAGE_TITLE>{escaped}</PAGE_TITLE>", **columns}
    return "\t".join(given.get(f"c{index}", "") for index in range(27)).encode() + b"\n"


def zipped(name: str, content: bytes) -> bytes:
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return file.getvalue()


def _row_of(slot: datetime, document: Publication) -> bytes:
    name = document.company.name
    return bulk_row(slot, document.url, document.title, published=document.moment, c13=name.lower(), c14=f"{name},250")


def _complaint(query: str, most: int) -> str:
    if most > 250:
        return "No more than 250 records can be given.\n"
    if (" OR " in query) != query.startswith("("):
        return "Terms joined by OR, and only those, must stand in parentheses.\n"
    return "A phrase is too short.\n" if any(len(phrase) < 5 for phrase in re.findall(r'"([^"]*)"', query)) else ""
