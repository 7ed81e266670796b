from collections import Counter
from datetime import date, timedelta

import pytest

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.errors import BadInput
from dof_core.model.week import Week
from dof_demo.plot import topics
from dof_demo.world import World


def contents(world):
    return [(document.url, document.text) for document in world.documents()]


def test_a_seed_gives_one_world():
    assert contents(World(3, 8, weeks=2)) == contents(World(3, 8, weeks=2)) != contents(World(4, 8, weeks=2))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_verticals_picks_are_beyond_dispute(seed):
    world = World(seed, weeks=8)
    for week in world.weeks:
        picks, stories = world.expected_picks(week), world.stories(week)
        released = {one.story for one in world.documents(kinds=["release"]) if one.dated and not one.late}
        assert set(picks) == set(default_taxonomy().verticals)
        assert len({story.category for pair in picks.values() for story in pair}) >= 6
        for vertical, (first, second) in picks.items():
            rest = [s for s in stories if s.is_signal and s.company.vertical == vertical and s not in (first, second)]
            assert first.company != second.company
            assert {first, second} <= released
            assert all(story.strength <= second.strength - 2 for story in rest)


def test_the_plot_does_not_depend_on_the_calendar():
    def picks(monday):
        world = World(last_week=Week(monday))
        return {story.title for pair in world.expected_picks(world.last_week).values() for story in pair}

    assert picks(date(2026, 12, 21)) == picks(date(2029, 3, 5))


def test_the_demo_holds_every_kind_of_trouble():
    world = World()
    documents = world.documents()
    assert 100 <= len(documents) / len(world.weeks) <= 140
    assert len({company.site.style for company in world.companies}) == 10
    assert {document.kind for document in documents} == {"release", "wire", "reprint", "report", "filing"}
    assert {"chatter", "award", "law_firm", "namesake"} <= {document.story.topic for document in documents}
    assert {document.outlet.tier for document in documents if document.outlet} == {1, 2, 3}
    assert any(one.pdf for one in documents) and any(one.late for one in documents)
    assert not all(one.dated for one in documents)


def test_a_deal_is_rumoured_then_agreed_then_completed():
    world = World()
    stories = [story for week in world.weeks for story in world.stories(week)]
    deal, stages = Counter(story.key.rpartition("/")[0] for story in stories if "deal" in story.topic).most_common(1)[0]
    rumour, agreed, completed = (story for story in stories if story.key.startswith(f"{deal}/"))
    assert stages == 3
    assert (rumour.timing, agreed.topic, completed.topic) == ("rumour", "deal_agreed", "deal_completed")
    assert rumour.company == agreed.company == completed.company
    assert completed.title.rpartition(" of ")[2] in agreed.title


def test_a_late_release_appears_only_after_its_week_was_reported():
    world = World()
    late = next(document for document in world.documents() if document.late)
    world.today = Week.containing(late.day).sunday + timedelta(days=1)
    assert world.document_at(late.url) is None
    world.today = late.visible_from
    assert world.document_at(late.url) == late


def test_every_topic_is_written_in_full_and_fits_the_taxonomy():
    world = World(accounts=16, weeks=8, documents_per_account=12)
    documents, categories = world.documents(), default_taxonomy().categories
    every = {topic.name for group in ("deal", "major", "quarterly", "routine", "noise") for topic in topics(group)}
    assert {document.story.topic for document in documents} == every
    for document in documents:
        story, text = document.story, document.text
        assert len(text) > 500 and "{" not in text + document.title, document.url
        assert story.category == "none" or story.subtype in categories[story.category].subtypes


def test_names_hosts_and_tickers_stay_unique_in_a_large_world():
    companies = World(accounts=7600).companies
    tickers = [company.ticker for company in companies if company.ticker]
    assert len({company.name.split()[0] for company in companies}) == len({c.host for c in companies}) == 7600
    assert len(set(tickers)) == len(tickers)


@pytest.mark.parametrize("accounts", [0, 100_000])
def test_an_impossible_size_is_refused(accounts):
    with pytest.raises(BadInput, match="Ask for 1 to"):
        World(accounts=accounts)
