"""Reading the rows and pages that a user hands to a stage."""

import gzip
import io
import json
import zlib
from pathlib import Path
from typing import Any

from dof_core.model.errors import BadInput
from dof_core.model.text import squeeze
from dof_resources.storage.user_files import read_user_file

MAX_BYTES = 200_000_000


def read_named_file(file: Path) -> bytes:
    content = read_user_file(file, MAX_BYTES)
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"{file} is a damaged gzip file: {error}.") from None
    if len(content) > MAX_BYTES:
        raise BadInput(f"{file} unpacks to more than {MAX_BYTES // 1_000_000} MB.")
    return content


def read_rows(file: Path, required: tuple[str, ...]) -> list[dict[str, Any]]:
    rows = []
    for number, line in enumerate(read_named_file(file).splitlines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise BadInput(f"{file}, line {number}: not JSON ({error}). Write one object a line.") from None
        if not isinstance(row, dict):
            raise BadInput(f"{file}, line {number}: not a JSON object. Write one object a line.")
        if missing := [name for name in required if not isinstance(row.get(name), str | int)]:
            raise BadInput(f"{file}, line {number}: this stage needs text in {', '.join(missing)}.")
        typed = {name: str(row[name]) for name in required}
        # As they reach the stages in a run: on one line, with plain spaces.
        names = {name: squeeze(typed[name]) for name in ("company", "title") if name in typed}
        rows.append({"id": number} | row | typed | names)
    if not rows:
        raise BadInput(f"{file} holds no rows.")
    return rows
