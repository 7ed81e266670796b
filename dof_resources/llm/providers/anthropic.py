"""Anthropic's Messages API and its half-price batches."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import anthropic
from anthropic.types import Message

from dof_core.inputs.settings.llm import LlmSettings
from dof_resources.llm.connection import http_client
from dof_resources.llm.provider import CUT_OFF, TOO_LONG, Completion, Request, Usage, refused, unreachable

_STOPS: dict[str | None, str] = {"end_turn": "", "max_tokens": CUT_OFF, "model_context_window_exceeded": TOO_LONG}


class Client:
    def __init__(self, key: str, settings: LlmSettings) -> None:
        self._effort = {"effort": settings.effort} if settings.effort else {}
        # The SDK's own retries would obey a Retry-After of any length, and could send a batch twice.
        self._sdk = anthropic.Anthropic(
            api_key=key,
            base_url=settings.base_url or None,
            timeout=settings.timeout_seconds,
            max_retries=0,
            http_client=http_client(key, settings),
        )

    def complete(self, request: Request) -> Completion:
        with _failures():
            return _completion(self._sdk.messages.create(**self._parameters(request)))

    def check(self, model: str) -> None:
        with _failures():
            self._sdk.models.retrieve(model)

    def close(self) -> None:
        self._sdk.close()

    def submit(self, requests: Mapping[str, Request]) -> str:
        with _failures():
            return self._sdk.messages.batches.create(
                requests=[{"custom_id": name, "params": self._parameters(one)} for name, one in requests.items()]
            ).id

    def results(self, batch_id: str) -> dict[str, Completion | None] | None:
        with _failures():
            if self._sdk.messages.batches.retrieve(batch_id).processing_status != "ended":
                return None
            return {
                line.custom_id: _completion(line.result.message) if line.result.type == "succeeded" else None
                for line in self._sdk.messages.batches.results(batch_id)
            }

    def batches_since(self, moment: datetime, size: int) -> Iterator[str]:
        with _failures():
            for batch in self._sdk.messages.batches.list(limit=100):
                if batch.created_at < moment:
                    return
                if sum(batch.request_counts.model_dump().values()) == size:
                    yield batch.id

    def _parameters(self, request: Request) -> Any:
        form = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
        return {
            "model": request.model,
            "max_tokens": request.max_tokens,
            "system": [{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": role, "content": text} for role, text in request.messages()],
            "output_config": {"format": form, **self._effort},
        }


def _completion(message: Message) -> Completion:
    return Completion(
        text="".join(block.text for block in message.content if block.type == "text"),
        stop=_STOPS.get(message.stop_reason, f"the model stopped with '{message.stop_reason}'"),
        usage=_usage(message.usage),
    )


def _usage(used: Any) -> Usage | None:
    """A gateway may leave out any count."""
    if not used or used.input_tokens is None or used.output_tokens is None:
        return None
    return Usage(
        input=used.input_tokens,
        cache_read=used.cache_read_input_tokens or 0,
        cache_write=used.cache_creation_input_tokens or 0,
        output=used.output_tokens,
    )


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except anthropic.APIStatusError as error:
        detail = error.body.get("error") if isinstance(error.body, dict) else None
        message = str(detail.get("message")) if isinstance(detail, dict) else error.message
        raise refused(error.status_code, message, error.response.headers.get("retry-after")) from None
    except anthropic.APIConnectionError as error:
        raise unreachable(error.__cause__) from None
