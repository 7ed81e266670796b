"""A PDF's text, title and dates."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock
from typing import Any

from dof_core.model.dates import Stamp
from dof_core.model.text import squeeze
from dof_core.reading.article.headline import MAX_CHARS
from dof_core.reading.article.markdown import escape_line
from dof_core.reading.dates.datelines import label_of, opens_story
from dof_core.reading.dates.datetext import find_dates, parse_date, site_date_style
from dof_core.reading.pdf_lines import read_lines
from dof_core.reading.problems import Problem, size_problem

MAX_BYTES = 50_000_000
MAX_PAGES = 500

_OPENING_PARAGRAPHS = 12
_BULLETS = "•▪◦●■‣·\uf0b7\uf0a7"
_LETTERHEADS = (
    "press release", "news release", "media release", "for immediate release", "pressemitteilung",
    "presseinformation", "communiqué de presse", "comunicado de prensa", "comunicato stampa", "persbericht",
)  # fmt: skip
_DAMAGED = Problem("unreadable", "the PDF is damaged or cut short")
# MuPDF keeps global state, and is not safe across threads.
_ONE_AT_A_TIME = Lock()


@dataclass(frozen=True, slots=True)
class Pdf:
    title: str
    markdown: str
    stamps: tuple[Stamp, ...]


@dataclass(frozen=True, slots=True)
class _Paragraph:
    text: str
    size: int
    bold: bool
    page: int


def is_pdf(body: bytes) -> bool:
    """By its bytes: servers label PDFs as anything, and error pages as PDFs."""
    start = body.find(b"%PDF-", 0, 1024)
    return start >= 0 and b"<" not in body[:start]


def read_pdf(body: bytes, url: str) -> Pdf | Problem:
    if problem := size_problem(body, MAX_BYTES, "PDF"):
        return problem
    import pymupdf

    with _ONE_AT_A_TIME:
        pymupdf.TOOLS.mupdf_display_errors(False)
        try:
            with pymupdf.open(stream=body, filetype="pdf") as document:
                return _read(document, url, pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_DEHYPHENATE)
        except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
            return _DAMAGED
        finally:
            pymupdf.TOOLS.reset_mupdf_warnings()


def _read(document: Any, url: str, flags: int) -> Pdf | Problem:
    if document.needs_pass:
        return Problem("encrypted", "the PDF is encrypted and needs a password")
    if document.page_count > MAX_PAGES:
        return Problem("too_large", f"the PDF has more than {MAX_PAGES} pages")
    paragraphs = [found for page in document for found in _paragraphs(page.get_text("dict", flags=flags), page.number)]
    if sum(len(paragraph.text) for paragraph in paragraphs) < 40 * max(document.page_count, 1):
        if any(page.get_images() for page in document):
            return Problem("scanned", "the PDF is a scan: it holds pictures of pages and no text")
        if not paragraphs:
            return _DAMAGED if document.is_repaired else Problem("empty", "the PDF has no text")
    sizes: Counter[int] = Counter()
    for paragraph in paragraphs:
        sizes[paragraph.size] += len(paragraph.text)
    usual = sizes.most_common(1)[0][0]
    title = _title(paragraphs, usual)
    metadata = document.metadata or {}
    created = parse_date((metadata.get("creationDate") or "").removeprefix("D:")[:8], "pdf")
    untitled = squeeze(metadata.get("title") or "") or paragraphs[0].text
    return Pdf(
        title=title.text if title else untitled[:MAX_CHARS],
        markdown="\n\n".join(_markdown(p, usual) for p in paragraphs if p is not title or len(paragraphs) == 1),
        stamps=tuple(filter(None, (_dateline(paragraphs, document.language or "", url), created))),
    )


def _paragraphs(page: dict[str, Any], number: int) -> Iterator[_Paragraph]:
    """Lines in one type that follow closely; some programs write each line as a block of its own."""
    lines: list[str] = []
    style, bottom = (0, False), 0.0
    for line in read_lines(page):
        own, gap = (line.size, line.bold), line.top - bottom
        # A sentence runs on from the foot of one column to the head of the next.
        runs_on = bool(lines) and gap < 0 and not lines[-1].endswith((".", "!", "?", "”")) and line.text[0].islower()
        is_close = runs_on or -2 * line.size < gap < 0.45 * line.size
        if lines and (own != style or not is_close or line.text[0] in _BULLETS):
            yield _Paragraph(" ".join(lines), *style, number)
            lines = []
        lines.append(line.text)
        style, bottom = own, line.bottom
    if lines:
        yield _Paragraph(" ".join(lines), *style, number)


def _title(paragraphs: list[_Paragraph], usual: int) -> _Paragraph | None:
    """The largest type near the top that is no letterhead."""
    headings = [
        paragraph
        for paragraph in paragraphs[:_OPENING_PARAGRAPHS]
        if _is_heading(paragraph, usual) and paragraph.text.lower().strip(" :") not in _LETTERHEADS
    ]
    return max(headings, key=lambda heading: (len(heading.text.split()) > 3, heading.size), default=None)


def _is_heading(paragraph: _Paragraph, usual: int) -> bool:
    return len(paragraph.text) <= MAX_CHARS and (paragraph.size > usual or (paragraph.bold and paragraph.size == usual))


def _markdown(paragraph: _Paragraph, usual: int) -> str:
    if paragraph.text[0] in _BULLETS:
        return f"- {escape_line(paragraph.text[1:].strip())}"
    return f"{'## ' if _is_heading(paragraph, usual) else ''}{escape_line(paragraph.text)}"


def _dateline(paragraphs: list[_Paragraph], language: str, url: str) -> Stamp | None:
    opening = [paragraph.text[:400] for paragraph in paragraphs[:_OPENING_PARAGRAPHS] if paragraph.page == 0]
    style = site_date_style(opening, language, url)
    for text in opening:
        for mention in find_dates(text, style)[:1]:
            label = label_of(text, mention)
            is_line = len(text) - (mention.end - mention.start) < 40 and not text.endswith(".")
            # Where lines are set evenly, a dateline runs on from the heading above it.
            capitals = (at + 1 for at in range(mention.start) if text[at] == " " and text[at + 1 : at + 3].isupper())
            is_dateline = any(opens_story(text, mention, start) for start in (0, *capitals))
            if label in {"none", "published"} and (is_line or is_dateline):
                return mention.stamp("dateline")
    return None
