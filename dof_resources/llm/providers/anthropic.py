"""Anthropic's Messages API and its half-price batches."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

import anthropic
from anthropic.types import Message

from dof_core.inputs.settings.llm import LlmSettings
from dof_resources.llm.connection import sdk_options
from dof_resources.llm.provider import (
    CUT_OFF,
    TOO_LONG,
    Completion,
    Request,
    Usage,
    failures_of,
    why_stopped,
)

_STOPS = {"end_turn": "", "max_tokens": CUT_OFF, "model_context_window_exceeded": TOO_LONG}


class AnthropicClient:
    def __init__(self, key: str, settings: LlmSettings) -> None:
        self._effort = {"effort": settings.effort} if settings.effort else {}
        self._sdk = anthropic.Anthropic(api_key=key, base_url=settings.base_url or None, **sdk_options(key, settings))

    def complete(self, request: Request) -> Completion:
        with failures_of(anthropic):
            return _completion(self._sdk.messages.create(**self._parameters(request)))

    def check(self, model: str) -> None:
        with failures_of(anthropic):
            self._sdk.models.retrieve(model)

    def close(self) -> None:
        self._sdk.close()

    def submit(self, requests: Mapping[str, Request]) -> str:
        with failures_of(anthropic):
            return self._sdk.messages.batches.create(
                requests=[{"custom_id": name, "params": self._parameters(one)} for name, one in requests.items()]
            ).id

    def results(self, batch_id: str) -> dict[str, Completion | None] | None:
        with failures_of(anthropic):
            if self._sdk.messages.batches.retrieve(batch_id).processing_status != "ended":
                return None
            return {
                line.custom_id: _completion(line.result.message) if line.result.type == "succeeded" else None
                for line in self._sdk.messages.batches.results(batch_id)
            }

    def batches_since(self, moment: datetime, size: int) -> Iterator[str]:
        with failures_of(anthropic):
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
        stop=why_stopped(message.stop_reason, _STOPS),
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
