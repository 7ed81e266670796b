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
_EVERYWHERE = {"subject_id", "company", "kind"}
"""The page's opening explains these columns."""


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
        keys = list(_keys(type(form), "", nested=title in blocks))
        yield f"\n## {title}\n\n| key | default | meaning |\n|---|---|---|"
        yield from (f"| `{key}` | {default} | {meaning} |" for key, default, meaning in keys if meaning)
        if plain := [f"`{key}` ({default})" for key, default, meaning in keys if not meaning]:
            yield f"\nSwitches and addresses: {', '.join(plain)}."


def _keys(form: type[BaseModel], prefix: str, *, nested: bool = True) -> Iterator[tuple[str, str, str | None]]:
    for name, field in form.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from _keys(type(field.default), f"{prefix}{name}.") if nested else ()
            continue
        default = "required" if field.is_required() else _shown(field.get_default(call_default_factory=True))
        yield prefix + name, default, field.description
        for entry in get_args(field.annotation):
            if isinstance(entry, type) and issubclass(entry, BaseModel):
                yield from _keys(entry, f"{prefix}{name}[].")


def _shown(value: object) -> str:
    text = json.dumps(to_jsonable_python(value), ensure_ascii=False).strip('"')
    return "" if text in {"", "[]", "{}", "null"} else f"`{text}`" if len(text) <= _LONGEST_DEFAULT else "built in"


def _tables() -> Iterator[str]:
    told: set[tuple[str, str]] = set()
    for table in TABLES:
        columns = table.columns()
        yield f"\n## {table.name}\n"
        for parent in (other for other in TABLES if other.row in table.row.__bases__):
            yield f"The columns of `{parent.name}`, and:\n"
            columns = {name: column for name, column in columns.items() if name not in parent.columns()}
        if known := [name for name, (_, note) in columns.items() if name in _EVERYWHERE or (name, note) in told]:
            yield f"As above: {', '.join(f'`{name}`' for name in known)}.\n"
        yield "| column | meaning |\n|---|---|"
        for name, (hint, note) in columns.items():
            if name not in known:
                kind = column_type(hint).base_type().__name__.lower()
                yield f"| `{name}`{f' ({kind})' * (kind != 'string')} | {note} |"
                told.add((name, note))


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
