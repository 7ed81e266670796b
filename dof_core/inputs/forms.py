"""The YAML files that users edit, validated so that a mistake is named by its line."""

from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from dof_core.inputs.typed_text import text_of
from dof_core.model.errors import BadInput
from dof_core.model.text import nearest

MAX_BYTES = 2_000_000
MAX_VALUES = 200_000


class Form(BaseModel):
    """A block of keys. They match in any case; an unknown one is an error that names the nearest."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        values = {_plain_key(key): value for key, value in given.items()}
        for key in values:
            if key not in cls.model_fields:
                message = "unknown key '{key}'; the nearest is '{nearest}'"
                raise PydanticCustomError(
                    "unknown_key", message, {"key": key, "nearest": nearest(key, cls.model_fields)}
                )
        # A heading whose keys are all commented out reads as null, and means "the defaults".
        return {key: value for key, value in values.items() if value is not None}


AnyForm = TypeVar("AnyForm", bound=Form)
ONE_IS_A_LIST = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)


class _Loader(yaml.SafeLoader):
    """YAML would read Norway's NO as false and the ticker 0700 as 448. Such values stay text, for the form to type."""

    def construct_word(self, node: yaml.ScalarNode) -> bool | str:
        return {"true": True, "false": False}.get(node.value.lower(), str(node.value))


for _kind in ("bool", "int", "float", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_kind}", _Loader.construct_word)


def parse_form(form: type[AnyForm], content: bytes, file_name: str, context: object = None) -> AnyForm:
    """`context` is for validators that check a value against another file."""
    if len(content) > MAX_BYTES:
        raise BadInput(f"{file_name} is larger than {MAX_BYTES // 1_000_000} MB.")
    try:
        loader = _Loader(text_of(content, file_name).replace("\xa0", " "))  # Pasted from a web page.
        root = loader.get_single_node()
        _check_keys(root, file_name)
        return form.model_validate(loader.construct_document(root) or {} if root else {}, context=context)
    except ValidationError as error:
        raise BadInput("\n".join(_describe(e, root, file_name) for e in error.errors()[:10])) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = " Indent with spaces, not tabs." if "\\t" in str(error.problem) else ""
        raise BadInput(f"{file_name}, line {line}: {error.problem}.{advice}") from None
    except (yaml.YAMLError, RecursionError, ValueError, LookupError, AttributeError) as error:
        raise BadInput(f"{file_name} cannot be read: {error}.") from None


def _plain_key(key: object) -> str:
    return "_".join(str(key).lower().replace("-", " ").split())


def _check_keys(root: yaml.Node | None, file_name: str) -> None:
    """YAML would let the second of two equal keys win silently, and aliases expand without bound."""
    waiting = [root]
    for _ in range(MAX_VALUES):
        if not waiting:
            return
        node = waiting.pop()
        if isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if (name := _plain_key(key.value)) in seen:
                    raise BadInput(f"{file_name}, line {key.start_mark.line + 1}: '{key.value}' is given twice.")
                seen.add(name)
                waiting.append(value)
    raise BadInput(f"{file_name} holds more than {MAX_VALUES:,} values.")


def _describe(error: ErrorDetails, root: yaml.Node | None, file_name: str) -> str:
    unknown = [error["ctx"]["key"]] if error["type"] == "unknown_key" else []
    line = _line_of(root, [*error["loc"], *unknown])
    place = ".".join(step for step in error["loc"] if isinstance(step, str))
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "model_type":
        message = "expected lines of the form 'key: value'"
    return f"{file_name}, line {line}: {f'{place}: ' if place else ''}{message}"


def _line_of(node: yaml.Node | None, path: list[str | int]) -> int:
    line = 0
    for step in path:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if _plain_key(key.value) == _plain_key(step):
                    node, line = value, key.start_mark.line
    return line + 1
