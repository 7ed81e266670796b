"""From hits to fetched stories, and the search for a second source."""

import json

import pytest

from dof_core.model.rows import BY_HEADLINE
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url
from dof_demo.exchange import NOT_FOUND, HttpReply
from dof_pipeline.collect.news.tasks import plan_news
from dof_pipeline.collect.newsrooms.sites import plan_newsrooms

VELMORA = [Subject(name="Velmora Systems", id="v")]
DEAL = "Velmora Systems to acquire Brightwater Labs for $2 billion"
PAGE = HttpReply(
    f"<html><body><article><p>{'Velmora Systems gave the details today. ' * 20}</p></article></body></html>",
    kind="article",
)


@pytest.fixture
def news(intercept):
    """Serper finds these (host, title[, date]) rows, whose pages can be read unless their host says otherwise."""

    def serve(*rows, more=lambda request: None):
        results = [
            {"link": f"http://{r[0]}/{n}", "title": r[1], "date": (*r, "Dec 22, 2026")[2]} for n, r in enumerate(rows)
        ]

        def answer(request):
            if request.host == "serper.example":
                return HttpReply.json({"news": results if json.loads(request.body)["page"] == 1 else []})
            if request.path[1:].isdecimal():
                return {"paywall.example": HttpReply.error(403, "Subscribe"), "gone.example": NOT_FOUND}.get(
                    request.host, PAGE
                )
            return more(request)

        intercept(answer)

    return serve


def by_host(documents):
    return {document.outlet.removesuffix(".example"): document for document in documents}


def test_every_hit_that_is_not_fetched_keeps_its_reason(news, make_home, collect):
    news(
        ("deal.example", DEAL),
        ("minor.example", "Velmora Systems launches a payroll app"),
        ("other.example", "Orsa Freight opens a depot in Leeds"),
        ("chatter.example", "Is Velmora Systems stock a buy right now?"),
        ("old.example", "Velmora Systems names a new CEO", "Mar 3, 2024"),
    )
    documents = by_host(collect(make_home("serper", stories_per_company=1), subjects=VELMORA)[0])
    assert (documents["deal"].status, documents["minor"].status) == ("fetched", "surplus")
    for host, reason in (("other", "Off-company"), ("chatter", "stock chatter"), ("old", "Out of range")):
        assert documents[host].status == "dropped"
        assert reason in documents[host].reason


def test_a_clear_story_beyond_the_places_stays_marked_for_judging_when_it_is_found_again(
    news, make_home, collect, asked
):
    news(("deal.example", DEAL), ("cfo.example", "Velmora Systems appoints Dana Wexcombe as chief financial officer"))
    home = make_home("serper", stories_per_company=1)
    for refresh in (False, True):
        further = by_host(collect(home, subjects=VELMORA, refresh=refresh)[0])["cfo"]
        assert (further.status, further.reason) == ("surplus", BY_HEADLINE)
    assert not [url for url in asked("article") if "cfo.example" in url]


def test_a_blocked_or_missing_copy_gives_way_to_the_next(news, make_home, collect):
    news(*((f"{host}.example", DEAL) for host in ("gone", "paywall", "readable", "spare")))
    home = make_home("serper")
    documents, coverage = collect(home, subjects=VELMORA)
    states = {host: document.status for host, document in by_host(documents).items()}
    assert states == {"gone": "failed", "paywall": "blocked", "readable": "fetched", "spare": "surplus"}
    assert [row.state for row in coverage] == ["news"]


def test_a_hit_out_of_one_weeks_range_is_chosen_in_its_own(news, make_home, collect, world):
    home = make_home("serper")
    news(("early.example", DEAL, "Dec 24, 2026"))
    assert collect(home, world.last_week.shifted(-1), VELMORA)[0][0].status == "dropped"
    news()
    assert collect(home, world.last_week, VELMORA)[0][0].status == "fetched"


def test_the_newsroom_goes_first(make_home, collect, world):
    documents, _ = collect(make_home("gdelt", "wires"), planners=[plan_newsrooms, plan_news])
    status = {document.url: document.status for document in documents}
    copies = world.documents(kinds=["wire", "reprint"], start=world.last_week.monday)
    assert copies
    assert {status[canonical_url(copy.url)] for copy in copies} <= {"surplus", "dropped"}


def test_a_lone_important_story_gets_one_search_which_changes_no_choice(news, make_home, collect, asked):
    articles = [
        {"url": "http://second.example/7", "title": "Brightwater Labs agrees to $2 billion sale to Velmora Systems"},
        {"url": "http://third.example/8", "title": "Velmora Systems to cut 900 jobs"},
    ]
    found = HttpReply.json(
        {"articles": [one | {"seendate": "20261223T080000Z"} for one in articles]}, kind="gdelt_search"
    )
    news(("lone.example", DEAL), more=lambda request: found if request.path.endswith("/doc") else None)
    home = make_home("serper", "gdelt_doc", gdelt_doc={"by_name": False}, second_source={"searches": 5})
    collect(home, subjects=VELMORA)
    documents, coverage = collect(home, subjects=VELMORA, refresh=True)
    [search] = asked("gdelt_search")
    assert "startdatetime=20261220000000&enddatetime=20261225000000" in search
    assert {host: d.status for host, d in by_host(documents).items()} == {
        "lone": "fetched",
        "second": "surplus",
        "third": "surplus",
    }
    assert [row.source for row in coverage] == ["serper"]


def test_a_refusing_search_is_soon_left_and_is_no_gap(news, make_home, collect, asked):
    refusal = HttpReply("Please limit requests to this service.", kind="gdelt_search")
    titles = [f"Velmora Systems acquires {name} Labs" for name in ("Brightwater", "Corvane", "Dunmere", "Eskdale")]
    rows = [(f"outlet{n}.example", title, f"Dec {21 + n}, 2026") for n, title in enumerate(titles)]
    news(*rows, more=lambda request: refusal if request.path.endswith("/doc") else None)
    home = make_home("serper", "gdelt_doc", gdelt_doc={"by_name": False}, second_source={"searches": 5})
    _, coverage = collect(home, subjects=VELMORA)
    assert len(asked("gdelt_search")) == 2
    assert [(row.source, row.state) for row in coverage] == [("serper", "news")]
