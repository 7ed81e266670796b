"""The decisions that a dashboard posts."""

from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dof_core.language.display import plain
from dof_core.model.errors import BadInput
from dof_core.review.decisions import Decision

_FIELDS = {field.name for field in fields(Decision)}


def read_posted(body: bytes) -> list[Decision]:
    """A JSON list of decisions, whose texts are cleaned as a sheet's cells are."""
    try:
        records = TypeAdapter(list[dict[str, Any]]).validate_json(body)
        decisions = TypeAdapter(list[Decision]).validate_json(body, strict=True)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"{name}: " for name in fault["loc"] if isinstance(name, str))
        raise BadInput(f"This is no list of decisions. {place}{fault['msg']}.") from None
    if unknown := sorted({name for record in records for name in record} - _FIELDS):
        raise BadInput(f"A decision has no field {plain(unknown[0], 60)!r}.")
    return [replace(decision, **_texts(decision)) for decision in decisions]


def _texts(decision: Decision) -> dict[str, Any]:
    return {name: plain(value) for name in _FIELDS if isinstance(value := getattr(decision, name), str)}
