"""Finding the account list's table in a file: its header, its columns, and the rows that are accounts."""

import re
from collections.abc import Iterator

from dof_core.inputs.sheets import Sheet
from dof_core.model.errors import BadInput
from dof_core.model.text import fold

Cells = dict[str, list[str]]
"""A row's filled cells, by field."""

_HEADER_WITHIN_ROWS = 50

# Each field's headers, the most telling first: a CRM export may hold several of them.
_HEADERS = {
    "company": "company, company name, account name, account, organisation, organization, organisation name, "
    "organization name, legal name, client, client name, customer, customer name, name",
    "vertical": "vertical, industry vertical, industry, sector, industry sector, primary industry, industry code",
    "website": "website, website url, company website, web site, domain, company domain, company domain name, "
    "domain name, url, company url, home page, web",
    "newsroom": "newsroom, newsrooms, newsroom url, news url, press room, press url, press page, news page",
    "aliases": "aliases, alias, also known as, aka, other names",
    "excluded_names": "not this account, not, not names, not these names, names that are not this account, "
    "not this company, not to be confused with, excluded names, exclude names, exclude, exclusions, namesakes",
    "ticker": "ticker, ticker symbol, stock ticker, stock symbol, symbol",
    "country": "country, hq country, headquarters country, country region, billing country, address 1 country region",
    "cadence": "cadence",
    "owner": "owner, account owner, company owner, owner name, owner full name, account owner full name, "
    "account manager",
    "owner_email": "owner email, owner's email, owner email address, account owner email, company owner email, "
    "account manager email",
    "crm_id": "crm id, account id, account id 18, account id 18 char, case safe id, record id, record id company, "
    "company id, salesforce id, hubspot id, id",
    "type": "type, account type, company type, relationship type",
    "parent": "parent, parent account, parent account name, parent company, parent name, parent account id, "
    "parent company id, parent id, ultimate parent",
}
# Where the best column of these fields is empty in a row, the next one speaks.
_FALLS_BACK = {"vertical", "website", "owner_email", "parent"}
# Dynamics marks its own columns, and adds "(relationship) (table)" to those of related records.
_DYNAMICS_HEADERS = {
    "donotmodifyaccount": "crmid",
    "primaryemailowninguseruser": "owneremail",
    "primaryemailowneruser": "owneremail",
}
_RELATED_RECORD = re.compile(r"\) \([^()]*\)$")
_PAGE_HEADER = re.compile(
    r"(?:watch(?:ed)?)?(?:pages|pageurls)|watch(?:urls?)?|pagestowatch"
    r"|(?:careers?|jobs|leadership|team|pricing|products?|locations|about|terms|privacy|security|investors?|ir|blog"
    r"|changelog|docs|status|sustainability)(?:url|page)"
)
_BARE_PAGE_HEADERS = {"careers", "leadership", "pricing", "products", "locations"}
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "none", "null", "unknown", "tbd", "--none--", "(no value)", "no owner"}

_FOOTER_LINE = re.compile(
    r"copyright (?:\(c\)|©|\d)|©|confidential(?: information\b|$| ?[-–:])"
    r"|(?:generated|exported|printed) (?:by|on|at|from)\b"
    r"|(?:sources?|notes?|filters?|filtered by|last updated|as of) ?:|page \d+ of \d|end of (?:report|list)|\*",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(?i)(?:sub|grand )?totals?(?: \(\d[\d,.]* \w+\)|:.{0,30})?|\d[\d,.]* (?:records|rows|accounts)")
_FIGURE = re.compile(r"count|sum|avg|\W{0,3}\d[\d,. ]*(?: \w+|%)?", re.IGNORECASE)


def find_table(sheets: list[Sheet], file_name: str) -> tuple[Sheet, int]:
    """The sheet that holds the list, and the index of its header."""
    tables = [(sheet, row) for sheet in sheets if (row := _header_row(sheet)) is not None]
    filled = [(sheet, row) for sheet, row in tables if any(sheet.rows[row + 1 :])] or tables[:1]
    if len(filled) > 1:
        named = [(sheet, row) for sheet, row in filled if fold(sheet.name) == "accounts"]
        if not named:
            names = " and ".join(f"'{sheet.name}'" for sheet, _ in filled)
            raise BadInput(f"{file_name}: the sheets {names} each hold a list. Name the one to use 'Accounts'.")
        return named[0]
    if filled:
        return filled[0]
    rows = [row for sheet in sheets for row in sheet.rows[:_HEADER_WITHIN_ROWS] if row]
    if not rows:
        raise BadInput(f"{file_name} is empty.")
    closest = max(rows, key=lambda row: len(_columns(row)))
    missing = " and ".join(f"'{field}'" for field in ("company", "vertical") if field not in _columns(closest))
    raise BadInput(f"{file_name} has no column headed {missing}. Its headers are: {', '.join(closest)[:300]}.")


def account_rows(sheet: Sheet, header_row: int) -> Iterator[tuple[int, Cells]]:
    """Each row's number and cells, without repeated headers, totals and the report's footer."""
    header = sheet.rows[header_row]
    columns = _columns(header)
    body = sheet.rows[header_row + 1 :]
    for number, row in enumerate(body[: _footer_start(body, columns)], header_row + 2):
        cells = {field: next(filter(None, (_filled(row, one) for one in some)), []) for field, some in columns.items()}
        if any(cells.values()) and row != header and not _is_total(row):
            yield number, cells


def _filled(row: list[str], indexes: list[int]) -> list[str]:
    return [row[index] for index in indexes if index < len(row) and row[index].lower() not in _BLANKS]


def _header_row(sheet: Sheet) -> int | None:
    first_rows = enumerate(sheet.rows[:_HEADER_WITHIN_ROWS])
    return next((index for index, row in first_rows if {"company", "vertical"} <= _columns(row).keys()), None)


def _columns(header: list[str]) -> dict[str, list[list[int]]]:
    """For each field, the columns under its best header, then those under the next best."""
    keys = list(map(_header_key, header))
    columns = {}
    for field, names in _HEADERS.items():
        present = [name for name in map(fold, names.split(",")) if name in keys]
        if used := present if field in _FALLS_BACK else present[:1]:
            columns[field] = [[index for index, key in enumerate(keys) if key == name] for name in used]
    if pages := [index for index, key in enumerate(keys) if _PAGE_HEADER.fullmatch(key)]:
        columns["pages"] = [pages]
    if maybe_pages := [index for index, key in enumerate(keys) if key in _BARE_PAGE_HEADERS]:
        columns["maybe_pages"] = [maybe_pages]
    return columns


def _header_key(cell: str) -> str:
    if len(cell) > 100:
        return ""
    if key := _DYNAMICS_HEADERS.get(fold(cell)):
        return key
    return "" if _RELATED_RECORD.search(cell) else fold(re.sub(r"\(.*?\)", "", cell).removesuffix("__c"))


def _footer_start(rows: list[list[str]], columns: dict[str, list[list[int]]]) -> int:
    """A footer is the one-cell lines at the end, from the paragraph that holds a line such as "Generated by"."""
    read = sorted({0, *(index for some in columns.values() for one in some for index in one)})
    start = len(rows)
    while start and len(_filled(rows[start - 1], read)) <= 1:
        start -= 1
    lines = {index: "".join(_filled(rows[index], read)) for index in range(start, len(rows))}
    marked = next((index for index, line in lines.items() if _FOOTER_LINE.match(line)), None)
    if marked is None:
        return len(rows)
    # Salesforce writes the report's name above its copyright.
    first = marked - 1 if marked > start and "salesforce" in lines[marked].lower() else marked
    return max((index for index in range(max(start, marked - 2), marked) if not lines[index]), default=first)


def _is_total(row: list[str]) -> bool:
    name, *rest = filter(None, row)
    return bool(_TOTAL.fullmatch(name)) and all(map(_FIGURE.fullmatch, rest))
