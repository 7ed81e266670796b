from datetime import date

import pymupdf
import pytest

from dof_core.reading import pdf
from dof_core.reading.dates.ladder import choose_date
from dof_core.reading.page import read_page

URL = "https://velmora.example/files/release"
TITLE = "Velmora Logistics opens a cold-storage depot at Port Ansel for northern grocers"


def document(text, pages=1, **saving):
    made = pymupdf.open()
    for _ in range(pages):
        page = made.new_page()
        page.insert_text((72, 60), "PRESS RELEASE", fontsize=24)
        page.insert_textbox((72, 90, 520, 160), TITLE, fontsize=16)
        page.insert_textbox((72, 170, 520, 700), text, fontsize=11)
    made.set_metadata({"title": "Microsoft Word - final2.docx", "creationDate": "D:20261215100000Z"})
    return made.tobytes(**saving)


@pytest.mark.parametrize(
    ("opening", "day", "rung"),
    [
        ("OSLO, 17 December 2026 - ", 17, "dateline"),
        ("17 December 2026\n\n", 17, "dateline"),
        ("On 3 December 2026, ", 15, "pdf"),
        ("Updated 22 December 2026\n\n", 15, "pdf"),
    ],
)
def test_a_release_gives_its_text_title_and_date(story, opening, day, rung):
    page = read_page(document(opening + story), URL, "application/octet-stream")
    stamp = choose_date(page.stamps, seen_on=None)
    assert (page.title, stamp.day, stamp.rung) == (TITLE, date(2026, 12, day), rung)
    assert page.markdown.endswith(story)


def test_a_scan(story):
    picture = pymupdf.open(stream=document(story))[0].get_pixmap(dpi=20)
    scan = pymupdf.open()
    scan.new_page().insert_image((0, 0, 595, 842), pixmap=picture)
    assert read_page(scan.tobytes(), URL).problem.kind == "scanned"


def test_only_a_password_to_open_it_makes_a_pdf_unreadable(story):
    locks = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner"}
    assert read_page(document(story, user_pw="user", **locks), URL).problem.kind == "encrypted"
    assert read_page(document(story, **locks), URL).title == TITLE


def test_a_damaged_pdf(story, capfd):
    assert read_page(document(story, deflate=True)[:200], URL).problem.kind == "unreadable"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("limit", ["MAX_PAGES", "MAX_BYTES"])
def test_a_pdf_past_a_limit(story, monkeypatch, limit):
    monkeypatch.setattr(pdf, limit, 1)
    assert read_page(document(story, pages=2), URL).problem.kind == "too_large"


def test_a_page_served_as_a_pdf_is_read_as_what_it_is(release, story):
    assert read_page(release(), f"{URL}.pdf", "application/pdf").markdown == story
