"""Google's Gemini API. It caches a repeated system instruction by itself."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from google import genai
from google.genai import errors, types

from dof_core.inputs.settings.llm import LlmSettings
from dof_resources.llm.connection import http_client
from dof_resources.llm.provider import CUT_OFF, Completion, Request, Usage, refused, unreachable, why_stopped

_STOPS = {"STOP": "", "MAX_TOKENS": CUT_OFF}
_RETRY_DELAY = re.compile(r"retryDelay\W+([\d.]+)s")


class GeminiClient:
    def __init__(self, key: str, settings: LlmSettings) -> None:
        self._http = http_client(key, settings)
        options = types.HttpOptions(
            base_url=settings.base_url or None, timeout=round(settings.timeout_seconds * 1000), httpx_client=self._http
        )
        self._sdk = genai.Client(api_key=key, vertexai=False, http_options=options)

    def complete(self, request: Request) -> Completion:
        config = types.GenerateContentConfig(
            system_instruction=request.system,
            max_output_tokens=request.max_tokens,
            response_mime_type="application/json",
            response_json_schema=request.schema,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        turns = [types.Content(role=role, parts=[types.Part(text=text)]) for role, text in request.messages("model")]
        with _failures():
            reply = self._sdk.models.generate_content(model=request.model, contents=turns, config=config)
        reason = reply.candidates[0].finish_reason if reply.candidates else None
        ending = reason or (reply.prompt_feedback.block_reason if reply.prompt_feedback else None)
        stop = why_stopped(ending.value if ending else "no answer", _STOPS)
        return Completion(text=reply.text or "", stop=stop, usage=_usage(reply.usage_metadata))

    def check(self, model: str) -> None:
        with _failures():
            self._sdk.models.get(model=model)

    def close(self) -> None:
        self._http.close()


def _usage(used: types.GenerateContentResponseUsageMetadata | None) -> Usage | None:
    if not used or used.prompt_token_count is None:
        return None
    cached = used.cached_content_token_count or 0
    written = (used.candidates_token_count or 0) + (used.thoughts_token_count or 0)
    return Usage(input=used.prompt_token_count - cached, cache_read=cached, output=written)


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except errors.APIError as error:
        delay = _RETRY_DELAY.search(str(error.details))
        wait = delay[1] if delay else error.response.headers.get("retry-after")
        raise refused(error.code, str(error.message), wait) from None
    except httpx2.HTTPError as error:
        raise unreachable(error) from None
