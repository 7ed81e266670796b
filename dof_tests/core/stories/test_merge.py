import json
import random
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.subjects import Subject
from dof_core.stories.documents import Document
from dof_core.stories.merge import merge_copies, story_of
from dof_resources.embedder import Embedder

NORVANTIS = Subject(name="Norvantis Systems", website="https://norvantis.example/")
MONDAY = date(2026, 12, 14)
EMBED = Embedder().embed
BOILERPLATE = (
    "Norvantis Systems is a leading supplier to customers in forty countries. Founded in 1961, it employs nine "
    "thousand people and prides itself on safety, quality and care for the places where it works. This release holds "
    "statements about the future that involve risks, and readers should not rely on them unduly."
)


def all_alike(texts):
    """A model that finds no difference, so that only the vetoes can keep documents apart."""
    return np.full((len(texts), 384), 384**-0.5, np.float32)


def news(title, text="", day=0, host=None, **more):
    published = None if day is None else MONDAY + timedelta(days=day)
    slug = f"{random.Random(f'{title}{text}{day}').random():.9f}"[2:]
    return Document(f"https://{host or f'site{slug}.example'}/{slug}", title, text, published, **more)


def release(title, text="", day=0):
    return news(title, text, day, "norvantis.example", channel="newsroom", official=True)


def merged(*documents, embed=EMBED, subject=NORVANTIS):
    return merge_copies(subject, documents, embed, MergeSettings())


def case(name, official_host=None):
    rows = map(json.loads, (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines())
    return {
        Document(
            row["url"],
            row["title"],
            row["text"],
            date.fromisoformat(row["published"]),
            official=row["url"].startswith(f"https://{official_host}/"),
        ): row["id"]
        for row in rows
    }


@pytest.mark.parametrize("official_host", ["norvantis.example", None])
@pytest.mark.parametrize("has_bodies", [True, False])
def test_similar_titles_are_eight_events(official_host, has_bodies):
    ids = {
        one if has_bodies else replace(one, text=""): id for one, id in case("similar_titles", official_host).items()
    }
    stories = [sorted(ids[one] for one in story.documents) for story in merged(*ids)]
    assert sorted(stories) == [["a1", "a9"], ["a2"], ["a3"], ["a4"], ["a5"], ["a6"], ["a7"], ["a8"]]


def test_reprints_of_a_release_are_one_origin():
    ids = case("one_origin", "quillfern.example")
    (story,) = merged(*ids, subject=Subject(name="Quillfern Foods"))
    origins = {ids[one]: origin for one, origin in zip(story.documents, story.origin_names, strict=True)}
    assert origins == dict.fromkeys(["b1", "b2", "b3", "b4", "b5"], "Quillfern Foods") | {"b6": "millingledger.example"}
    assert (ids[story.documents[0]], story.origins, story.verification) == ("b1", 2, "verified")


DIFFERENT = [
    ("Norvantis Appoints Rose Baker To Its Board", "Norvantis Appoints Mark Hill To Its Board"),
    ("Norvantis appoints Dana Wexcombe as director", "Norvantis appoints Omar Wexcombe as director"),
    ("Dana Wexcombe joins Norvantis board", "Norvantis elects Omar Fenwright to its board"),
    ("Norvantis names new CFO", "Norvantis names new chief technology officer"),
    ("Norvantis ernennt Dana Wexcombe zum Vorstand", "Norvantis ernennt Omar Fenwright zum Vorstand"),
    ("Norvantis to buy Pellam Labs", "Norvantis agrees acquisition of sensor maker Orvik"),
    ("Norvantis to buy Pellam Labs", "Norvantis to buy Pellam Foods"),
    ("Norvantis Acquires Blue River", "Norvantis Acquires Red Stone"),
    ("NORVANTIS PARTNERS WITH PELLAM", "NORVANTIS PARTNERS WITH ORVIK"),
    ("Norvantis and Pellam announce partnership", "Orvik and Norvantis announce partnership"),
    ("Calder Metro selects Norvantis for ticket gates", "Eastmere Rail picks Norvantis to supply ticket gates"),
    ("Norvantis opens plant in Ohio", "Norvantis opens new Texas factory"),
    ("Norvantis Opens Office in Marlow Vale", "Norvantis Opens Office in Port Ansel"),
    ("Norvantis launches Railsense 2", "Norvantis launches Railsense 3"),
    ("Norvantis launches Railsense for operators", "Norvantis unveils Gatekeep platform for operators"),
    ("Norvantis wins $40 million rail contract", "Norvantis wins $42m rail contract"),
    ("Norvantis wins $1.2 million order", "Norvantis wins $1.2 billion order"),
    ("Norvantis wins €140m order", "Norvantis wins £40m order"),
    ("Norvantis wins Rs 450 crore order", "Norvantis wins Rs 1,450 crore order"),
    ("Norvantis wins order worth 2,5 million euros", "Norvantis wins order worth EUR 25 million"),
    ("Norvantis to cut 400 jobs", "Norvantis to lay off 1,400 workers"),
    ("Norvantis takes 10% stake in Pellam", "Norvantis takes 25 percent stake in Pellam"),
    ("Norvantis reports Q2 results", "Norvantis reports third-quarter results"),
    ("Norvantis reports first-half results", "Norvantis reports full-year results"),
    ("Norvantis publishes 2025 annual report", "Norvantis publishes 2026 annual report"),
    ("Norvantis reports October deliveries", "Norvantis reports November deliveries"),
    ("Norvantis declares Q3 dividend", "Norvantis announces Q3 results"),
    ("Norvantis to report Q3 results", "Norvantis reports Q3 results"),
    ("Norvantis starts Phase II trial", "Norvantis starts Phase 3 trial"),
    ("Norvantis in talks to buy Pellam", "Norvantis agrees to buy Pellam"),
    ("Norvantis to acquire Pellam", "Norvantis closes Pellam acquisition"),
    ("Norvantis to acquire Pellam", "Norvantis abandons plan to acquire Pellam"),
    ("Norvantis buys Pellam", "Norvantis-Pellam deal collapses"),
    ("Norvantis raises full-year guidance", "Norvantis cuts full-year guidance"),
    ("Norvantis opens Eastmere plant", "Norvantis closes Eastmere plant"),
    ("Norvantis sues Pellam over patents", "Norvantis settles with Pellam over patents"),
]


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_vetoes_part_titles_that_the_model_cannot(one, other):
    assert len(merged(news(one), news(other), embed=all_alike)) == 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Norvantis to buy Pellam Labs for $1.18 billion", "Norvantis buys sensor maker Pellam in $1.2bn deal"),
        ("Norvantis Systems Announces Agreement to Acquire Pellam Labs", "Pellam to be acquired by Norvantis"),
        ("Norvantis wins $110 million rail order", "Norvantis lands €100m rail order"),
        ("Norvantis to cut 1,950 jobs", "Norvantis lays off nearly 2,000 workers"),
        ("Norvantis to cut 400 jobs", "Layoffs hit Norvantis"),
        ("Norvantis reports Q3 2026 results", "Norvantis third-quarter profit beats forecasts"),
        ("Norvantis names Dana Wexcombe chief financial officer", "Norvantis taps Orvik veteran as CFO"),
        ("Norvantis appoints Dana Wexcombe as CEO", "Wexcombe named Norvantis chief executive"),
        ("Norvantis to build plant in Dayton, Ohio", "Norvantis plans Ohio plant"),
        ("UPDATE 2-Norvantis recalls ticket gates", "Norvantis Recalls Ticket Gates | Rail Weekly"),
    ],
)
def test_rewrites_merge(one, other):
    assert len(merged(news(one), news(other, day=1))) == 1


def test_the_first_sentence_parts_identical_titles():
    def appointment(name):
        return news("Norvantis appoints new director", f"Norvantis Systems has appointed {name} to its board today.")

    def contract(sum):
        return news("Norvantis wins contract", f"Norvantis Systems has won a {sum} contract to supply ticket gates.")

    assert len(merged(appointment("Dana Wexcombe"), appointment("Omar Fenwright"))) == 2
    assert len(merged(contract("$40 million"), contract("$140 million"))) == 2


def test_shared_boilerplate_or_a_paywall_notice_is_no_copy():
    titles = ("Norvantis earns a safety award", "Norvantis moves its annual meeting online")
    assert len(merged(*(news(title, f"{title}, it said. {BOILERPLATE}") for title in titles))) == 2
    notice = "This article is for subscribers. Sign in or start a free trial to keep reading all of our journalism."
    assert len(merged(*(news(title, notice, host="paper.example") for title in titles))) == 2


def test_recurring_notices_are_separate_events():
    def notice(day, shares):
        return release("Transaction in own shares", f"Norvantis bought {shares} of its shares. {BOILERPLATE}", day)

    assert len(merged(notice(0, "41,200"), notice(1, "39,750"), notice(2, "12,010"))) == 3
    title = "Norvantis issues trading update"
    assert len(merged(news(title), news(title, day=10))) == 2
    assert len(merged(news(title), news(title, day=None), news(title, day=10))) == 2


def test_a_late_copy_joins_its_story():
    text = f"Norvantis Systems has moved its annual meeting online after a flood at the venue. {BOILERPLATE}"
    assert len(merged(release("Annual meeting moves online", text), news("Flood sends meeting online", text, 11))) == 1
    assert len(merged(news("Norvantis to buy Pellam"), news("Norvantis to acquire Pellam Labs", day=9))) == 1


def test_two_releases_on_one_site_are_two_events_and_one_release_twice_is_one():
    first, second = release("Norvantis expands rail software range"), release("Norvantis extends rail software support")
    assert len(merged(first, second, embed=all_alike)) == 2
    assert len(merged(first, replace(first, url="https://norvantis.example/investors/1"))) == 1


def test_addresses():
    page = news("Norvantis wins a rail order")
    retitled = replace(page, url=f"{page.url}/?utm_source=feed", title="Shares jump")
    assert len(merged(page, retitled)) == 1
    titles = ("Norvantis earns a safety award", "Norvantis moves its annual meeting online")
    assert len(merged(*(news(title, stated_url="https://paper.example/") for title in titles))) == 2


BRIDGES = ["Norvantis makes board appointment", "Norvantis wins rail contract", "Norvantis and the Pellam acquisition"]
POOL = [*(title for pair in DIFFERENT for title in pair), *BRIDGES, "Norvantis reports results", "", "Norvantis"]
DOCUMENTS = st.lists(
    st.builds(news, st.sampled_from(POOL), st.sampled_from(["", BOILERPLATE]), st.sampled_from([None, 0, 1, 9])),
    min_size=6,
    max_size=30,
    unique_by=lambda document: document.url,
)


@given(DOCUMENTS, st.randoms())
def test_membership_ignores_order_and_loses_nothing(documents, chance):
    stories = merged(*documents)
    assert merged(*chance.sample(documents, len(documents))) == stories
    assert sorted(one.url for story in stories for one in story.documents) == sorted(one.url for one in documents)
    assert [story_of(NORVANTIS, story.documents[::-1], MergeSettings()) for story in stories] == stories


@given(st.lists(st.sampled_from(DIFFERENT), min_size=1, max_size=6))
def test_no_chain_joins_two_vetoed_documents(pairs):
    halves = [" ".join(word for word in one.split() if word in other.split()) for one, other in pairs]
    titles = {*(title for pair in pairs for title in pair), *halves, *BRIDGES}
    for story in merged(*map(news, sorted(titles)), embed=all_alike):
        together = {frozenset(pair) for pair in combinations((one.title for one in story.documents), 2)}
        assert together.isdisjoint(map(frozenset, pairs))


def test_a_crowded_account_is_searched_in_blocks_and_still_finds_rewrites():
    def by_party(texts):
        seeds = [int("".join(filter(str.isdigit, text))) for text in texts]
        rows = np.array([np.random.default_rng(seed).normal(size=384) for seed in seeds], np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    titles = [form.format(n) for n in range(400) for form in ("Norvantis buys Firm{}x", "Takeover of Firm{}x pleases")]
    assert len(merged(*map(news, titles), embed=by_party)) in range(400, 405)


@given(st.lists(st.builds(Document, st.text(), st.text(), st.text(), st.none() | st.dates()), max_size=4))
def test_any_documents_are_kept(documents):
    assert sum(len(story.documents) for story in merged(*documents, embed=all_alike)) == len(documents)


def test_a_quarter_is_one_event_with_its_call_its_outlook_and_the_reaction():
    preview = news("What to expect from Norvantis earnings on Tuesday", day=-2)
    results = release("Norvantis Reports Fourth Quarter and Full Year 2026 Results")
    others = [
        news("Norvantis Q4 EPS of $1.12 beats by $0.04, revenue of $2.1B misses by $20M"),
        news("Norvantis sees Q1 EPS of $0.90-$0.95"),
        news("Norvantis forecasts 2027 profit above estimates"),
        news("Norvantis stock jumps after earnings beat", day=1),
        news("Norvantis Systems Q4 2026 Earnings Call Transcript", day=1),
        news("Norvantis price target raised after strong Q4 results", day=2),
    ]
    before, quarter = merged(preview, results, *others, news("Norvantis reports Q1 2027 results", day=91))[:2]
    assert (before.documents, quarter.documents[0]) == ((preview,), results)
    assert set(quarter.documents) == {results, *others}


def test_comment_joins_its_event_and_does_not_lead_it():
    comment = news("Is Norvantis stock a buy after the Pellam acquisition?", host="a.example")
    report = news("Norvantis agrees to acquire Pellam for $2 billion", host="b.example")
    assert [story.documents for story in merged(comment, report)] == [(report, comment)]


@pytest.mark.parametrize(
    ("first", "later", "stories"),
    [
        (news("Norvantis to buy Pellam Labs"), news("Norvantis to acquire sensor maker Pellam", day=90), 1),
        (news("Norvantis to cut 4,000 jobs"), news("Norvantis is laying off 4,000 workers", day=40), 1),
        (news("Norvantis to buy Pellam Labs"), news("Norvantis to acquire Pellam", day=200), 2),
        (news("Norvantis to buy Pellam Labs"), news("Norvantis completes Pellam purchase", day=60), 2),
        (news("Norvantis is preparing a bid for Pellam"), news("Norvantis is buying Pellam", day=2), 2),
        (news("Norvantis declares $0.25 dividend"), news("Norvantis declares $0.25 dividend", day=90), 2),
        (news("Norvantis wins order from Calder"), news("Norvantis wins new order from Calder", day=60), 2),
        (news("Norvantis partners with Pellam"), release("Norvantis partners with Pellam on ports", day=60), 2),
    ],
)
def test_retellings_join_and_later_news_does_not(first, later, stories):
    assert len(merged(first, later)) == stories


def test_an_outlet_or_a_section_in_the_title_makes_no_other_story():
    title = "Norvantis moves its annual meeting online"
    forms = ("{} - Eastmere Herald", "{} - Calder Times", "{} | Business | Orvik Daily", "Markets: {}")
    assert len(merged(*(news(form.format(title)) for form in forms))) == 1


def test_translations_join_their_own_release_and_english_leads():
    deal, plant = "Norvantis to acquire Pellam for €2.1 billion", "Norvantis opens plant with 450 jobs"
    kauf = "Norvantis übernimmt Pellam für 2,1 Milliarden Euro und stärkt das Geschäft mit der Bahn"
    achat = "Norvantis va acquérir Pellam pour 2,1 milliards d'euros et renforce son activité ferroviaire"
    werk = "Norvantis eröffnet ein neues Werk und schafft dort 450 Arbeitsplätze für die Region"
    stories = merged(release(kauf, day=-1), *map(release, (deal, plant, achat, werk)))
    assert {story.documents[0].title: {one.title for one in story.documents[1:]} for story in stories} == {
        deal: {kauf, achat},
        plant: {werk},
    }
