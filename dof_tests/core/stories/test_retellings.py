from datetime import date, timedelta

import pytest

from dof_core.model.rows import Copy, Event
from dof_core.stories.retellings import same_story

DAY = date(2026, 12, 14)
ROUND_UP = "Stocks making the biggest moves: Norvantis, Pellam and more"


def event(company, *titles, day=0):
    urls = [f"https://paper.example/{company}/{number}" for number in range(len(titles))]
    copies = tuple(
        Copy(url=u, link=u, title=t, outlet="", published=DAY, origin="") for u, t in zip(urls, titles, strict=True)
    )
    about = {"event_id": company, "subject_id": company, "company": company, "published": DAY + timedelta(day)}
    return Event(title=titles[0], link=urls[0], copies=copies, **about)


BUYER = event("Norvantis Systems", "Norvantis to buy Pellam for $2 billion", ROUND_UP)


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        (event("Pellam Labs Inc.", "Pellam shares soar", "Norvantis to buy Pellam for $2 billion - Orvik Times"), True),
        (event("Pellam Labs Inc.", "Pellam Labs Enters Agreement to Be Acquired by Norvantis", day=1), True),
        (event("Pellam Labs Inc.", "Pellam reports third-quarter results", ROUND_UP), False),
        (event("Pellam Labs Inc.", "Pellam sells a unit to Norvantis for $90 million"), False),
        (event("Pellam Labs Inc.", "Pellam to be acquired by Orvik"), False),
        (event("Orvik AG", "Orvik sues Norvantis over patents"), False),
    ],
)
def test_one_story_under_two_accounts(other, is_same):
    assert same_story(BUYER, other) is same_story(other, BUYER) is is_same
