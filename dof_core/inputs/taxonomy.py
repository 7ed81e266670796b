"""Verticals and signal categories. Prompts, the validator and dropdowns all come from here."""

from functools import cache, cached_property
from importlib.resources import files
from typing import Self

import yaml
from pydantic import Field, ValidationInfo, field_validator, model_validator

from dof_core.inputs.forms import Form, parse_form
from dof_core.model.hashing import digest
from dof_core.model.text import fold, spelled_in

NO_VERTICAL = "Unassigned"
"""Where the signals of accounts without a vertical are ranked."""


class Category(Form):
    definition: str = Field(min_length=1)
    subtypes: tuple[str, ...] = ()
    strength: dict[int, str] = Field(default_factory=dict)
    examples: tuple[str, ...] = ()
    why_it_matters: str = ""
    """The embedded judge's line for a deal team."""
    page_subtypes: tuple[str, ...] = ()
    """The page events that count as this category."""

    @property
    def wording(self) -> set[str]:
        return {self.definition, *self.examples, *self.subtypes}


class Taxonomy(Form):
    verticals: tuple[str, ...] = Field(min_length=1, max_length=200)
    categories: dict[str, Category] = Field(min_length=1, max_length=200)
    industries: dict[str, str] = Field(default_factory=dict, max_length=10_000)
    """The team's own industry names, each with its vertical."""

    @field_validator("industries")
    @classmethod
    def _industries_have_verticals(cls, industries: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        verticals = info.data.get("verticals", ())
        known = set(map(fold, verticals))
        for industry, vertical in industries.items():
            if known and fold(vertical) not in known:
                raise ValueError(f"{industry!r} maps to {vertical!r}, which is not one of: {'; '.join(verticals)}")
        return industries

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        for names in (self.verticals, (*self.categories, "none")):
            folded = [fold(name) for name in names]
            if repeated := [n for n, f in zip(names, folded, strict=True) if not f or folded.count(f) > 1]:
                raise ValueError(f"{repeated[0]!r} is empty, reserved or listed twice")
        return self

    def __hash__(self) -> int:
        return hash(self.version)

    @cached_property
    def version(self) -> str:
        """It keys stored verdicts, which no industry name changes."""
        return digest(self.model_dump_json(exclude={"industries"}), size=6)

    @cached_property
    def _vertical_by_industry(self) -> dict[str, str]:
        verticals = {fold(name): name for name in self.verticals}
        pairs = (*_usual_industries(), *self.industries.items())
        return {fold(name): verticals[fold(own)] for name, own in pairs if fold(own) in verticals} | verticals

    def vertical_of(self, industry: str) -> str:
        """The vertical of an account list's industry, or nothing."""
        return self._vertical_by_industry.get(fold(industry), "")

    def vertical_named(self, text: str) -> str | None:
        return spelled_in(self.verticals, text)

    def category_named(self, text: str) -> str | None:
        return spelled_in(self.categories, text)

    def current_name(self, earlier: str) -> str | None:
        """Today's name of a category. A renamed built-in one is known by its definition, examples or subtypes."""
        if same := self.category_named(earlier):
            return same
        built_in = default_taxonomy()
        if not (original := built_in.categories.get(earlier)):
            return None
        shared = {
            name: len(category.wording & original.wording)
            for name, category in self.categories.items()
            if not built_in.category_named(name) or category.definition == original.definition
        }
        return max((name for name in shared if shared[name]), key=shared.__getitem__, default=None)


@cache
def _usual_industries() -> list[tuple[str, str]]:
    listed = yaml.safe_load(files(__package__).joinpath("industries.yaml").read_bytes())
    return [(industry, vertical) for vertical, names in listed.items() for industry in names.split(";")]


def default_taxonomy_file() -> bytes:
    return files(__package__).joinpath("taxonomy.yaml").read_bytes()


@cache
def default_taxonomy() -> Taxonomy:
    return parse_form(Taxonomy, default_taxonomy_file(), "taxonomy.yaml")
