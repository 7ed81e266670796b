from datetime import date

import pytest

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.rows import Coverage
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.render import wording
from dof_core.render.figures import count_week
from dof_core.render.report import Report
from dof_core.watch.rows import PageSnapshot


@pytest.mark.parametrize(
    ("states", "pages_unseen", "said"),
    [
        ({"newsroom": "quiet", "gdelt": "news"}, (), "1 of 1 account read in full"),
        ({"newsroom": "quiet", "gdelt": "partial"}, (), "0 of 1 account read in full, 1 in part"),
        ({"gdelt": "quiet"}, (), "0 of 1 account read in full, 1 for news only"),
        ({"newsroom": "news"}, ("acme",), "0 of 1 account read in full, 1 for news only"),
    ],
)
def test_read_in_full_needs_every_source_and_the_accounts_own_pages(states, pages_unseen, said):
    report = Report(
        week=Week(date(2026, 12, 21)),
        taxonomy=default_taxonomy(),
        subjects=[Subject(name="Acme", id="acme", vertical="Technology")],
        coverage=[Coverage(subject_id="acme", company="Acme", source=name, state=s) for name, s in states.items()],
        snapshots=[
            PageSnapshot(
                subject_id=key, company="Acme", url="https://acme.example/", surface="homepage", state="failed"
            )
            for key in pages_unseen
        ],
    )
    assert wording.reach(count_week(report)) == said
