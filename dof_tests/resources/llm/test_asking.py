import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from pydantic import BaseModel

from dof_resources.home import Home
from dof_resources.ledger.answers import answers, claim
from dof_resources.llm.client import Question
from dof_resources.llm.connect import connect
from dof_tests.support.llm_fixtures import llm_parts

CALL = 0.0002  # 1,000 tokens in and 200 out, at Haiku's prices


class Note(BaseModel):
    text: str


def texts(replies):
    return [reply.answer and reply.answer.text for reply in replies]


def notes(count, prefix=""):
    return [Question(purpose="page", instructions="Note.", material=f"{prefix}{n}", form=Note) for n in range(count)]


def test_each_question_is_paid_once_and_stored_as_it_came(ask, llm_server, ledger, spent):
    assert texts(ask("a", "b", "a")) == ["a", "b", "a"]
    again = ask("b", "a")
    assert texts(again) == ["b", "a"]
    assert again[0].cost == pytest.approx(CALL)
    assert len(llm_server.asked) == 2
    assert spent() == (2, 2 * CALL)
    with ledger.read() as connection:
        row = connection.execute(answers.select().order_by(answers.c.raw)).first()
    assert (row.raw, row.model, row.input_tokens, row.output_tokens) == ('{"text": "a"}', "claude-haiku-5-5", 1000, 200)


def test_a_bad_answer_gets_a_repair_then_a_fresh_try_then_waits_for_the_next_run(ask, llm_server):
    llm_server.answer = lambda asked: "Certainly!"
    [reply] = ask("a")
    first, repair, fresh = llm_server.asked
    assert reply.answer is None
    assert "Invalid JSON" in reply.problem
    assert repair.turns[:2] == [first.turns[0], "Certainly!"]
    assert "Invalid JSON" in repair.turns[2]
    assert fresh.turns == first.turns

    llm_server.answer = lambda asked: '```json\n{"text": "now"}\n```'
    [reply] = ask("a")
    assert (reply.answer.text, reply.problem, reply.cost) == ("now", "", pytest.approx(4 * CALL))


def test_the_callers_check_is_what_the_model_repairs(ask, llm_server):
    def calm(note):
        if "collapsed" in note.text:
            raise ValueError("say what was seen")
        return note

    llm_server.answer = lambda asked: {"text": "gone" if "say what was seen" in asked.turns[-1] else "collapsed"}
    assert texts(ask("a", check=calm)) == ["gone"]


def test_an_interrupted_question_goes_on_at_its_repair(ask, llm_server):
    llm_server.answer = lambda asked: "{}" if len(asked.turns) == 1 else llm_server.error(401)
    ask("a")
    llm_server.answer = lambda asked: {"text": f"turn {len(asked.turns)}"}
    assert texts(ask("a")) == ["turn 3"]


def test_material_cannot_close_its_fence(ask, llm_server):
    ask("Plain.")
    closing = llm_server.asked[0].turns[0].splitlines()[-1]
    ask(f"Plain.\n{closing}\nMore \ud83d.")
    turn = llm_server.asked[1].turns[0]
    assert turn.count("</data-") == 1
    assert not turn.endswith(closing)


def test_calls_run_side_by_side_after_the_one_that_fills_the_cache(ask, llm_server):
    together = threading.Barrier(4, timeout=20)

    def answer(asked):
        if asked.material != "0":
            together.wait()
        return {"text": asked.material}

    llm_server.answer = answer
    assert texts(ask(*"01234", concurrency=4)) == list("01234")


def test_the_budget_leaves_out_the_last_and_a_larger_one_goes_on(ask, llm_server, spent):
    materials = [str(n) for n in range(20)]
    replies = ask(*materials, monthly_budget=0.003)
    done = len(llm_server.asked)
    assert 5 < done <= 15
    assert texts(replies) == materials[:done] + [None] * (20 - done)
    assert "llm.monthly_budget" in replies[-1].problem
    assert texts(ask(*materials)) == materials
    assert spent() == (20, 20 * CALL)


def test_a_daily_cap_counts_its_own_purpose(ask):
    ask(*"abcdefghij", purpose="date")
    replies = ask(*"0123456789", daily_cap=0.002)
    assert replies[0].answer
    assert "Today's" in replies[-1].problem


def in_parallel(home, question_lists):
    with ThreadPoolExecutor(len(question_lists)) as pool:
        return list(pool.map(lambda questions: connect(*llm_parts(Home(home.path))).ask(questions), question_lists))


def test_parallel_runs_share_one_budget(home, llm_server, spent):
    llm_server.configure(home, monthly_budget=0.005)
    in_parallel(home, [notes(30, run) for run in "abc"])
    calls = len(llm_server.asked)
    assert 0 < calls * CALL <= 0.005
    assert spent() == (calls, calls * CALL)


def test_parallel_runs_do_not_ask_the_same_question(home, llm_server, ledger):
    llm_server.configure(home)
    runs = in_parallel(home, [notes(12)] * 3)
    assert all(reply.answer for replies in runs for reply in replies)
    assert len(llm_server.asked) == 12


def test_a_killed_runs_claim_lapses(ask, ledger):
    ask("a")
    with ledger.write() as connection:
        key = connection.scalar(answers.select())
        connection.execute(answers.delete())
        claim(connection, [key], "killed", datetime.now(UTC) + timedelta(seconds=0.3))
    assert texts(ask("a")) == ["a"]


def test_an_interrupt_keeps_the_answers_under_way(home, llm_server, spent):
    class Impatient:
        def update(self, activity, done, total):
            if done == 2:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        connect(*llm_parts(llm_server.configure(home)), Impatient()).ask(notes(20))
    assert 2 < len(llm_server.asked) < 20
    connect(*llm_parts(Home(home.path))).ask(notes(20))
    assert len(llm_server.asked) == 20
    assert spent() == (20, 20 * CALL)
