"""The account list: finding its table in a file, and reading each row into a subject."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from cleanco import basename

from dof_core.inputs.sheets import Sheet, read_sheets
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.errors import BadInput
from dof_core.model.subjects import Subject, Tier
from dof_core.model.text import fold, squeeze
from dof_core.model.urls import host_of, is_web_url

MAX_ACCOUNTS = 100_000
MAX_NAME_LENGTH = 200
_HEADER_WITHIN_ROWS = 50
_ERRORS_SHOWN = 10

# Each field's headers, the most telling first: a CRM export may hold several of them.
_HEADERS = {
    "company": "company, company name, account name, account, organisation, organization, organisation name, "
    "organization name, legal name, client, client name, customer, customer name, name",
    "vertical": "vertical, industry vertical, industry, sector, industry sector, primary industry",
    "website": "website, website url, company website, web site, domain, company domain, company domain name, "
    "domain name, url, company url, home page, web",
    "newsroom": "newsroom, newsrooms, newsroom url, news url, press room, press url, press page, news page",
    "aliases": "aliases, alias, also known as, aka, other names",
    "ticker": "ticker, ticker symbol, stock ticker, stock symbol, symbol",
    "country": "country, hq country, headquarters country, country region, billing country",
    "cadence": "cadence",
    "owner": "owner, account owner, company owner, owner name, account manager",
}
_PAGE_HEADER = re.compile(
    r"(?:watch(?:ed)?)?(?:pages|pageurls)|watch(?:urls?)?|pagestowatch"
    r"|(?:careers?|jobs|leadership|team|pricing|products?|locations|about|terms|privacy|security|investors?|ir|blog"
    r"|changelog|docs|status|sustainability)(?:url|page)"
)
_BARE_PAGE_HEADERS = {"careers", "leadership", "pricing", "products", "locations"}
_BETWEEN_ADDRESSES = r"[;|\n]|,\s|,(?=https?:|www\.)|\s+(?=\S+\.\w)"
_CADENCES: dict[str, Tier] = {"": 1, "1": 1, "daily": 1, "2": 2, "weekly": 2, "3": 3, "monthly": 3}
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "none", "null", "unknown", "tbd"}


def read_accounts(
    content: bytes, file_name: str, taxonomy: Taxonomy, warn: Callable[[str], None] = lambda _: None
) -> list[Subject]:
    """Real lists hold the odd remark in place of an address. That is warned of, and the account is kept."""
    sheet, header_row = _find_table(read_sheets(content, file_name), file_name)
    place = f"{file_name}, sheet '{sheet.name}'" if sheet.name else file_name
    if sum(map(bool, sheet.rows[header_row + 1 :])) > MAX_ACCOUNTS:
        raise BadInput(f"{place} lists more than {MAX_ACCOUNTS:,} accounts. Split it over several homes.")
    accounts: dict[str, tuple[int, Subject]] = {}
    first_names: dict[tuple[str, str], str] = {}
    problems = []
    for number, cells in _records(sheet, header_row):
        try:
            account = _account(cells, taxonomy)
            for text in _not_addresses(cells):
                warn(f"{place}, row {number}: {text!r} is not a web address, so {account.name} is followed without it.")
            key = fold(account.name)
            if account.website:  # "Acme" and "Acme, Inc." at one website are one account.
                key = first_names.setdefault((host_of(account.website), fold(basename(account.name))), key)
            first_row, first = accounts.get(key, (number, account))
            accounts[key] = first_row, _combined(first, account, first_row)
        except ValueError as error:
            problems.append(f"{place}, row {number}: {error}")
    if problems:
        raise BadInput(_summary(problems, taxonomy))
    if not accounts:
        raise BadInput(f"{place} lists no account below its header in row {header_row + 1}.")
    return [account for _, account in accounts.values()]


def web_address(text: str) -> str:
    """A whole URL from what people type, such as a bare domain; nothing where it is none."""
    url = text if "://" in text else f"https://{text.lstrip('/')}"
    host = host_of(url)
    if not is_web_url(url) or re.search(r"\s", host) or "@" in url.split("/")[2] or ("." not in host and url != text):
        return ""
    scheme, authority, path = re.split(r"://([^/?#]*)", url, maxsplit=1)
    return f"{scheme.lower()}://{authority.lower()}{path or '/'}"


def tier_named(cadence: str) -> Tier | None:
    return _CADENCES.get(fold(cadence.removesuffix(".0")).removeprefix("tier"))


def split_names(cells: list[str]) -> tuple[str, ...]:
    return _split(cells, r"[;|\n]|,(?!\s*(?i:inc|ltd|llc|l\.?p|corp|co|plc|s\.?a)\b)")


def _not_addresses(cells: dict[str, list[str]]) -> list[str]:
    typed = (_split(cells.get(field, []), _BETWEEN_ADDRESSES) for field in ("website", "newsroom", "pages"))
    return [text for texts in typed for text in texts if not web_address(text)]


def _find_table(sheets: list[Sheet], file_name: str) -> tuple[Sheet, int]:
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


def _header_row(sheet: Sheet) -> int | None:
    first_rows = enumerate(sheet.rows[:_HEADER_WITHIN_ROWS])
    return next((index for index, row in first_rows if {"company", "vertical"} <= _columns(row).keys()), None)


def _columns(header: list[str]) -> dict[str, list[int]]:
    folded = [fold(re.sub(r"\(.*?\)", "", cell)) for cell in header]
    columns = {}
    for field, names in _HEADERS.items():
        if best := next((name for name in map(fold, names.split(",")) if name in folded), None):
            columns[field] = [index for index, name in enumerate(folded) if name == best]
    if pages := [index for index, name in enumerate(folded) if _PAGE_HEADER.fullmatch(name)]:
        columns["pages"] = pages
    if maybe_pages := [index for index, name in enumerate(folded) if name in _BARE_PAGE_HEADERS]:
        columns["maybe_pages"] = maybe_pages
    return columns


def _records(sheet: Sheet, header_row: int) -> Iterator[tuple[int, dict[str, list[str]]]]:
    header = sheet.rows[header_row]
    columns = _columns(header)
    for number, row in enumerate(sheet.rows[header_row + 1 :], header_row + 2):
        cells = {
            field: [row[i] for i in indexes if i < len(row) and row[i].lower() not in _BLANKS]
            for field, indexes in columns.items()
        }
        if any(cells.values()) and row != header:
            yield number, cells


def _account(cells: dict[str, list[str]], taxonomy: Taxonomy) -> Subject:
    def one(field: str) -> str:
        values = [squeeze(value) for value in cells.get(field, [])]
        if len({fold(value) for value in values}) > 1:
            raise ValueError(f"two '{field}' columns disagree: {values[0]!r} and {values[1]!r}. Remove one.")
        return values[0] if values else ""

    def addresses(field: str) -> tuple[str, ...]:
        return tuple(filter(None, map(web_address, _split(cells.get(field, []), _BETWEEN_ADDRESSES))))

    name, industry, cadence = one("company"), one("vertical"), one("cadence")
    if not fold(name):
        raise ValueError("the company's name is missing.")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"the company's name is longer than {MAX_NAME_LENGTH} characters.")
    if not (vertical := taxonomy.vertical_named(industry)):
        raise ValueError(f"{name} has the unknown vertical {industry!r}." if industry else f"{name} has no vertical.")
    if not (tier := tier_named(cadence)):
        raise ValueError(f"{name} has the cadence {cadence!r}. Write daily, weekly or monthly (or 1, 2, 3).")
    # A column called "Pricing" or "Products" is as likely to hold a CRM's remarks as an address.
    listed_pages = tuple(value for value in cells.get("maybe_pages", []) if is_web_url(value))
    return Subject(
        name=name,
        vertical=vertical,
        website=next(iter(addresses("website")), ""),
        newsrooms=addresses("newsroom"),
        aliases=split_names(cells.get("aliases", [])),
        ticker=one("ticker").upper(),
        country=one("country"),
        owner=one("owner"),
        tier=tier,
        pages=addresses("pages") + listed_pages,
    )


def _split(cells: list[str], separator: str) -> tuple[str, ...]:
    parts = (squeeze(part) for cell in cells for part in re.split(separator, cell))
    return tuple(dict.fromkeys(filter(None, parts)))


def _combined(first: Subject, again: Subject, first_row: int) -> Subject:
    """A repeated account fills the first one's blanks. It may not contradict it."""
    if first.vertical != again.vertical:
        raise ValueError(f"{again.name} is also in row {first_row}, under {first.vertical}. Keep one vertical.")
    if first.website and again.website and host_of(first.website) != host_of(again.website):
        raise ValueError(
            f"{again.name} is also in row {first_row}, with another website. Keep one, or name the two apart."
        )
    return replace(
        first,
        website=first.website or again.website,
        ticker=first.ticker or again.ticker,
        country=first.country or again.country,
        owner=first.owner or again.owner,
        tier=min(first.tier, again.tier),
        newsrooms=tuple(dict.fromkeys(first.newsrooms + again.newsrooms)),
        aliases=tuple(dict.fromkeys(first.aliases + again.aliases)),
        pages=tuple(dict.fromkeys(first.pages + again.pages)),
    )


def _summary(problems: list[str], taxonomy: Taxonomy) -> str:
    lines = problems[:_ERRORS_SHOWN]
    if len(problems) > _ERRORS_SHOWN:
        lines.append(f"... and {len(problems) - _ERRORS_SHOWN} more rows.")
    if any("unknown vertical" in problem for problem in problems):
        lines.append(
            f"The verticals are: {'; '.join(taxonomy.verticals)}. To use your own, add them under 'verticals:' "
            "in the home's taxonomy.yaml, which `dof init` writes."
        )
    return "\n".join(lines)
