"""Settings of review, ranking and the report."""

from typing import Literal

from pydantic import Field

from dof_core.inputs.forms import Form
from dof_core.model.rows import EMBEDDED


class ReportSettings(Form):
    picks_per_vertical: int = Field(2, ge=1, le=10, description="Picks in each vertical.")
    picks_per_account: int = Field(1, ge=1, description="Picks for one account or family.")
    confidence_band: float = Field(
        0.1, gt=0, le=1, description="For ranking, confidence is rounded down to steps of this size."
    )
    review_below: float | None = Field(
        None, ge=0, le=1, description="A less confident verdict is held: 0.63 for an LLM's, 0.55 for an embedded one."
    )
    stale_days: int = Field(14, ge=1, description="News announced this much before its page's date is held.")
    max_unjudged: float = Field(0.2, ge=0, le=1, description="A larger share of unjudged events fails the run.")
    max_unreached: float = Field(0.5, ge=0, le=1, description="A larger share of unreached accounts fails the run.")
    stack_days: int = Field(90, ge=1, description="Different signals within this many days are stacked.")
    stack_strength: int = Field(4, ge=1, le=5, description="Weaker signals are never stacked.")
    crm: Literal["auto", "salesforce", "hubspot"] = Field(
        "auto", description="The format of crm.csv: salesforce, hubspot or auto."
    )
    deck_template: str = Field("", description="The team's own .pptx or .potx, relative to the home.")

    def holds(self, confidence: float, judge: str) -> bool:
        """An LLM overstates its confidence, and the embedded judge's is fitted."""
        default = 0.55 if judge == EMBEDDED else 0.63
        return confidence < (default if self.review_below is None else self.review_below)
