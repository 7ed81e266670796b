"""CSV files and workbooks, as people save them, read into rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from dof_core.inputs.typed_text import text_of
from dof_core.model.errors import BadInput

MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_UNZIPPED_BYTES = 400_000_000
_SEPARATORS = ",;\t|"


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    """Empty for a CSV file."""
    rows: list[list[str]]
    """Row n of the file is `rows[n - 1]`. Rows may differ in length."""


def read_sheets(content: bytes, file_name: str) -> list[Sheet]:
    if not content.strip():
        raise BadInput(f"{file_name} is empty.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{file_name} is an old or password-protected workbook. Save it as .xlsx or CSV, unprotected.")
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, file_name)
    return [_read_csv(content, file_name)]


def _read_csv(content: bytes, file_name: str) -> Sheet:
    lines = io.StringIO(text_of(content, file_name), newline="").readlines()
    rows: list[list[str]] = []
    try:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(lines, candidate))
        # Strict, or one stray quote would swallow the rows below it. Spaces after a closing quote are harmless.
        padded_quote = re.compile(rf'" +(?={re.escape(separator)}|\r?$)')
        unpadded = (padded_quote.sub('"', line) for line in lines)
        rows.extend(islice(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True), MAX_ROWS + 1))
    except csv.Error as error:
        raise BadInput(f"{file_name}, row {len(rows) + 1}: {error}. Look for a stray quotation mark.") from None
    return Sheet("", _tidy(rows, file_name))


def _regularity(lines: list[str], separator: str) -> tuple[int, int]:
    """How many of the first rows this separator cuts into the same number of cells, and that number."""
    first_rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200)
    widths = Counter(len(row) for row in first_rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _read_workbook(content: bytes, file_name: str) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNZIPPED_BYTES:
            raise BadInput(f"{file_name} unpacks to more than {MAX_UNZIPPED_BYTES // 1_000_000} MB.")
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = []
            for sheet in sorted(workbook.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                sheet.reset_dimensions()  # Exporters often state a wrong size.
                sheets.append(Sheet(sheet.title, _tidy(sheet.iter_rows(values_only=True), file_name)))
            return sheets
    except BadInput:
        raise
    except Exception as error:  # A damaged workbook surfaces as any of a dozen zip, XML and lookup errors.
        raise BadInput(f"{file_name} is not a readable .xlsx workbook ({error}). Save it again as .xlsx.") from None


def _tidy(rows: Iterable[Iterable[object]], file_name: str) -> list[list[str]]:
    tidied: list[list[str]] = []
    for number, row in enumerate(rows, 1):
        cells = [
            "" if cell is None else str(cell).replace("\u200b", "").strip() for cell in islice(row, MAX_COLUMNS + 1)
        ]
        if not any(cells):
            continue
        if number > MAX_ROWS or any(cells[MAX_COLUMNS:]):
            raise BadInput(f"{file_name} has more than {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns.")
        tidied += [[] for _ in range(number - 1 - len(tidied))]
        tidied.append(cells)
    return tidied
