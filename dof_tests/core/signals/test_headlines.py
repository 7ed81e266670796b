import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.signals.headlines import importance, screen


@pytest.mark.parametrize(
    ("title", "reason"),
    [
        ("Is Orvik Stock a Buy Before December?", "stock chatter"),
        ("Harbour Advisors LLC Buys 1,200 Shares of Orvik", "stock chatter"),
        ("Orvik price target raised to $90", "stock chatter"),
        ("SHAREHOLDER ALERT: class action filed against Orvik", "law-firm notice"),
        ("Ticket Gate Market to Reach $4 Billion by 2033 at 6% CAGR | Orvik", "market-research advert"),
        ("Orvik to Present at Industrials Conference", "eventless"),
        ("How to get the most from your Orvik card: 5 tips", "eventless"),
    ],
)
def test_plain_noise_is_dropped_with_its_reason(title, reason):
    assert screen(title) == reason
    assert importance(title) == 0


@pytest.mark.parametrize(
    "title",
    [
        "Orvik to acquire Tessaly. Is the stock a buy?",
        "Orvik board urges shareholders to reject offer",
        "Orvik sets launch date for new gate",
        "Orvik revives its podcast studio",
        "Orvik übernimmt Tessaly",
        "A new chapter",
        "",
    ],
)
def test_an_event_or_a_doubt_keeps_a_headline(title):
    assert screen(title) is None


def test_firm_large_events_come_first():
    titles = [
        "Orvik to acquire Tessaly for $2 billion",
        "Orvik to acquire Tessaly",
        "Orvik reportedly in talks to acquire Tessaly",
        "A day at Orvik",
    ]
    scores = [importance(title) for title in titles]
    assert scores == sorted(set(scores), reverse=True)


@given(st.text())
def test_importance_stays_within_bounds(title):
    assert 0 <= importance(title) <= 1


def test_real_signals_survive_the_screen(shared):
    rows = map(json.loads, (shared / "data/signals/core.jsonl").read_text(encoding="utf-8").splitlines())
    titles = [row["title"] for row in rows if row["announced"]]
    assert sum(screen(title) is not None for title in titles) <= len(titles) * 0.01
