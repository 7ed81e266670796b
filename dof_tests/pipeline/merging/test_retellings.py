from datetime import date, timedelta

import pytest

from dof_core.dating import date_document
from dof_core.model.dates import Stamp
from dof_core.model.rows import RawDocument
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_pipeline.merging.events import cluster_documents
from dof_resources.ledger.reporting.publications import record_report
from dof_resources.runtime.progress import Silent

FIRST = date(2026, 9, 7)
VELMORA = Subject(name="Velmora", id="velmora")
NEWS = {
    0: ["Velmora to buy Tarnwick Labs for $2 billion"],
    12: [
        "Velmora to acquire sensor maker Tarnwick",
        "Velmora completes acquisition of Tarnwick Labs",
        "Velmora to buy Quorvane",
    ],
    30: ["Velmora agrees to buy Tarnwick Labs"],
}


def run(home, number):
    week = Week(FIRST + timedelta(weeks=number))
    rows = []
    for place, title in enumerate(NEWS[number]):
        url = f"https://paper{place}.example/{number}"
        about = {"subject_id": VELMORA.id, "company": VELMORA.name, "url": url, "link": url, "seen_on": week.sunday}
        found = RawDocument(
            title=title, channel="news", status="blocked", stamps=(Stamp(week.monday, "feed"),), **about
        )
        rows.append(date_document(found, week, set(), lambda _: True))
    events = {
        event.title: event
        for event in cluster_documents(
            home.ledger, home.settings, home.embedder.embed, week, [VELMORA], [rows], Silent()
        )
    }
    with home.ledger.write() as connection:
        record_report(
            connection, week.monday, [VELMORA.id], [e.event_id for e in events.values() if e.status == "open"]
        )
    return [events[title] for title in NEWS[number]]


@pytest.mark.parametrize("order", [(0, 12, 30), (30, 12, 0), (12, 0, 30)])
def test_a_retelling_joins_the_stored_event_whichever_week_ran_first(home, ledger, order):
    for number in order:
        run(home, number)
    retold, completed, other = run(home, 12)
    (original,), (much_later,) = run(home, 0), run(home, 30)
    assert (retold.event_id, retold.published, retold.status) == (original.event_id, FIRST, "reported_elsewhere")
    assert [event.status for event in (original, completed, other, much_later)] == ["open"] * 4
