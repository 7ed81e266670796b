"""The language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import dagster as dg
from pydantic import Field

from dof_assets.tags import BACKFILL_TAG
from dof_core.model.week import Week
from dof_resources.home import Home
from dof_resources.llm.client import Answer, Question, Reply

if TYPE_CHECKING:
    from dof_resources.llm.model import LanguageModel


@dataclass
class WeekModel:
    """The model that answers for a week. It notes whether a later run might get more from it."""

    model: "LanguageModel"
    owes_answers: bool

    @property
    def identity(self) -> tuple[object, ...]:
        return self.model.account.provider, self.model.models, self.model.stored_only

    def ask(self, questions: Sequence[Question[Answer]], *, daily_cap: float | None = None) -> list[Reply[Answer]]:
        replies = self.model.ask(questions, daily_cap=daily_cap)
        self.owes_answers |= any(reply.answer is None for reply in replies)
        return replies


class LlmResource(dg.ConfigurableResource[Any]):
    """The judge: the language model of the settings or, with no key, the embedded judge."""

    home: dg.ResourceDependency[Home]
    stored_only: bool = Field(default=False, description="Call no language model: use its stored answers alone.")
    batch: bool = Field(default=False, description="Use the provider's half-price batches. Backfills do so anyway.")

    @property
    def judges_in_batches(self) -> bool:
        run = self.get_resource_context().run
        return self.batch or bool(run and BACKFILL_TAG in run.tags)

    def client(self, week: Week) -> WeekModel | None:
        """Its spending is booked to the week. Nothing where there is no LLM."""
        from dof_resources.llm.connect import connect

        model = connect(
            self.home.settings.llm, self.home.keys, self.home.ledger, week=week.monday, stored_only=self.stored_only
        )
        return WeekModel(model, owes_answers=self.stored_only) if model else None
