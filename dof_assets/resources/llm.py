"""The language model."""

from typing import Any

import dagster as dg
from pydantic import Field

from dof_assets.tags import BACKFILL_TAG
from dof_core.model.week import Week
from dof_resources.home import Home
from dof_resources.llm.client import Llm


class LlmResource(dg.ConfigurableResource[Any]):
    """The judge: the language model of the settings or, with no key, the embedded classifier."""

    home: dg.ResourceDependency[Home]
    stored_only: bool = Field(default=False, description="Call no language model: use its stored answers alone.")
    batch: bool = Field(default=False, description="Use the provider's half-price batches. Backfills do so anyway.")

    @property
    def judges_in_batches(self) -> bool:
        run = self.get_resource_context().run
        return self.batch or bool(run and BACKFILL_TAG in run.tags)

    def client(self, week: Week) -> Llm | None:
        """Its spending is booked to the week. Nothing where the embedded classifier works."""
        from dof_resources.llm.connect import connect

        return connect(self.home, week=week.monday, stored_only=self.stored_only)
