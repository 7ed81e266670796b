"""Any server that speaks OpenAI's chat completions: llama.cpp, Ollama, vLLM, or OpenAI itself."""

import re
from typing import Any
from urllib.parse import urlsplit

import openai

from dof_core.inputs.settings.llm import LlmSettings
from dof_resources.llm.connection import sdk_options
from dof_resources.llm.provider import (
    CUT_OFF,
    CallFailed,
    Completion,
    Request,
    Usage,
    failures_of,
    refused,
    why_stopped,
)

_STOPS = {"stop": "", "length": CUT_OFF}
# Low, but not zero: a fresh try must be able to differ from the first.
_TEMPERATURE = 0.2
# Reasoning models refuse `max_tokens` and `temperature`, while many local servers know nothing else.
_REASONING_HOSTS = ("api.openai.com", ".azure.com", ".azure.us", ".azure.cn")
_REFUSED_PARAMETER = re.compile(r"max_completion_tokens|unsupported.{0,40}(?:max_tokens|temperature)", re.IGNORECASE)


class OpenAiClient:
    def __init__(self, key: str, settings: LlmSettings) -> None:
        url = settings.base_url.rstrip("/").removesuffix("/chat/completions")
        if url and not urlsplit(url).path:
            url += "/v1"
        self._sdk = openai.OpenAI(api_key=key or "none", base_url=url or None, **sdk_options(key, settings))
        self._is_reasoning_api = self._sdk.base_url.host.endswith(_REASONING_HOSTS)

    def complete(self, request: Request) -> Completion:
        is_reasoning_api = self._is_reasoning_api
        try:
            return self._complete(request, is_reasoning_api)
        except CallFailed as failure:
            if is_reasoning_api or failure.status != 400 or not _REFUSED_PARAMETER.search(failure.problem):
                raise
        self._is_reasoning_api = True  # A gateway in front of such a model.
        return self._complete(request, True)

    def _complete(self, request: Request, is_reasoning_api: bool) -> Completion:
        turns = [("system", request.system), *request.messages()]
        parameters: dict[str, Any] = {
            "model": request.model,
            "messages": [{"role": role, "content": text} for role, text in turns],
            "response_format": {"type": "json_schema", "json_schema": {"name": "answer", "schema": request.schema}},
        }
        if is_reasoning_api:
            parameters["max_completion_tokens"] = request.max_tokens
        else:
            parameters |= {"max_tokens": request.max_tokens, "temperature": _TEMPERATURE}
        with failures_of(openai):
            reply = self._sdk.chat.completions.create(**parameters)
        choice = reply.choices[0]
        stop = why_stopped("refusal" if choice.message.refusal else choice.finish_reason, _STOPS)
        return Completion(text=_text(choice.message.content), stop=stop, usage=_usage(reply.usage))

    def check(self, model: str) -> None:
        with failures_of(openai):
            served = [entry.id for entry in self._sdk.models.list()]
        # A server with one model answers to any name, and Ollama adds a tag to each.
        if len(served) != 1 and not {model, f"{model}:latest"} & set(served):
            raise refused(404, f"it has no model '{model}'")

    def close(self) -> None:
        self._sdk.close()


def _text(content: Any) -> str:
    """Some servers send a list of parts, thinking among them."""
    if isinstance(content, list):
        return "".join(part if isinstance(part, str) else part["text"] for part in content if _is_text(part))
    if not isinstance(content, str | None):
        raise TypeError("The content is neither text nor parts.")
    return content or ""


def _is_text(part: Any) -> bool:
    return isinstance(part, str) or part.get("type") in {"text", "output_text"}


def _usage(used: Any) -> Usage | None:
    if not used or used.prompt_tokens is None or used.completion_tokens is None:
        return None
    cached = (used.prompt_tokens_details.cached_tokens or 0) if used.prompt_tokens_details else 0
    return Usage(input=used.prompt_tokens - cached, cache_read=cached, output=used.completion_tokens)
