"""Which alerts are sent, and the user's own rules. Where they go is a secret, so it is in the environment."""

import re
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from dof_core.inputs.forms import ONE_IS_A_LIST, Form

AlertKind = Literal["run_failed", "check", "picks", "rule", "spike"]
KINDS: tuple[AlertKind, ...] = get_args(AlertKind)
"""The most urgent first."""
Names = Annotated[tuple[str, ...], ONE_IS_A_LIST]


class AlertRule(Form):
    name: str = Field(min_length=1, max_length=100, description="What the alert calls this rule.")
    accounts: Names = Field((), description="Companies as the account list names them; empty for all.")
    owners: Names = Field((), description="Account owners, by name or e-mail address; empty for all.")
    verticals: Names = Field((), description="Verticals; empty for all.")
    offerings: Names = Field((), description="The playbook's offerings that a signal must fit.")
    categories: Names = Field((), description="Signal categories; empty for all.")
    min_strength: int | None = Field(None, ge=1, le=5, description="The weakest signal that alerts.")
    page_subtypes: Names = Field((), description="Page events, such as NEW_EXECUTIVE, instead of signals.")
    min_importance: float | None = Field(None, ge=0, le=1, description="The least important page event that alerts.")
    destination: str = Field(
        "", description="An e-mail address, or a NAME whose addresses are in DOF_ALERT_URLS_NAME; empty for the team's."
    )

    @field_validator("destination")
    @classmethod
    def _holds_no_secret(cls, destination: str) -> str:
        if not re.fullmatch(r"|[A-Za-z0-9][\w -]{0,39}|[\w.+'-]{1,64}@[\w.-]{3,200}", destination, re.ASCII):
            raise ValueError(
                "write one e-mail address, or a name such as 'banking' with its addresses in DOF_ALERT_URLS_BANKING"
            )
        return destination.lower()

    @property
    def is_for_pages(self) -> bool:
        return bool(self.page_subtypes) or self.min_importance is not None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.is_for_pages and (self.categories or self.offerings or self.min_strength):
            raise ValueError("a rule is for signals (categories, offerings, min_strength) or pages; write two rules")
        return self


class AlertSettings(Form):
    kinds: tuple[AlertKind, ...] = Field(KINDS, description="The kinds of alert that are sent.")
    rules: tuple[AlertRule, ...] = Field((), max_length=1000, description="Signals and page events to be told of.")
    mail_owners: bool = Field(False, description="Mail each owner their digest once a week, through the mail channel.")
    quiet_minutes: float = Field(15, ge=0, le=1440, description="After a message, later alerts gather for this long.")
    retry_minutes: float = Field(2, ge=0, le=1440, description="The wait before an undelivered alert is tried again.")
