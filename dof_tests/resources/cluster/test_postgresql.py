from contextlib import closing

from sqlalchemy import select

from dof_core.collect.tasks import Task
from dof_resources.ledger.collection import queue
from dof_resources.ledger.database import Ledger


def test_text_sorts_as_on_sqlite_whatever_the_servers_language(new_database):
    keys = ["b", "B", "a-z", "ab", "é", "Z"]
    in_english = new_database(made_from="TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'")
    with closing(Ledger(in_english)) as ledger, ledger.write() as connection:
        queue.add(connection, "week", [Task(kind="newsroom", key=key) for key in keys])
        assert connection.scalars(select(queue.tasks.c.key).order_by(queue.tasks.c.key)).all() == sorted(keys)
