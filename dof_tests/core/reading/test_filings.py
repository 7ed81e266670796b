import pytest

from dof_core.reading.article.markdown import plain_text
from dof_core.reading.filings import items_in
from dof_core.reading.page import read_page

URL = "https://sec.example/Archives/edgar/data/7/000000000726000001/report.htm"
LEAD = "LEEDS, May 5, 2026 - Velmora Systems today said that it has bought Corvane."


def read(*paragraphs):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    envelope = "<DOCUMENT>\n<TYPE>EX-99.1\n<FILENAME>x.htm\n<DESCRIPTION>VELMORA ISSUES A RELEASE\n<TEXT>\n"
    return read_page(f"{envelope}<html><title>EX-99.1</title><body>{body}</body></html>".encode(), URL)


def test_a_form_is_its_items_without_cover_exhibit_list_or_signatures():
    page = read(
        "FORM 8-K",
        "Pursuant to Section 13 or 15(d) of the Securities Exchange Act of 1934",
        "<table><tr><td>Item&nbsp;5.02(b)</td><td>Departure of Directors or Certain Officers.</td></tr></table>",
        "Ada Moss resigned as Chief Financial Officer.",
        "Item 8.01 Other Events. The board declared a dividend.",
        "Item 9.01 Financial Statements and Exhibits",
        "SIGNATURES",
        "Item 1.01 is not a heading here",
    )
    items = items_in(plain_text(page.markdown).splitlines())
    assert page.title == ""
    assert [(item.number, item.caption, item.paragraphs) for item in items] == [
        ("5.02", "Departure of Directors or Certain Officers", ["Ada Moss resigned as Chief Financial Officer."]),
        ("8.01", "Other Events", ["The board declared a dividend."]),
    ]


@pytest.mark.parametrize(
    "headline", [["Velmora Completes Purchase of Corvane"], ["Velmora Completes Purchase of", "Corvane"]]
)
def test_an_exhibits_headline_is_found_below_its_letterhead(headline):
    page = read("Exhibit 99.1", "Velmora Systems Inc.", "Contact: Velmora press office, 555-010-0199", *headline, LEAD)
    assert (page.title, plain_text(page.markdown)) == ("Velmora Completes Purchase of Corvane", LEAD)


@pytest.mark.parametrize(("tail", "is_kept"), [("Freight Services", True), ("May 5, 2026", False)])
def test_a_headlines_short_last_line_belongs_to_it_unless_it_is_a_date(tail, is_kept):
    opening = "Velmora Completes Purchase of Corvane"
    assert read(f"{opening}<br>{tail}", LEAD).title == (f"{opening} {tail}" if is_kept else opening)


def test_an_exhibit_may_have_no_headline():
    assert read("Exhibit 99.1", "Velmora Systems Inc.", "Revenue by segment").title == ""


def test_a_foreign_issuers_notice_follows_its_cover():
    cover = [
        "FORM 6-K",
        "Indicate by check mark whether the registrant files annual reports",
        "Form 20-F ☒ Form 40-F ☐",
    ]
    page = read(*cover, "Velmora Completes Purchase of Corvane", LEAD, "SIGNATURES")
    assert (page.title, plain_text(page.markdown)) == ("Velmora Completes Purchase of Corvane", LEAD)
