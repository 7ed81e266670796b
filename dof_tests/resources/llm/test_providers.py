import logging
import socket
import sys
import threading
import time
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from dof_core.model.errors import BadInput, DofError
from dof_resources.home import Home
from dof_resources.ledger.answers import answers
from dof_resources.llm.connect import check_llm, connect
from dof_resources.llm.provider import Completion, Usage
from dof_resources.llm.providers import VENDORS, Vendor
from dof_tests.support.llm_fixtures import KEY, Raw, Stopped, error, llm_parts

every_provider = pytest.mark.parametrize("provider", ["anthropic", "gemini", "openai"])


class Anything(BaseModel):
    name: str = ""
    city: str = ""


def then_well(llm_server, *replies):
    waiting = list(replies)
    llm_server.answer = lambda asked: waiting.pop(0) if waiting else {"text": "fine"}


@pytest.mark.parametrize(("provider", "cost"), [("anthropic", 0.0002), ("gemini", 0.0008), ("openai", 0)])
def test_an_answer_is_repaired_and_priced(ask, llm_server, provider, cost):
    then_well(llm_server, "{}")
    [reply] = ask("Zürich", provider=provider)
    assert (reply.answer.text, reply.cost) == ("fine", pytest.approx(2 * cost))
    assert llm_server.asked[1].material == "Zürich"


def test_a_provider_can_be_added_as_the_manual_says(ask, monkeypatch):
    class Client:
        def __init__(self, key, settings): ...

        def complete(self, request):
            return Completion(text='{"text": "ours"}', usage=Usage())

        def close(self): ...

    monkeypatch.setitem(sys.modules, "dof_resources.llm.providers.ours", SimpleNamespace(Client=Client))
    monkeypatch.setitem(VENDORS, "ours", Vendor("openai_api_key", "small"))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    [reply] = ask("a", provider="ours", prices={"small": {"input": 1, "output": 1}})
    assert reply.answer.text == "ours"


def test_anthropic_is_asked_to_cache_the_instructions(ask, llm_server):
    ask("a")
    body = llm_server.asked[0].body
    assert body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert body["output_config"]["format"]["schema"]["additionalProperties"] is False
    assert "temperature" not in body


@pytest.mark.parametrize(
    ("provider", "reason"),
    [
        *(("anthropic", reason) for reason in ("refusal", "schema_enforcement_failed", "pause_turn", "unheard_of")),
        *(("gemini", reason) for reason in ("SAFETY", "RECITATION")),
        ("openai", "content_filter"),
    ],
)
def test_a_stopped_answer_is_not_believed_though_it_parses(ask, llm_server, provider, reason):
    llm_server.answer = lambda asked: Stopped(reason, '{"text": "half"}')
    [reply] = ask("a", provider=provider)
    assert reply.answer is None
    assert reason in reply.problem
    assert [len(asked.turns) for asked in llm_server.asked] == [1, 1]


@pytest.mark.parametrize(
    ("provider", "reason"), [("anthropic", "max_tokens"), ("gemini", "MAX_TOKENS"), ("openai", "length")]
)
def test_a_cut_answer_is_asked_again_with_more_room(ask, llm_server, provider, reason):
    then_well(llm_server, Stopped(reason, '{"te'))
    assert ask("a", provider=provider, max_output_tokens=777)[0].answer
    assert "1554" in str(llm_server.asked[1].body)


@pytest.mark.parametrize(
    "reply", [Stopped("model_context_window_exceeded"), error(400, "prompt is too long"), error(413)]
)
def test_too_long_a_document_is_halved(ask, llm_server, reply):
    then_well(llm_server, reply)
    assert ask("abcdef")[0].answer
    assert llm_server.asked[1].material == "abc"


@every_provider
def test_passing_failures_are_tried_again(ask, llm_server, provider):
    portal = Raw(200, b"<html>Sign in</html>", {"content-type": "text/html"})
    for material, failures in enumerate([(error(429, retry_after="0.01"),) * 4, (error(529), Raw(0)), (portal,)]):
        then_well(llm_server, *failures)
        assert ask(str(material), provider=provider)[0].answer.text == "fine"


def test_only_a_call_that_may_have_been_served_keeps_its_reserve(ask, llm_server, spent):
    then_well(llm_server, error(500))
    ask("a")
    assert spent() == (1, 0.0002)
    then_well(llm_server, Raw(0))
    ask("b")
    assert spent()[0] == 3


@pytest.mark.parametrize(
    ("provider", "failure", "advice"),
    [
        ("anthropic", error(400, "Your credit balance is too low."), "credit"),
        ("anthropic", error(403), "rights"),
        ("anthropic", error(404, "model: claude-nope"), "llm.model"),
        ("anthropic", error(429, retry_after="86400"), "86400 s"),
        ("gemini", error(400, "API key not valid. Please pass a valid API key."), "refused the key"),
        ("gemini", Raw(429, {"error": {"message": "Quota", "details": [{"retryDelay": "9000s"}]}}), "9000 s"),
        ("openai", Raw(429, {"error": {"message": "Pay up", "code": "insufficient_quota"}}), "credit"),
    ],
)
def test_a_failure_of_the_account_stops_at_the_first_call(ask, llm_server, provider, failure, advice):
    llm_server.answer = lambda asked: failure
    assert all(advice in reply.problem for reply in ask(*"abc", provider=provider))
    assert len(llm_server.asked) == 1


@pytest.mark.parametrize("status", [400, 500])
def test_one_failing_question_holds_up_no_other(ask, llm_server, status):
    llm_server.answer = lambda asked: error(status) if asked.material == "a" else {}
    assert [bool(reply.answer) for reply in ask(*"abc", concurrency=1)] == [False, True, True]


@every_provider
def test_a_provider_that_is_down_is_given_up_at_no_cost(ask, provider, spent):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        replies = ask(*"abcdefgh", provider=provider, base_url=f"http://127.0.0.1:{unused.getsockname()[1]}")
    assert "did not answer (ConnectError)" in replies[-1].problem
    assert spent() == (0, 0)


@every_provider
def test_the_key_is_in_no_problem_log_or_table(ask, llm_server, home, provider, caplog):
    caplog.set_level(logging.INFO)
    said = {"a": error(400, f"Bad header {KEY}"), "b": {"text": KEY}, "c": error(401, f"Wrong key {KEY[:12]}***")}
    llm_server.answer = lambda asked: said[asked.material]
    replies = ask(*said, provider=provider, concurrency=1)
    stored = b"".join(file.read_bytes() for file in home.path.glob("ledger.*"))
    assert "[key]" in replies[0].problem
    assert KEY[:12] not in f"{replies}{caplog.text}{stored}"


@pytest.mark.parametrize(
    ("sample", "status", "answer", "stored"),
    [
        ("anthropic_structured", 200, Anything(name="John"), (181, 0, 12)),
        ("anthropic_thinking", 200, "Invalid JSON", (13, 0, 44)),
        ("anthropic_cache_read", 200, "Invalid JSON", (421, 1111, 33)),
        ("anthropic_refusal.constructed", 200, "refusal", (900, 0, 0)),
        ("anthropic_error_401", 401, "refused the key", None),
        ("anthropic_error_429.constructed", 429, "Rate limit reached", None),
        ("gemini_structured", 200, Anything(city="Mexico City"), (8, 0, 20)),
        ("gemini_max_tokens", 200, "cut off", (15, 0, 2)),
        ("ollama_structured", 200, Anything(city="Paris"), (136, 0, 15)),
    ],
)
def test_recorded_replies(ask, llm_server, shared, ledger, sample, status, answer, stored):
    llm_server.answer = lambda asked: Raw(status, (shared / "services/samples" / f"{sample}.json").read_bytes())
    [reply] = ask("a", form=Anything, provider=sample.split("_")[0].replace("ollama", "openai"))
    assert answer in reply.problem if isinstance(answer, str) else reply.answer == answer
    with ledger.read() as connection:
        row = connection.execute(answers.select()).first()
    assert (row and (row.input_tokens, row.cached_tokens, row.output_tokens)) == stored


@every_provider
def test_the_check_proves_the_key_without_asking(home, llm_server, monkeypatch, provider):
    assert provider in check_llm(*llm_parts(llm_server.configure(home, provider)))
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "sk-revoked")
    with pytest.raises(DofError, match="refused the key"):
        check_llm(*llm_parts(Home(home.path)))
    assert not llm_server.asked


def test_the_check_misses_a_model_that_is_not_served(home, llm_server):
    with pytest.raises(DofError, match="no model 'absent'"):
        check_llm(*llm_parts(llm_server.configure(home, "openai", model="absent")))


def connected(home, monkeypatch, settings, keys):
    home.path.mkdir()
    (home.path / "settings.yaml").write_text(f"llm: {{{settings}}}")
    for name, key in keys.items():
        monkeypatch.setenv(f"{name.upper()}_API_KEY", key)
    return connect(home.settings.llm, home.keys, home.ledger)


@pytest.mark.parametrize(
    ("settings", "keys", "provider"),
    [
        ("", {}, None),
        ("", {"openai": "k"}, None),
        ("", {"gemini": "k", "anthropic": "k\n"}, "anthropic"),
        ("", {"gemini": "k"}, "gemini"),
        ("provider: Embedded", {"anthropic": "k"}, None),
        ("base_url: 'http://localhost:8080', model: m", {"anthropic": "k"}, "openai"),
        ("model: m, prices: {m: {input: 1, output: 2}}", {"openai": "k"}, "openai"),
    ],
)
def test_the_provider_follows_settings_and_keys(home, monkeypatch, settings, keys, provider):
    llm = connected(home, monkeypatch, settings, keys)
    assert (llm and llm.account.provider) == provider


@pytest.mark.parametrize(
    ("settings", "keys", "advice"),
    [
        ("provider: anthropic", {}, "ANTHROPIC_API_KEY is not set"),
        ("provider: antropic", {}, "one of: auto"),
        ("model: claude-next", {"anthropic": "k"}, "llm.prices"),
        ("base_url: 'http://localhost:8080'", {}, "llm.model"),
        ("base_url: 'localhost:8080'", {}, "whole address"),
        ("", {"anthropic": "“k”"}, "Copy it again"),
    ],
)
def test_a_setup_that_cannot_work_is_refused(home, monkeypatch, settings, keys, advice):
    with pytest.raises(BadInput, match=advice):
        connected(home, monkeypatch, settings, keys)


def chat(content, **more):
    return Raw(200, {"choices": [{"message": {"content": content}, "finish_reason": "stop"}], **more})


FINE = '{"text": "fine"}'


@pytest.mark.parametrize(
    "reply",
    [
        chat([{"type": "text", "text": FINE[:5]}, {"type": "text", "text": FINE[5:]}]),
        chat([{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}, {"type": "text", "text": FINE}]),
        chat(f'<think>Perhaps {{"text": "wrong"}}.</think>\n\n{FINE}'),
        chat(f"So it is fine.</think>{FINE}"),
        chat(FINE, usage=None),
        chat(FINE, usage={"prompt_tokens": None, "completion_tokens": None, "prompt_tokens_details": None}),
    ],
)
def test_a_compatible_servers_reply_is_read_in_any_of_its_forms(ask, llm_server, reply):
    llm_server.answer = lambda _: reply
    assert (ask("a", provider="openai")[0].answer.text, len(llm_server.asked)) == ("fine", 1)


@pytest.mark.parametrize("usage", [None, {"input_tokens": None, "output_tokens": None}])
def test_a_reply_without_counts_is_read_and_booked_at_its_ceiling(ask, llm_server, usage):
    message = {"content": [{"type": "text", "text": FINE}], "stop_reason": "end_turn", "usage": usage}
    llm_server.answer = lambda _: Raw(200, message)
    [reply] = ask("a")
    assert (reply.answer.text, reply.cost > 0.001) == ("fine", True)


def test_a_reasoning_model_behind_a_gateway_is_asked_in_its_own_terms(ask, llm_server):
    refusal = error(400, "Unsupported parameter: 'max_tokens' is not supported with this model.")
    llm_server.answer = lambda asked: refusal if {"max_tokens", "temperature"} & set(asked.body) else {"text": "fine"}
    assert [reply.answer.text for reply in ask("a", "b", provider="openai")] == ["fine"] * 2
    assert ["max_completion_tokens" in asked.body for asked in llm_server.asked] == [False, True, True]


@every_provider
def test_the_time_limit_covers_a_reply_that_trickles_in(ask, llm_server, provider):
    hung_up = threading.Event()

    def trickle():
        try:
            for _ in range(200):
                yield b"\n"
                time.sleep(0.05)
        except GeneratorExit:
            hung_up.set()

    ask("loads the SDK", provider=provider)
    llm_server.answer = lambda _: Raw(200, trickle())
    [reply] = ask("a", provider=provider, timeout_seconds=1, max_failures=1)
    assert "did not answer" in reply.problem
    assert hung_up.wait(5)


@every_provider
def test_a_key_is_never_sent_in_the_clear(ask, provider):
    with pytest.raises(BadInput, match="plain HTTP"):
        ask("a", provider=provider, base_url="http://models.example/v1")


def test_a_key_does_not_follow_a_redirect_to_another_origin(ask, llm_server):
    elsewhere = llm_server.url.replace("127.0.0.1", "localhost")
    llm_server.answer = lambda _: Raw(307, headers={"location": f"{elsewhere}/v1/messages"})
    assert "refused the key" in ask("a")[0].problem
    assert len(llm_server.asked) == 1
