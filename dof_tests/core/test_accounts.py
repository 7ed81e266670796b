import io

import pytest
from openpyxl import Workbook

from dof_core.inputs import accounts, sheets
from dof_core.inputs.accounts import read_accounts
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.errors import BadInput
from dof_core.model.subjects import Subject
from dof_core.render.sheets.account_list import accounts_csv

CLEAN = (
    "company,vertical,website\n"
    "Mécavrille,Industrial & Automotive,https://mecavrille.example/\n"
    '"Ørlund, Inc.",Technology,https://orlund.example/\n'
)
EXPECTED = [
    Subject(name="Mécavrille", vertical="Industrial & Automotive", website="https://mecavrille.example/"),
    Subject(name="Ørlund, Inc.", vertical="Technology", website="https://orlund.example/"),
]
SEMICOLONS = CLEAN.replace(",", ";").replace('"Ørlund; Inc."', "Ørlund, Inc.")


def read(content):
    return read_accounts(content.encode() if isinstance(content, str) else content, "list.csv", default_taxonomy())


def workbook(**rows_by_sheet):
    book = Workbook()
    book.remove(book.active)
    for name, rows in rows_by_sheet.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


ROWS = [["Company", "Vertical", "Website"], *([s.name, s.vertical, s.website] for s in EXPECTED)]
SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "separator line": "sep=;\n" + SEMICOLONS,
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "title": "Key accounts, 2027\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "common names": CLEAN.replace("company,vertical,website", "ACCOUNT NAME,Industry,URL"),
    "spaces": CLEAN.replace(",T", " , T").replace(",h", " , h").replace("Méc", " Méc"),
    "and": CLEAN.replace("Industrial & Automotive", "industrial and automotive"),
    "bare domains": CLEAN.replace("https://", "").replace("example/", "EXAMPLE"),
    "repeated": CLEAN + "MÉCAVRILLE,Industrial & Automotive,\nØrlund,Technology,www.orlund.example\n",
    "header again": CLEAN + CLEAN,
    "second sheet": workbook(Notes=[["Read me"]], List=[["Key accounts"], [], *ROWS]),
    "crm": workbook(
        Export=[
            ["Name", "Tier", "Products", *(f"Field {n}" for n in range(34)), "Account Name", "Industry", "Website"],
            *(["A contact", 3, "Routers", *range(34), *row] for row in ROWS[1:]),
        ]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_list_as_people_save_it_reads_like_the_clean_one(form):
    assert read(SAVED[form]) == EXPECTED


def test_optional_columns_survive_the_copy_that_a_report_keeps():
    listed = read(
        "Company,Sector,Newsroom,Aliases,Ticker,Cadence,Account Owner,Careers URL\n"
        'Velmora,Technology,"velmora.example/news; velmora.example/ir","VM, Velmora, Inc.",vlm,Weekly,Ana,v.example/j\n'
    )
    assert listed[0].newsrooms == ("https://velmora.example/news", "https://velmora.example/ir")
    assert (listed[0].aliases, listed[0].ticker, listed[0].tier) == (("VM", "Velmora, Inc."), "VLM", 2)
    assert (listed[0].owner, listed[0].pages) == ("Ana", ("https://v.example/j",))
    assert read(accounts_csv(listed)) == listed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("company,vertical\n", "lists no account"),
        ("company,city\nA,B\n", "no column headed 'vertical'"),
        (CLEAN + ",Technology,a.example\n", "row 4: the company's name is missing"),
        (CLEAN + "Mécavrille,Technology,\n", "row 4: Mécavrille is also in row 2"),
        (CLEAN + '"Velmora,Technology,\nOther,Technology,\n', "row 4: .*quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81\x8d", "is not text"),
        (b"PK\x03\x04 cut short", "not a readable .xlsx"),
        (workbook(Europe=ROWS, Asia=ROWS), "'Europe' and 'Asia' each hold a list"),
    ],
    ids=range(9),
)
def test_a_bad_list_is_refused_by_row_and_cause(content, message):
    with pytest.raises(BadInput, match=f"list.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("module", "limit"), [(accounts, "MAX_ACCOUNTS"), (sheets, "MAX_ROWS"), (sheets, "MAX_COLUMNS")]
)
def test_a_list_past_a_limit_is_refused(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(BadInput, match="more than"):
        read(CLEAN)


@pytest.mark.parametrize("remark", ["n", "ask Ana", "ftp://velmora.example", "ana@velmora.example"])
def test_a_remark_in_place_of_an_address_is_named_and_the_account_kept(remark):
    warnings, content = [], f"{CLEAN}Velmora,Technology,{remark}\n".encode()
    listed = read_accounts(content, "list.csv", default_taxonomy(), warnings.append)
    assert listed == [*EXPECTED, Subject(name="Velmora", vertical="Technology")]
    assert warnings == [f"list.csv, row 4: {remark!r} is not a web address, so Velmora is followed without it."]


def test_a_real_list_of_760_companies_is_read_whole(shared):
    assert len(read((shared / "data/companies/accounts.csv").read_bytes())) == 760
