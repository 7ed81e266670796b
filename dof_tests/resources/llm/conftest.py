import pytest
from pydantic import BaseModel
from sqlalchemy import select

from dof_resources.ledger.spending import spending
from dof_resources.llm.client import Question
from dof_resources.llm.connect import connect
from dof_tests.support.llm_fixtures import llm_parts


class Note(BaseModel):
    text: str


@pytest.fixture
def ask(home, llm_server):
    """One run that asks for a note on each material."""

    def run(*materials, form=Note, check=None, daily_cap=None, batch=False, purpose="page", **settings):
        llm = connect(*llm_parts(llm_server.configure(home, **settings)), batch=batch)
        questions = [
            Question(purpose=purpose, instructions="Take a note.", material=material, form=form, check=check)
            for material in materials
        ]
        return llm.ask(questions, daily_cap=daily_cap)

    llm_server.answer = lambda asked: {"text": asked.material}
    return run


@pytest.fixture
def spent(ledger):
    def so_far():
        with ledger.read() as connection:
            rows = connection.execute(select(spending)).all()
        return sum(row.calls for row in rows), pytest.approx(sum(row.nanodollars for row in rows) / 1e9)

    return so_far
