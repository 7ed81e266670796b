import pymupdf
import pytest

from dof_core.reading.page import read_page

TITLE = "Velmora to Buy Tarn Freight to Grow"
LINES = [f"the depot opens on day {n} and" for n in range(12)]


def read(placed):
    """Each of `placed` is a text, its x and y, and its size, in the order in which the file stores them."""
    document = pymupdf.open()
    page = document.new_page()
    for text, x, y, size in placed:
        page.insert_text((x, y), text, fontsize=size)
    return read_page(document.tobytes(), "https://velmora.example/release.pdf")


def by_word(text):
    words = text.split()
    return [
        (word, 50 + pymupdf.get_text_length(text[: len(" ".join(words[:n])) + bool(n)], fontsize=16))
        for n, word in enumerate(words)
    ]


@pytest.mark.parametrize("parts", [[(TITLE, 50)], by_word(TITLE)], ids=["line", "word"])
@pytest.mark.parametrize("shifts", [(0, 0.3), (0, 0.4, 0.8), (1, 0)])
def test_text_drawn_again_is_read_once(parts, shifts):
    title = [(text, x + shift, 60 + shift, 16) for text, x in parts for shift in shifts]
    page = read([*title, *((line, 50, 100 + 12 * n, 10) for n, line in enumerate(LINES))])
    assert (page.title, page.markdown) == (TITLE, " ".join(LINES))


@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize("by_row", [True, False])
def test_columns_are_read_one_after_the_other(columns, by_row):
    height = len(LINES) // columns
    placed = [(line, 50 + 170 * (n // height), 100 + 12 * (n % height), 10) for n, line in enumerate(LINES)]
    page = read([(TITLE, 50, 60, 16), *sorted(placed, key=lambda line: line[2] * by_row)])
    assert page.markdown == " ".join(LINES)


def test_a_tables_rows_stay_rows():
    rows = [(f"Sales of parts in region {n}", f"{n}1.5", f"{n}2.5") for n in range(6)]
    cells = [(cell, 50 + 200 * x, 100 + 12 * y, 10) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    assert read([(TITLE, 50, 60, 16), *cells]).markdown == " ".join(cell for cell, *_ in cells)
