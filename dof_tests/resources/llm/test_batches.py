import json
from datetime import timedelta

from dof_resources.llm import batches
from dof_resources.llm.connect import connect
from dof_tests.support.llm_fixtures import Raw, error, llm_parts

HALF = 0.0001


def texts(replies):
    return "".join(reply.answer.text if reply.answer else "-" for reply in replies)


def test_a_batch_costs_half_and_what_it_leaves_is_asked_directly(ask, llm_server, spent):
    faults = {"b": error(500), "c": "not json"}
    llm_server.answer = lambda asked: (asked.batched and faults.get(asked.material)) or {"text": asked.material}
    assert texts(ask(*"abcd", batch=True)) == "abcd"
    assert [(asked.material, len(asked.turns)) for asked in llm_server.asked if not asked.batched] == [
        ("b", 1),
        ("c", 3),
    ]
    assert spent() == (5, 3 * HALF + 2 * 2 * HALF)


def test_a_later_run_collects_the_batch_instead_of_asking(ask, llm_server, spent):
    llm_server.batches_end = False
    for batch in (True, True, False):
        assert "next run collects" in ask(*"abc", batch=batch, batch_wait_minutes=0)[0].problem
    llm_server.batches_end = True
    assert texts(ask(*"abc")) == "abc"
    assert len(llm_server.asked) == 3
    assert spent() == (3, 3 * HALF)


def test_a_batch_whose_receipt_was_lost_is_found_among_others(ask, llm_server, spent):
    llm_server.batches_end = False
    llm_server.intercept = lambda method, path, reply: Raw(0) if method == "POST" else reply
    ask(*"abc", batch=True, batch_wait_minutes=0)
    ask(*"xyz", batch=True, batch_wait_minutes=0)
    llm_server.batches_end = True
    assert texts(ask(*"abcxyz", batch=True)) == "abcxyz"
    assert len(llm_server.asked) == 6
    assert spent() == (6, 6 * HALF)


def test_a_batch_that_never_arrived_frees_its_questions(ask, llm_server, spent, monkeypatch):
    llm_server.intercept = lambda method, path, reply: Raw(0) if method == "POST" else reply
    ask("a", batch=True, batch_wait_minutes=0)
    llm_server.batches.clear()
    llm_server.intercept = lambda method, path, reply: reply
    monkeypatch.setattr(batches, "GRACE", timedelta(days=-1))
    assert texts(ask("a")) == "a"
    assert spent() == (1, 2 * HALF)


def test_a_batch_that_the_provider_forgot_is_asked_anew(ask, llm_server):
    llm_server.batches_end = False
    ask("a", batch=True, batch_wait_minutes=0)
    llm_server.batches.clear()
    assert texts(ask("a")) == "a"


def test_a_key_that_fails_meanwhile_loses_no_batch(ask, llm_server):
    llm_server.intercept = lambda method, path, reply: error(401) if method == "GET" else reply
    assert "refused the key" in ask("a", batch=True)[0].problem
    llm_server.intercept = lambda method, path, reply: reply
    assert texts(ask("a", batch=True)) == "a"
    assert len(llm_server.asked) == 1


def test_a_tight_budget_is_spent_in_order_at_half_price(ask, llm_server):
    letters = "abcdefghijklmnopqrst"
    replies = ask(*letters, batch=True, monthly_budget=0.0015)
    done = len(llm_server.asked)
    assert len(llm_server.batches) > 1
    assert all(asked.batched for asked in llm_server.asked)
    assert texts(replies) == letters[:done].ljust(20, "-")
    assert "budget" in replies[-1].problem


def test_a_provider_without_batches_is_asked_directly(ask):
    assert texts(ask(*"ab", batch=True, provider="gemini")) == "ab"


def test_a_recorded_batch(home, llm_server, shared):
    samples = shared / "services/samples"
    ended = json.loads((samples / "anthropic_batch_ended.json").read_bytes()) | {
        "results_url": f"{llm_server.url}/results"
    }
    lines = (samples / "anthropic_batch_results.jsonl").read_bytes()
    llm_server.intercept = lambda method, path, reply: Raw(200, lines if path.endswith("/results") else ended)
    with connect(*llm_parts(llm_server.configure(home))).account.client() as client:
        results = client.results(ended["id"])
    assert {name: (done.text, done.usage.output) for name, done in results.items()} == {
        "0": ("4", 5),
        "1": ("Jupiter", 4),
    }
