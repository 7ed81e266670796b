from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.collect.news.bulk import BulkMatcher, read_headlines
from dof_core.collect.news.choice import best_stories
from dof_core.collect.news.filings import Filing
from dof_core.collect.news.search import monthly_start
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.names.matcher import NameMatcher
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_core.stories.documents import Document
from dof_demo.services.gdelt import bulk_row, zipped
from dof_resources.embedder import Embedder
from dof_resources.encoder import encode

VELMORA = Subject(name="Velmora Systems Inc.", id="v")
WORTH = EmbeddedJudge(default_taxonomy(), encode, Embedder().embed).worth
DAY, SLOT = date(2026, 3, 3), datetime(2026, 3, 3, 12, tzinfo=UTC)
HITS = [
    Document(f"https://{host}/{number}", title, published=DAY)
    for number, (host, title) in enumerate(
        [
            ("blog.example", "Velmora Systems to acquire Brightwater Labs for $2 billion"),
            ("reuters.com", "Velmora Systems to acquire Brightwater Labs for $2 billion"),
            ("cnbc.com", "Velmora Systems to buy Brightwater Labs in $2 billion deal"),
            ("blog.example", "Velmora Systems to acquire Corvane Labs"),
            ("blog.example", "Velmora Systems launches a payroll app"),
            ("wsj.com", "Velmora Systems launches a cloud archive"),
        ]
    )
]


def numbers(hits, own=(), count=3, fetched=True):
    return [
        [int(c.url[-1]) for c in story.copies]
        for story in best_stories(VELMORA, hits, own, count, MergeSettings(), WORTH)
        if story.is_fetched is fetched
    ]


@given(st.permutations(HITS))
def test_stories_rank_by_importance_then_outlet_in_any_order_of_arrival(hits):
    assert numbers(hits)[:2] == [[1, 2, 0], [3]]
    assert numbers(hits) == numbers(HITS)


def test_a_story_that_the_newsroom_tells_takes_no_place():
    release = Document("https://velmora.example/deal", HITS[0].title, published=DAY, official=True)
    assert sorted(numbers(HITS, [release])) == [[3], [4], [5]]


def test_comment_and_retold_results_take_no_place_from_an_event():
    titles = [
        "Is Velmora Systems the best stock to buy before a $1 billion takeover wave?",
        "Velmora Systems beats third-quarter estimates",
        "Velmora Systems profit jumps 30% on cloud demand",
        "Velmora Systems sued by Corvane over patents",
    ]
    hits = [Document(f"https://blog.example/{number}", title, published=DAY) for number, title in enumerate(titles)]
    chosen = {number for story in numbers(hits, count=2) for number in story}
    assert 3 in chosen and 0 not in chosen


def test_a_clear_story_beyond_the_places_is_kept_for_its_headline_and_comment_is_not():
    titles = [
        "Velmora Systems to acquire Brightwater Labs for $2 billion",
        "Velmora Systems appoints Dana Wexcombe as chief financial officer",
        "Velmora Systems names Dana Wexcombe as chief financial officer",
        "Is Velmora Systems a good stock to own?",
        "Software maker to cut 900 jobs",
    ]
    hits = [Document(f"https://blog.example/{number}", title, published=DAY) for number, title in enumerate(titles)]
    assert numbers(hits, count=1) == [[0]]
    assert numbers(hits, count=1, fetched=False) == [[1, 2]]
    assert numbers(hits, count=0, fetched=False) == []


def test_the_monthly_windows_cover_every_week_once():
    weeks = list(Week(date(2025, 12, 29)).through(Week(date(2028, 6, 26))))
    due = [(start, week) for week in weeks if (start := monthly_start(week))]
    assert len(due) == 31
    assert all(later[0] == earlier[1].monday + timedelta(weeks=1) for earlier, later in pairwise(due))


def test_bulk_rows_are_hits_by_their_headline_or_by_an_event_and_an_opening_name():
    rows = [
        bulk_row(SLOT, "http://a.example/named", "Velmora Systems & Søn open a plant", c17="x" * 600_000),
        b"broken\trow \xff\n",
        bulk_row(
            SLOT, "http://a.example/opening", "Software maker to cut 900 jobs", c23="Leeds,4;Velmora Systems Inc,31"
        ),
        bulk_row(SLOT, "http://a.example/aside", "Software maker to cut 900 jobs", c23="Velmora Systems,2031"),
        bulk_row(SLOT, "http://a.example/idle", "A walk in the hills", c14="Velmora Systems,31"),
        bulk_row(SLOT, "http://a.example/last", "Velmora Systems names a CEO", published=SLOT - timedelta(days=3))[:-1],
    ]
    hits = [
        hit
        for _, hit in BulkMatcher([VELMORA], NameMatcher([VELMORA])).mentions(
            read_headlines(zipped("f", b"".join(rows)))
        )
    ]
    assert [hit.url.rpartition("/")[2] for hit in hits] == ["named", "opening", "last"]
    assert hits[0].title == "Velmora Systems & Søn open a plant"
    assert (hits[0].stamp.day, hits[2].stamp.day) == (DAY, date(2026, 2, 28))


@pytest.mark.parametrize(
    "body", [b"", b"<html>Sorry</html>", zipped("f", b"other\tcolumns\n"), zipped("f", b"x" * 6_000_000)], ids=range(4)
)
def test_a_bad_bulk_file_is_a_failure_and_not_an_empty_one(body):
    assert read_headlines(body).kind == "unreadable"


def test_votes_and_bylaws_are_routine_but_voluntary_news_is_not():
    routine = [
        Filing("1", "8-K", DAY, items, "a.htm").is_routine for items in (("5.07", "9.01"), ("8.01",), ("5.03", "5.02"))
    ]
    assert routine == [True, False, False]
