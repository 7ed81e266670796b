"""playbook.yaml: the firm's offerings, and the starters that `dof init` writes."""

from importlib.resources import files
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from dof_core.inputs.forms import ONE_IS_A_LIST, Form, parse_form
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.errors import BadInput
from dof_core.model.text import fold, nearest, squeeze
from dof_core.signals.verdict import NONE

PLAYBOOK_FILE = "playbook.yaml"
STARTERS = ("it-services", "management-consulting", "ma-advisory")
_STARTER_SPELLINGS = {"it": STARTERS[0], "consulting": STARTERS[1], "ma": STARTERS[2], "mandaadvisory": STARTERS[2]}
_LONGEST_LINE = 300


def _line(given: object) -> object:
    if isinstance(given, dict):
        raise ValueError("a line that holds a colon needs quotation marks around it")
    return squeeze(given) if isinstance(given, str) else given


def _comma_separated(given: object) -> object:
    return [name for name in given.split(",") if name.strip()] if isinstance(given, str) else given


def _known_kind(name: str, info: ValidationInfo) -> str:
    """A category, or a subtype with or without its category, in the taxonomy's own spelling."""
    taxonomy: Taxonomy | None = info.context
    if taxonomy is None:
        return name
    kinds = {fold(category): category for category in taxonomy.categories}
    for category, entry in taxonomy.categories.items():
        for subtype in entry.subtypes:
            kinds.setdefault(fold(subtype), f"{category}/{subtype}")
            kinds[fold(category + subtype)] = f"{category}/{subtype}"
    if known := kinds.get(fold(name)) or kinds.get(fold(name).removesuffix("s")):
        return known
    closest = kinds[nearest(fold(name), kinds)]
    raise ValueError(f"{name!r} is no category or subtype of the taxonomy; the nearest is '{closest}'")


Line = Annotated[str, Field(min_length=1, max_length=_LONGEST_LINE), BeforeValidator(_line)]
Names = Annotated[tuple[Line, ...], Field(max_length=200), BeforeValidator(_comma_separated)]


class Offering(Form):
    description: str = Field("", max_length=1_000)
    triggers: Annotated[tuple[Line, ...], Field(max_length=100), ONE_IS_A_LIST] = ()
    categories: Annotated[
        tuple[Annotated[Line, AfterValidator(_known_kind)], ...], BeforeValidator(_comma_separated)
    ] = ()
    buyers: Names = ()

    @field_validator("triggers")
    @classmethod
    def _are_whole(cls, triggers: tuple[str, ...]) -> tuple[str, ...]:
        if scrap := next((trigger for trigger in triggers if trigger[:3].isdigit() and trigger != triggers[0]), ""):
            raise ValueError(f"{scrap!r} looks like the end of a trigger cut at a comma; put it in quotation marks")
        return triggers

    @model_validator(mode="after")
    def _can_match(self) -> "Offering":
        if not (self.triggers or self.categories or self.buyers):
            raise ValueError("an offering needs triggers, categories or buyers, or no signal can fit it")
        return self


class Playbook(Form):
    offerings: dict[Annotated[str, Field(min_length=1, max_length=80)], Offering] = Field(min_length=1, max_length=50)
    competitors: Names = ()
    min_strength: int = Field(1, ge=1, le=5)

    @field_validator("offerings")
    @classmethod
    def _none_is_free(cls, offerings: dict[str, Offering]) -> dict[str, Offering]:
        if NONE in map(fold, offerings):
            raise ValueError(f"an offering cannot be called '{NONE}', which stands for no fit")
        return offerings


def read_playbook(content: bytes, file_name: str, taxonomy: Taxonomy) -> Playbook:
    return parse_form(Playbook, content, file_name, context=taxonomy)


def starter_playbook(name: str) -> bytes:
    spellings = {fold(starter): starter for starter in STARTERS} | _STARTER_SPELLINGS
    if not (starter := spellings.get(fold(name))):
        raise BadInput(f"{name!r} is no starter playbook. Choose one of: {', '.join(STARTERS)}.")
    return files(__package__).joinpath("starters", f"{starter}.yaml").read_bytes()
