"""The account list, as a team types it or a CRM exports it: each row read into a subject."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from typing import Any

from dof_core.inputs.account_table import Cells, account_rows, find_table
from dof_core.inputs.sheets import read_sheets
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.display import at_most
from dof_core.language.legal_forms import LEGAL_FORM, without_legal_form
from dof_core.model.errors import BadInput
from dof_core.model.subjects import Subject, Tier
from dof_core.model.text import fold, squeeze
from dof_core.model.urls import host_of, is_web_url

MAX_ACCOUNTS = 100_000
MAX_NAME_LENGTH = 200
_ERRORS_SHOWN = 10

_BETWEEN_ADDRESSES = r"[;|\n]|,\s|,(?=https?:|www\.)|\s+(?=\S+\.\w)"
_CADENCES: dict[str, Tier] = {"": 1, "1": 1, "daily": 1, "2": 2, "weekly": 2, "3": 3, "monthly": 3}
_EMAIL = re.compile(r"[\w.+'-]{1,64}@(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


def read_accounts(
    content: bytes, file_name: str, taxonomy: Taxonomy, warn: Callable[[str], None] = lambda _: None
) -> list[Subject]:
    """Real lists hold the odd remark in place of an address. That is warned of, and the account is kept."""
    sheet, header_row = find_table(read_sheets(content, file_name), file_name)
    place = f"{file_name}, sheet '{sheet.name}'" if sheet.name else file_name
    if sum(map(bool, sheet.rows[header_row + 1 :])) > MAX_ACCOUNTS:
        raise BadInput(f"{place} lists more than {MAX_ACCOUNTS:,} accounts. Split it over several homes.")
    accounts: dict[str, tuple[int, Subject]] = {}
    first_names: dict[tuple[str, str], str] = {}
    problems = []
    for number, cells in account_rows(sheet, header_row):
        try:
            account = _account(cells, taxonomy)
            for fault in _left_out(cells, account):
                warn(f"{place}, row {number}: {fault}, so {account.name} is followed without it.")
            key = fold(account.name)
            if account.website:  # "Acme" and "Acme, Inc." at one website are one account.
                key = first_names.setdefault((host_of(account.website), fold(without_legal_form(account.name))), key)
            first_row, first = accounts.get(key, (number, account))
            if clash := _contradiction(first, account):
                repeated = f"{account.name} is also in row {first_row}, {clash}"
                # A CRM's duplicate records are mended in the CRM, and must not stop the week meanwhile.
                if not account.crm_id or account.crm_id == first.crm_id:
                    raise ValueError(repeated)
                warn(f"{place}, row {number}: {repeated} Until then, row {first_row} counts.")
            else:
                accounts[key] = first_row, _combined(first, account)
        except ValueError as error:
            problems.append(f"{place}, row {number}: {error}")
    if problems:
        raise BadInput("\n".join(at_most(problems, _ERRORS_SHOWN)))
    if not accounts:
        raise BadInput(f"{place} lists no account below its header in row {header_row + 1}.")
    return [account for _, account in accounts.values()]


def vertical_warnings(subjects: Sequence[Subject]) -> list[str]:
    """Every account without a vertical is named, with the others of its industry."""
    by_industry: dict[str, list[str]] = {}
    for account in sorted(subjects, key=lambda subject: subject.name):
        if account.kind == "account" and not account.vertical:
            by_industry.setdefault(account.industry, []).append(account.name)
    return [
        f"No vertical for {', '.join(names)}. "
        + (
            f"Map the industry '{industry}' under 'industries:' in taxonomy.yaml."
            if industry
            else "Fill in the industry in the account list."
        )
        for industry, names in sorted(by_industry.items())
    ]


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
    return _split(cells, rf"[;|\n]|,(?!\s*(?i:{LEGAL_FORM})\.?(?:$|[,;|\n]))")


def _left_out(cells: Cells, account: Subject) -> Iterator[str]:
    """The cells that could not be used, and what is wrong with each."""
    for field in ("website", "newsroom", "pages"):
        typed = _split(cells.get(field, []), _BETWEEN_ADDRESSES)
        yield from (f"{text!r} is not a web address" for text in typed if not web_address(text))
    if cells.get("owner_email") and not _EMAIL.search(cells["owner_email"][0]):
        yield f"{cells['owner_email'][0]!r} is not an e-mail address"
    if cells.get("crm_id") and not account.crm_id:
        yield f"a spreadsheet has rounded the id to {cells['crm_id'][0]} (use the export as it was downloaded)"


def _account(cells: Cells, taxonomy: Taxonomy) -> Subject:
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
    if not (tier := tier_named(cadence)):
        raise ValueError(f"{name} has the cadence {cadence!r}. Write daily, weekly or monthly (or 1, 2, 3).")
    # A column called "Pricing" or "Products" is as likely to hold a CRM's remarks as an address.
    listed_pages = tuple(value for value in cells.get("maybe_pages", []) if is_web_url(value))
    vertical = taxonomy.vertical_of(industry)
    owner, crm_id = one("owner"), one("crm_id")
    email = _EMAIL.search(one("owner_email")) or _EMAIL.search(owner)
    return Subject(
        name=name,
        vertical=vertical,
        industry="" if vertical else industry,
        website=next(iter(addresses("website")), ""),
        newsrooms=addresses("newsroom"),
        aliases=split_names(cells.get("aliases", [])),
        excluded_names=split_names(cells.get("excluded_names", [])),
        ticker=one("ticker").upper(),
        country=one("country"),
        owner=_EMAIL.sub("", owner).strip(" <>()") or (email[0].lower() if email else ""),
        owner_email=email[0].lower() if email else "",
        crm_id="" if _ROUNDED_NUMBER.fullmatch(crm_id) else _whole(crm_id),
        account_type=one("type"),
        parent=_whole(one("parent")),
        tier=tier,
        pages=addresses("pages") + listed_pages,
    )


def _whole(record_id: str) -> str:
    """A spreadsheet gives a numeric id decimals."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", record_id)


def _split(cells: list[str], separator: str) -> tuple[str, ...]:
    parts = (squeeze(part) for cell in cells for part in re.split(separator, cell))
    return tuple(dict.fromkeys(filter(None, parts)))


def _combined(first: Subject, again: Subject) -> Subject:
    """A repeated account fills the first one's blanks."""
    values: dict[str, Any] = {}
    for field in fields(Subject):
        own, other = getattr(first, field.name), getattr(again, field.name)
        values[field.name] = tuple(dict.fromkeys(own + other)) if isinstance(own, tuple) else own or other
    values |= {"tier": min(first.tier, again.tier), "industry": "" if values["vertical"] else values["industry"]}
    return Subject(**values)


def _contradiction(first: Subject, again: Subject) -> str:
    if first.vertical and again.vertical and first.vertical != again.vertical:
        return f"under {first.vertical}. Keep one vertical."
    if first.website and again.website and host_of(first.website) != host_of(again.website):
        return "with another website. Keep one, or name the two apart."
    return ""
