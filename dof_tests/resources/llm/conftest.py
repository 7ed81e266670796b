from datetime import UTC, datetime

import pytest
from pydantic import BaseModel

from dof_resources.ledger.spending import month_totals
from dof_resources.llm.client import Question
from dof_resources.llm.connect import connect


class Note(BaseModel):
    text: str


@pytest.fixture
def ask(home, llm_server):
    """One run that asks for a note on each material."""

    def run(*materials, form=Note, check=None, daily_cap=None, batch=False, purpose="page", **settings):
        llm = connect(llm_server.configure(home, **settings), batch=batch)
        questions = [
            Question(purpose=purpose, instructions="Take a note.", material=material, form=form, check=check)
            for material in materials
        ]
        return llm.ask(questions, daily_cap=daily_cap)

    llm_server.answer = lambda asked: {"text": asked.material}
    return run


@pytest.fixture
def spent(ledger):
    def this_month():
        with ledger.read() as connection:
            totals = month_totals(connection, datetime.now(UTC).date())
        return sum(total.calls for total in totals), pytest.approx(sum(total.dollars for total in totals))

    return this_month
