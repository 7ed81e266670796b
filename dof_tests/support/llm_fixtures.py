"""A loopback server that speaks Anthropic's, Gemini's and OpenAI's APIs to their real SDKs.

    llm_server.configure(home, monthly_budget=1)           # before home.settings is first read
    llm_server.answer = lambda asked: {"quote": "3 March"}  # fields to set; the rest are filled from the schema

`answer` may also return a whole text, a `Stopped` or a `Raw` reply. `llm_server.asked` lists what was asked.
"""

import json
import re
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from dof_tests.support.servers import in_background

KEY = "sk-test-4f9d2c7be1a85036"
INPUT_TOKENS, OUTPUT_TOKENS = 1000, 200


@dataclass
class Asked:
    system: str
    turns: list
    schema: dict
    body: dict
    batched: bool = False

    @property
    def material(self):
        return re.search(r"<(data-\w+)>\n(.*)\n</\1>$", self.turns[0], re.DOTALL)[2]


@dataclass
class Stopped:
    """An answer with this stop reason, in the provider's own spelling."""

    reason: str
    text: str = ""


@dataclass
class Raw:
    """A reply as it is; status 0 drops the connection."""

    status: int
    body: bytes | dict | Generator = b""
    headers: dict = field(default_factory=dict)


def error(status, message="Something went wrong.", **headers):
    body = {"type": "error", "error": {"type": "error", "code": status, "message": message}}
    return Raw(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


def fill(schema, root):
    """The plainest value that fits."""
    if "$ref" in schema:
        return fill(root["$defs"][schema["$ref"].rsplit("/")[-1]], root)
    if "anyOf" in schema:
        return fill(schema["anyOf"][0], root)
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: fill(part, root) for name, part in schema["properties"].items()}
    return {"string": "", "integer": 1, "number": 0.9, "boolean": True, "array": [], "null": None}[schema["type"]]


def plausible(asked):
    """A verdict that passes the validator; any other form gets plain values."""
    if "direct_party" not in asked.schema["properties"]:
        return {}
    title = asked.material.partition("\n")[0]
    vertical = re.search(r"^Usual vertical: (.+)$", asked.turns[0], re.MULTILINE)
    told = {"headline": title[:200], "summary": title, "evidence": title, "strength": 3}
    return told | ({"vertical": vertical[1]} if vertical else {})


class StandIn(ThreadingHTTPServer):
    request_queue_size = 128
    error, Stopped, Raw = staticmethod(error), Stopped, Raw

    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), _Handler)
        self._monkeypatch = monkeypatch
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answer = lambda asked: {}
        self.asked = []
        self.batches = {}
        self.batches_end = True
        self.intercept = lambda method, path, reply: reply

    def configure(self, home, provider="anthropic", **settings):
        """Point the home at this server, keeping its other settings. Returns a home that has read none yet."""
        self._monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
        self._monkeypatch.setenv("no_proxy", "127.0.0.1")
        file = home.path / "settings.yaml"
        others = yaml.safe_load(file.read_bytes()) if file.exists() else {}
        llm = {"provider": provider, "base_url": self.url, "retry_seconds": 0}
        llm |= {"model": "local"} if provider == "openai" else {}
        home.path.mkdir(parents=True, exist_ok=True)
        file.write_text(yaml.safe_dump(others | {"llm": llm | settings}), encoding="utf-8")
        return type(home)(home.path)

    def route(self, method, path, body):
        if path.startswith("/v1/messages/batches"):
            return self._batch(method, path.split("/")[4:], body)
        if method == "GET":
            return Raw(200, {"id": "local", "data": [{"id": "local"}, {"id": "other"}]})
        if path == "/v1/messages":
            return self._anthropic(body)
        if path.endswith(":generateContent"):
            return self._gemini(body)
        return self._openai(body) if path == "/v1/chat/completions" else error(404)

    def _reply(self, asked, whole, wrap):
        self.asked.append(asked)
        said = self.answer(asked)
        if isinstance(said, dict):
            said = json.dumps(fill(asked.schema, asked.schema) | plausible(asked) | said)
        if isinstance(said, str):
            said = Stopped(whole, said)
        return said if isinstance(said, Raw) else Raw(200, wrap(said))

    def _anthropic(self, body, batched=False):
        turns = [message["content"] for message in body["messages"]]
        asked = Asked(body["system"][0]["text"], turns, body["output_config"]["format"]["schema"], body, batched)
        return self._reply(
            asked,
            "end_turn",
            lambda said: {
                "type": "message",
                "content": [{"type": "thinking", "thinking": "", "signature": ""}, {"type": "text", "text": said.text}],
                "stop_reason": said.reason,
                "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
            },
        )

    def _gemini(self, body):
        turns = [content["parts"][0]["text"] for content in body["contents"]]
        system, schema = body["systemInstruction"]["parts"][0]["text"], body["generationConfig"]["responseJsonSchema"]
        return self._reply(
            Asked(system, turns, schema, body),
            "STOP",
            lambda said: {
                "candidates": [{"content": {"parts": [{"text": said.text}]}, "finishReason": said.reason}],
                "usageMetadata": {"promptTokenCount": INPUT_TOKENS, "candidatesTokenCount": OUTPUT_TOKENS},
            },
        )

    def _openai(self, body):
        system, *turns = (message["content"] for message in body["messages"])
        return self._reply(
            Asked(system, turns, body["response_format"]["json_schema"]["schema"], body),
            "stop",
            lambda said: {
                "choices": [{"message": {"content": said.text}, "finish_reason": said.reason}],
                "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
            },
        )

    def _batch(self, method, steps, body):
        if method == "POST":
            name = f"msgbatch_{len(self.batches)}"
            replies = {one["custom_id"]: self._anthropic(one["params"], True) for one in body["requests"]}
            self.batches[name] = [
                {"custom_id": id_, "result": {"type": "succeeded" if r.status == 200 else "errored", "message": r.body}}
                for id_, r in reversed(replies.items())
            ]
            return Raw(200, self._state(name))
        if not steps:
            return Raw(200, {"data": [self._state(name) for name in reversed(self.batches)], "has_more": False})
        if steps[0] not in self.batches:
            return error(404)
        lines = "\n".join(map(json.dumps, self.batches[steps[0]])).encode()
        return Raw(200, lines if steps[1:] else self._state(steps[0]))

    def _state(self, name):
        return {
            "id": name,
            "processing_status": "ended" if self.batches_end else "in_progress",
            "request_counts": dict.fromkeys(("succeeded", "errored", "canceled", "expired"), 0)
            | {"processing": len(self.batches[name])},
            "created_at": datetime.now(UTC).isoformat(),
            "results_url": f"{self.url}/v1/messages/batches/{name}/results",
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        path = self.path.partition("?")[0]
        keyed = any(KEY in value for value in self.headers.values())
        reply = self.server.route(self.command, path, body) if keyed else error(401)
        reply = self.server.intercept(self.command, path, reply)
        if reply.status:
            content = json.dumps(reply.body).encode() if isinstance(reply.body, dict) else reply.body
            is_whole = isinstance(content, bytes)
            self.send_response(reply.status)
            for name, value in (
                {"content-type": "application/json", "content-length": len(content) if is_whole else 10**6}
                | reply.headers
            ).items():
                self.send_header(name, str(value))
            self.end_headers()
            with suppress(OSError), closing(part for part in [content]) if is_whole else closing(content) as parts:
                self.wfile.writelines(parts)

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def llm_server(monkeypatch):
    with in_background(StandIn(monkeypatch)) as server:
        yield server


def llm_parts(home):
    """What `connect` and `check_llm` take."""
    return home.settings.llm, home.keys, home.ledger
