"""An account with a provider: its client, its prices, its caps and what this run has spent."""

import importlib
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import Connection

from dof_core.inputs.settings.llm import LlmSettings, Price
from dof_resources.ledger.answers import Attempt, Batch, claimed, read_attempts
from dof_resources.ledger.database import Ledger
from dof_resources.ledger.spending import Cap, Charge, broken_cap, settle
from dof_resources.llm import providers
from dof_resources.llm.inquiry import Inquiry
from dof_resources.llm.provider import CallFailed, Completion, Provider, Usage
from dof_resources.runtime.keys import Keys

_MAX_PROBLEM_CHARACTERS = 400


@dataclass(kw_only=True)
class Account:
    settings: LlmSettings
    ledger: Ledger
    keys: Keys
    provider: str
    prices: dict[str, Price]
    concurrency: int
    """This process's calls under way at once."""
    week: date | None = None
    calls: int = 0
    dollars: float = 0.0
    halted: str = ""
    """Why no more calls are made."""

    @property
    def key(self) -> str:
        secret = getattr(self.keys, providers.VENDORS[self.provider].key)
        return secret.get_secret_value().strip() if secret else ""

    def client(self) -> AbstractContextManager[Provider]:
        module = importlib.import_module(f"{providers.__name__}.{self.provider}")
        return closing(getattr(module, providers.VENDORS[self.provider].client)(self.key, self.settings))

    def redact(self, text: str) -> str:
        return self.keys.redact(text.replace(self.key, "[key]") if self.key else text)

    def describe(self, failure: CallFailed) -> str:
        return f"The {self.provider} provider {self.redact(failure.problem)[:_MAX_PROBLEM_CHARACTERS].rstrip('.')}."

    def attempt(self, key: str, asked: Inquiry[Any] | Batch, completion: Completion, cost: float) -> Attempt:
        """The completion as it is stored. A batch holds only questions that were never asked before."""
        used = completion.usage or Usage()
        return Attempt(
            key=key,
            number=0 if isinstance(asked, Batch) else len(asked.attempts),
            turn="first" if isinstance(asked, Batch) else asked.turn,
            purpose=asked.purpose,
            provider=self.provider,
            model=asked.model,
            prompt_version=asked.prompt_version,
            raw=self.redact(completion.text),
            stop=completion.stop,
            input_tokens=used.input + used.cache_write,
            cached_tokens=used.cache_read,
            output_tokens=used.output,
            cost=cost,
            answered_at=datetime.now(UTC),
        )

    def charge(self, purpose: str, dollars: float, calls: int = 1) -> Charge:
        today = datetime.now(UTC).date()
        return Charge(provider=self.provider, purpose=purpose, day=today, week=self.week, calls=calls, dollars=dollars)

    def settle(self, connection: Connection, reserved: Charge, *, calls: int, dollars: float) -> None:
        settle(connection, reserved, calls=calls, dollars=dollars)
        self.calls += calls
        self.dollars += dollars

    def over_budget(self, connection: Connection, charge: Charge, daily_cap: float | None) -> str:
        budget = self.settings.monthly_budget
        everyone = tuple(providers.VENDORS)
        monthly = Cap(since=charge.day.replace(day=1), providers=everyone, dollars=budget)
        daily = Cap(since=charge.day, providers=everyone, purpose=charge.purpose, dollars=daily_cap)
        broken = broken_cap(connection, charge, [monthly] if daily_cap is None else [monthly, daily])
        if broken is monthly:
            return f"The month's LLM budget of ${budget:g} is used up. Raise llm.monthly_budget and run again."
        return f"Today's LLM budget of ${daily_cap:g} for {charge.purpose} questions is used up." if broken else ""


def free_to_ask(connection: Connection, inquiries: Sequence[Inquiry[Any]]) -> list[Inquiry[Any]]:
    """Those that no other run or batch is asking, or has answered meanwhile."""
    keys = [inquiry.key for inquiry in inquiries]
    # Claims are read first: one that ends between the two reads leaves its answer for the second.
    taken = claimed(connection, keys, datetime.now(UTC))
    stored = read_attempts(connection, keys)
    return [one for one in inquiries if one.key not in taken and len(stored[one.key]) == len(one.attempts)]
