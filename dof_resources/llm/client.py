"""The one question that DOF asks a language model: fill this form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, Protocol, TypeVar

from pydantic import BaseModel

Answer = TypeVar("Answer", bound=BaseModel)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question(Generic[Answer]):
    purpose: str
    """`judge`, `date`, `page` or `digest`: what the spending is booked to."""
    instructions: str
    """The same for many questions, so that it is cached."""
    context: str = ""
    """What DOF itself knows of this one."""
    material: str
    """Outside text. It is fenced as data."""
    form: type[Answer]
    size: Literal["small", "large"] = "small"
    check: Callable[[Answer], Answer] | None = None
    """Returns the answer to keep, or raises a ValueError that tells the model what to repair."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply(Generic[Answer]):
    answer: Answer | None
    problem: str = ""
    model: str = ""
    cost: float = 0.0
    """All that was paid for this question, in this run or before."""


class Llm(Protocol):
    def ask(self, questions: Sequence[Question[Answer]], *, daily_cap: float | None = None) -> list[Reply[Answer]]:
        """Answer in order. Stored answers are reused; past the budget, or `daily_cap` dollars
        for this purpose today, the rest come back with a problem."""
