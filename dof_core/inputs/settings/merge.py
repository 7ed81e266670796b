"""Settings of merging and verification."""

from pydantic import Field, field_validator

from dof_core.inputs.forms import Form
from dof_core.model.urls import host_of


class MergeSettings(Form):
    model_folder: str = Field(
        "",
        description="A folder with tokenizer.json and model_quantized.onnx of Xenova/all-MiniLM-L6-v2, "
        "for a machine that cannot download them. A relative path starts at the home.",
    )
    title_similarity: float = Field(
        0.9, ge=0.5, le=1, description="How alike two titles must be, letter by letter, to be copies."
    )
    text_overlap: float = Field(
        0.6, ge=0.2, le=1, description="The share of the shorter text that the other must repeat to be its copy."
    )
    meaning_similarity: float = Field(
        0.6,
        ge=0.2,
        le=1,
        description="How likely it must be that reports tell one event, for them to merge. Higher merges less.",
    )
    max_days_apart: int = Field(
        5,
        ge=0,
        le=60,
        description="Reports further apart are different events, unless they share their text, a party or an amount.",
    )
    max_days_late: int = Field(
        92, ge=0, le=365, description="How long after an event a retelling still joins it. Later, it is another event."
    )
    tier_1_outlets: tuple[str, ...] = Field(
        ("reuters.com", "bloomberg.com", "wsj.com", "ft.com", "sec.gov"),
        description="The most trusted outlets, by domain. Subdomains are included.",
    )
    tier_2_outlets: tuple[str, ...] = Field(
        ("cnbc.com", "barrons.com", "seekingalpha.com", "thestreet.com"),
        description="The next most trusted outlets. All others are tier 3.",
    )
    high_tier_1_origins: int = Field(2, ge=1, le=20, description="Tier-1 origins that earn the label `high`.")
    high_tier_2_origins: int = Field(3, ge=1, le=20, description="Origins of tiers 1 and 2 that earn `high`.")
    medium_origins: int = Field(2, ge=2, le=20, description="Origins of any tier that earn `medium`.")

    @field_validator("tier_1_outlets", "tier_2_outlets")
    @classmethod
    def _domains(cls, outlets: tuple[str, ...]) -> tuple[str, ...]:
        for outlet in outlets:
            if "." not in host_of(outlet) or " " in outlet:
                raise ValueError(f"{outlet!r} is not a domain; write one such as reuters.com")
        return tuple(map(host_of, outlets))
