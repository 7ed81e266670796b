"""A language model that is paid once for each question."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from dof_core.model.errors import DofError
from dof_resources.ledger.answers import read_attempts
from dof_resources.llm.account import Account, free_to_ask
from dof_resources.llm.batches import Batches
from dof_resources.llm.calls import Calls
from dof_resources.llm.client import Answer, Question, Reply
from dof_resources.llm.inquiry import Inquiry
from dof_resources.llm.provider import BatchProvider, CallFailed, Provider, any_reply
from dof_resources.runtime.progress import Progress

STILL_ASKED = "A batch or another run is still asking about it; the next run collects the answer."

_FIRST_POLL_SECONDS = 0.05
_LONGEST_POLL_SECONDS = 30.0


@dataclass(frozen=True, kw_only=True)
class LanguageModel:
    account: Account
    models: dict[str, str]
    """By the size that a question asks for."""
    progress: Progress
    batch: bool = False
    stored_only: bool = False

    def ask(self, questions: Sequence[Question[Answer]], *, daily_cap: float | None = None) -> list[Reply[Answer]]:
        """Answer in order. Put the most important first: it is the last that the budget leaves out."""
        asked = [Inquiry(question, self.account.provider, self.models[question.size]) for question in questions]
        distinct: dict[str, Inquiry[Answer]] = {}
        for inquiry in asked:
            distinct.setdefault(inquiry.key, inquiry)
        self._read_stored(list(distinct.values()))
        unanswered = [inquiry for inquiry in distinct.values() if inquiry.answer is None]
        if unanswered and not self.stored_only:
            for inquiry in unanswered:
                inquiry.problem = ""
            with self.account.client() as client:
                self._pursue(unanswered, client, daily_cap)
        return [distinct[inquiry.key].reply() for inquiry in asked]

    def check(self) -> None:
        """Prove the key and the models at no cost, or raise why they do not work."""
        try:
            with self.account.client() as client, any_reply():
                for model in dict.fromkeys(self.models.values()):
                    client.check(model)
        except CallFailed as failure:
            raise DofError(self.account.describe(failure)) from None

    def _pursue(self, inquiries: list[Inquiry[Any]], client: Provider, daily_cap: float | None) -> None:
        account, done, total = self.account, count(1), len(inquiries)
        calls = Calls(account, client, daily_cap, lambda: self.progress.update("Asking the LLM", next(done), total))
        batches = Batches(account, client, daily_cap) if isinstance(client, BatchProvider) else None
        deadline = time.monotonic() + account.settings.batch_wait_minutes * 60
        pause = _FIRST_POLL_SECONDS
        while not account.halted:
            if batches:
                batches.collect()
            self._read_stored(inquiries)
            inquiries = [inquiry for inquiry in inquiries if inquiry.is_open]
            calls.run(self._send_batches(inquiries, batches) if batches and self.batch else self._free(inquiries))
            inquiries = [inquiry for inquiry in inquiries if inquiry.is_open]
            if not inquiries or account.halted or time.monotonic() >= deadline:
                break
            self.progress.update("Waiting for the LLM's answers", total - len(inquiries), total)
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_POLL_SECONDS)
        for inquiry in inquiries:
            inquiry.problem = account.halted or STILL_ASKED

    def _send_batches(self, inquiries: list[Inquiry[Any]], batches: Batches) -> list[Inquiry[Any]]:
        """Returns those to ask directly."""
        batches.send(inquiries)
        free = self._free(inquiries)
        if len(free) == len(inquiries):
            return free
        # What the budget kept out of this batch waits for the reserve that the batch gives back.
        return [inquiry for inquiry in free if inquiry.attempts or inquiry.key in batches.sent]

    def _free(self, inquiries: list[Inquiry[Any]]) -> list[Inquiry[Any]]:
        with self.account.ledger.read() as connection:
            return free_to_ask(connection, inquiries)

    def _read_stored(self, inquiries: list[Inquiry[Any]]) -> None:
        with self.account.ledger.read() as connection:
            stored = read_attempts(connection, [inquiry.key for inquiry in inquiries])
        for inquiry in inquiries:
            inquiry.take(stored[inquiry.key])
