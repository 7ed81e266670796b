"""Which alerts are sent, and the user's own rules. Where they go is a secret, so it is in the environment."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from dof_core.inputs.forms import Form

AlertKind = Literal["run_failed", "check", "picks", "rule", "spike"]
KINDS: tuple[AlertKind, ...] = get_args(AlertKind)
"""The most urgent first."""


class AlertRule(Form):
    name: str = Field(min_length=1, max_length=100, description="What the alert calls this rule.")
    accounts: tuple[str, ...] = Field((), description="Companies as the account list names them; empty for all.")
    categories: tuple[str, ...] = Field((), description="Signal categories; empty for all.")
    min_strength: int | None = Field(None, ge=1, le=5, description="The weakest signal that alerts.")
    page_subtypes: tuple[str, ...] = Field((), description="Page events, such as NEW_EXECUTIVE, instead of signals.")
    min_importance: float | None = Field(None, ge=0, le=1, description="The least important page event that alerts.")

    @property
    def is_for_pages(self) -> bool:
        return bool(self.page_subtypes) or self.min_importance is not None

    @model_validator(mode="before")
    @classmethod
    def _one_name_is_a_list(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        lists = ("accounts", "categories", "page_subtypes")
        return {k: [v] if str(k).lower() in lists and isinstance(v, str) else v for k, v in given.items()}

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.is_for_pages and (self.categories or self.min_strength):
            raise ValueError("a rule is for signals (categories, min_strength) or for page events; write two rules")
        return self


class AlertSettings(Form):
    kinds: tuple[AlertKind, ...] = Field(KINDS, description="The kinds of alert that are sent.")
    rules: tuple[AlertRule, ...] = Field((), max_length=1000, description="Signals and page events to be told of.")
    quiet_minutes: float = Field(15, ge=0, le=1440, description="After a message, later alerts gather for this long.")
    retry_minutes: float = Field(2, ge=0, le=1440, description="The wait before an undelivered alert is tried again.")
