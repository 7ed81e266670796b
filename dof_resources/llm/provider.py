"""What a provider's module does: one request in, one completion or one failure out. It never retries."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from types import ModuleType
from typing import Any, Literal, Protocol, runtime_checkable

import httpx2

from dof_core.model.text import squeeze, string_at

CUT_OFF = "it was cut off at the token limit"
TOO_LONG = "the document is too long for the model"

_TOO_LONG = re.compile(r"too long|context (?:length|size|window)|token count.{0,40}exceeds", re.IGNORECASE)
# Some providers report these with 400 or 429, which otherwise concern one request or one moment.
_BAD_KEY = re.compile(r"api.key.{0,12}(?:invalid|not valid|expired)", re.IGNORECASE)
_END_OF_THINKING = re.compile(r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]")
_NO_CREDIT = re.compile(r"credit balance|usage limits|insufficient_quota", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    model: str
    system: str
    turns: tuple[str, ...]
    """The user's and the model's words by turns, the user's first and last."""
    schema: dict[str, Any]
    max_tokens: int

    def messages(self, model_role: str = "assistant") -> list[tuple[str, str]]:
        return [(model_role if n % 2 else "user", text) for n, text in enumerate(self.turns)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Usage:
    input: int = 0
    """Those neither read from the cache nor written to it."""
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Completion:
    text: str = ""
    stop: str = ""
    """Why the answer is not whole; empty where it is."""
    usage: Usage | None
    """None where the server did not say."""


@dataclass(kw_only=True)
class CallFailed(Exception):
    problem: str
    scope: Literal["moment", "request", "length", "account"]
    """What is at fault, and so whether to wait, pass on, shorten or stop."""
    status: int = 0
    retry_after: float = 0.0
    maybe_billed: bool = False


class Provider(Protocol):
    def complete(self, request: Request) -> Completion: ...

    def check(self, model: str) -> None:
        """Prove the key and the model by a call that costs nothing."""

    def close(self) -> None: ...


@runtime_checkable
class BatchProvider(Protocol):
    def submit(self, requests: Mapping[str, Request]) -> str: ...

    def results(self, batch_id: str) -> dict[str, Completion | None] | None:
        """By request id, None for one that went unanswered and unbilled. None while the batch runs."""

    def batches_since(self, moment: datetime, size: int) -> Iterator[str]: ...


def without_thinking(text: str) -> str:
    """Open models think aloud first. Some servers leave out the opening tag, which their prompt supplied."""
    if text.lstrip().startswith("{") or not (end := _END_OF_THINKING.search(text)):
        return text
    return text[end.end() :].strip()


def why_stopped(reason: str | None, known: Mapping[str, str]) -> str:
    """A completion's `stop`, from the provider's word for it."""
    return known.get(str(reason), f"the model stopped with '{reason}'")


def refused(status: int, message: str, retry_after: str | None = None) -> CallFailed:
    """The meaning of an error status."""
    said = f"answered {status}: {squeeze(message)}"
    if status == 401 or _BAD_KEY.search(message):
        # The provider's words are left out: some quote part of the key.
        return CallFailed(problem=f"refused the key ({status}). Set a working one", scope="account", status=status)
    if status in (402, 403) or _NO_CREDIT.search(message):
        return CallFailed(problem=f"{said}. Check the account's credit and rights", scope="account", status=status)
    if status == 404:
        return CallFailed(problem=f"{said}. Check llm.model and llm.base_url", scope="account", status=status)
    if status in (408, 409, 429) or status >= 500:
        wait = float(retry_after) if retry_after and re.fullmatch(r"\d+(\.\d+)?", retry_after) else 0.0
        return CallFailed(problem=said, scope="moment", status=status, retry_after=wait)
    too_long = status == 413 or _TOO_LONG.search(message)
    return CallFailed(problem=said, scope="length" if too_long else "request", status=status)


def unreachable(error: BaseException | None) -> CallFailed:
    """Only the error's kind is kept, since its text can quote a header."""
    if isinstance(error, CallFailed):
        return error
    never_sent = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError)
    return CallFailed(problem=f"did not answer ({type(error).__name__})", scope="moment", maybe_billed=not never_sent)


@contextmanager
def failures_of(sdk: ModuleType) -> Iterator[None]:
    """For Anthropic's and OpenAI's SDKs, whose errors are alike."""
    try:
        yield
    except sdk.APIStatusError as error:
        said = string_at(error.body, "error", "message") or string_at(error.body, "message") or error.message
        message = f"{said} ({code})" if (code := getattr(error, "code", None)) else said
        raise refused(error.status_code, message, error.response.headers.get("retry-after")) from None
    except sdk.APIConnectionError as error:
        raise unreachable(error.__cause__) from None


@contextmanager
def any_reply() -> Iterator[None]:
    """The SDKs do not check a reply's shape, so a proxy's page or half a body can raise anything."""
    try:
        yield
    except CallFailed:
        raise
    except Exception as error:
        problem = f"sent a reply that cannot be read ({type(error).__name__})"
        raise CallFailed(problem=problem, scope="moment", maybe_billed=True) from None
