"""Writes the generated half of the settings and tables pages: `python -m docs.reference`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from dof_core.catalog import TABLES
from dof_core.inputs.settings import Settings
from dof_resources.storage.frames import column_type

MARK = "<!-- The rest is written by `python -m docs.reference`. -->\n"
_LONGEST_DEFAULT = 60


def pages() -> dict[Path, str]:
    generated = {"settings.md": _settings(), "tables.md": _tables()}
    files = {Path(__file__).with_name(name): lines for name, lines in generated.items()}
    return {
        file: file.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"
        for file, lines in files.items()
    }


def _settings() -> Iterator[str]:
    blocks = {
        name: field.default for name, field in Settings.model_fields.items() if isinstance(field.default, BaseModel)
    }
    for title, form in {"top level": Settings(), **blocks}.items():
        yield f"\n## {title}\n\n| key | default | meaning |\n|---|---|---|"
        yield from _keys(type(form), "", nested=title in blocks)


def _keys(form: type[BaseModel], prefix: str, *, nested: bool = True) -> Iterator[str]:
    for name, field in form.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from _keys(type(field.default), f"{prefix}{name}.") if nested else ()
            continue
        default = "required" if field.is_required() else _shown(field.get_default(call_default_factory=True))
        yield f"| `{prefix}{name}` | {default} | {field.description or ''} |"
        for entry in get_args(field.annotation):
            if isinstance(entry, type) and issubclass(entry, BaseModel):
                yield from _keys(entry, f"{prefix}{name}[].")


def _shown(value: object) -> str:
    text = json.dumps(to_jsonable_python(value), ensure_ascii=False).strip('"')
    return "" if text in {"", "[]", "{}", "null"} else f"`{text}`" if len(text) <= _LONGEST_DEFAULT else "built in"


def _tables() -> Iterator[str]:
    for table in TABLES:
        columns = table.columns()
        yield f"\n## {table.name}\n"
        for parent in (other for other in TABLES if other.row in table.row.__bases__):
            yield f"The columns of `{parent.name}`, and:\n"
            columns = {name: column for name, column in columns.items() if name not in parent.columns()}
        yield "| column | type | meaning |\n|---|---|---|"
        for name, (hint, note) in columns.items():
            yield f"| `{name}` | {column_type(hint).base_type().__name__.lower()} | {note} |"


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
