from datetime import date, timedelta

import pytest

from dof_core.stories.republished import ReleasePage, is_same_release

BODY = (
    "The purchase adds chilled transport in four states and should close in spring, subject to the approval of"
    " regulators. Drivers and depot teams will keep their terms of employment, and customers will see no change to"
    " their contracts until the two networks are joined. The price will be paid from cash on hand and a credit line."
)
DEAL = "Orvik to acquire Pellam for $420 million"
TEXT = f"Orvik today agreed to acquire Pellam, a regional carrier, for $420 million in cash. {BODY}"
DIVIDEND = "Orvik declares its quarterly dividend"


def same(title, text, days, first_title=DEAL, first_text=TEXT):
    one = ReleasePage("a", "a", first_title, date(2026, 3, 10), "")
    other = ReleasePage("b", "b", title, date(2026, 3, 10) + timedelta(days), "")
    verdict = is_same_release(one, other, first_text, text)
    assert verdict == is_same_release(other, one, text, first_text)
    return verdict


@pytest.mark.parametrize(
    ("title", "text", "days"),
    [
        (DEAL, TEXT, 200),
        (f"{DEAL} | Newsroom", f"Back to News. {TEXT} Share this on Worknet. Press Office, 12 Dock Road, Leeds.", 200),
        (DEAL.replace("420", "450"), TEXT.replace("420", "450"), 0),
        (f"CORRECTION: {DEAL}".replace("420", "450"), f"This replaces the last. {TEXT}".replace("420", "450"), 6),
        ("Orvik agreed to acquire regional carrier Pellam", TEXT, 0),
        (DEAL.replace("420", "450"), "", 0),
    ],
    ids=["dated anew", "redesigned", "corrected", "corrected later", "retitled", "unreadable"],
)
def test_one_release(title, text, days):
    assert same(title, text, days)


@pytest.mark.parametrize(
    ("title", "text", "days"),
    [
        (DEAL.replace("Pellam", "Tarnwick"), TEXT.replace("Pellam", "Tarnwick"), 0),
        ("Orvik completes its purchase of Pellam", TEXT.replace("agreed", "closed its deal"), 90),
        (DEAL.replace("420", "450"), TEXT.replace("420", "450"), 90),
    ],
    ids=["another party", "another stage", "a raised bid"],
)
def test_two_releases(title, text, days):
    assert not same(title, text, days)


@pytest.mark.parametrize(("payable", "days"), [("June 12", 91), ("March 19", 7)])
def test_a_notice_that_recurs_is_news_each_time(payable, days):
    first = f"The board declared a dividend of $0.45 a share, payable on March 12 to all who hold shares. {BODY}"
    assert not same(DIVIDEND, first.replace("March 12", payable), days, DIVIDEND, first)
    assert not same(DIVIDEND, "", days, DIVIDEND, "")
