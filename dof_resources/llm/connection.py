"""The HTTP client under every provider's SDK. It keeps the key safe, and ends a reply that never does."""

import time
from collections.abc import Iterator
from typing import Any

import httpx2

from dof_core.inputs.settings.llm import LlmSettings
from dof_core.model.urls import is_loopback, is_safe_for_keys
from dof_resources.llm.provider import CallFailed

_KEY_HEADERS = ("authorization", "x-api-key", "x-goog-api-key")


class _Limited(httpx2.SyncByteStream):
    """httpx limits each read, so a server that sends a byte now and then could go on for ever."""

    def __init__(self, stream: Any, deadline: float) -> None:
        self._stream, self._deadline = stream, deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("The time for the call is over.")
            yield chunk

    def close(self) -> None:
        self._stream.close()


def http_client(key: str, settings: LlmSettings) -> httpx2.Client:
    origins: list[tuple[str, bytes]] = []

    def before(request: httpx2.Request) -> None:
        origin = request.url.scheme, request.url.netloc
        origins[:] = origins or [origin]
        if origin != origins[0]:
            for name in _KEY_HEADERS:
                request.headers.pop(name, None)
        elif key and not is_safe_for_keys(str(request.url)):
            raise CallFailed(problem=f"was not sent the key: {request.url.host} is not on HTTPS", scope="account")
        request.extensions.setdefault("deadline", time.monotonic() + settings.timeout_seconds)

    def after(response: httpx2.Response) -> None:
        if response.request.method == "POST":  # A batch's results may rightly take longer.
            response.stream = _Limited(response.stream, response.request.extensions["deadline"])

    # A proxy would read the key on its way back to this machine.
    direct = {scheme: httpx2.HTTPTransport() for scheme in ("all://", "http://") if is_loopback(settings.base_url)}
    return httpx2.Client(event_hooks={"request": [before], "response": [after]}, follow_redirects=True, mounts=direct)


def sdk_options(key: str, settings: LlmSettings) -> dict[str, Any]:
    """For Anthropic's and OpenAI's SDKs, whose retries would obey any Retry-After and could send a batch twice."""
    return {"timeout": settings.timeout_seconds, "max_retries": 0, "http_client": http_client(key, settings)}
