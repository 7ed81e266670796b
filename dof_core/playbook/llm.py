"""The playbook's part in the one call in which an LLM judges an event."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import Field, create_model

from dof_core.language.display import plain
from dof_core.model.text import spelled_in, squeeze
from dof_core.playbook.file import Offering, Playbook
from dof_core.signals.verdict import NONE, Judgement, Verdict

_LONGEST_ANGLE = 400
_LINK = re.compile(r"https?://|www\.", re.IGNORECASE)
_TASK = f"""\
Offerings
The team's firm sells what is listed below. "Acme" in a trigger stands for the company.
- The offering is the one that this event most directly opens a door for: the event is of the same kind as one of its \
triggers, with the company on the same side, or it names a new holder of a buyer's role. A shared topic is not enough. \
Otherwise the offering is "{NONE}".
- The angle is one line: what to offer in the light of this event, and which of the buyers to call. It is empty for \
"{NONE}"."""


class FitVerdict(Verdict):
    offering: str = Field(description=f"The offering that the event opens a door for, or '{NONE}'.")
    angle: str = Field(description="One line on what to offer and whom to call, or empty.")


def fit_instructions(playbook: Playbook) -> str:
    return "\n".join([_TASK, *(_describe(name, offering) for name, offering in playbook.offerings.items())])


def fit_form(form: type[Verdict], playbook: Playbook) -> type[Verdict]:
    """The verdict's form with the offering and the angle, after the judgement that they depend on."""
    listed: dict[str, Any] = {"enum": [NONE, *playbook.offerings]}
    offering = Field(description=FitVerdict.model_fields["offering"].description, json_schema_extra=listed)
    return create_model(
        "Verdict", __base__=form, offering=(str, offering), angle=(str, FitVerdict.model_fields["angle"])
    )


def check_fit(answer: Verdict, playbook: Playbook, check: Callable[[Verdict], Verdict]) -> FitVerdict:
    """An unknown offering is none, and an angle with a link gives way to the playbook's own line."""
    given = answer.model_dump()
    offering, angle = spelled_in(playbook.offerings, given.pop("offering")) or "", squeeze(given.pop("angle"))
    angle = plain(angle, _LONGEST_ANGLE) if offering and not _LINK.search(angle) else ""
    return FitVerdict(**check(Verdict(**given)).model_dump(), offering=offering, angle=angle)


def with_fit_apart(judgement: Judgement) -> Judgement:
    """The fit is kept beside the verdict, which may be reused after the playbook has changed."""
    if not isinstance(answer := judgement.verdict, FitVerdict):
        return judgement
    verdict = Verdict(**answer.model_dump(exclude={"offering", "angle"}))
    return replace(judgement, verdict=verdict, offering=answer.offering, angle=answer.angle)


def _describe(name: str, offering: Offering) -> str:
    details = {"Triggers": " | ".join(offering.triggers), "Buyers": ", ".join(offering.buyers)}
    lines = [f"  {label}: {detail}" for label, detail in details.items() if detail]
    return "\n".join([f"- {name}: {squeeze(offering.description)}", *lines])
