from dataclasses import replace
from datetime import timedelta

import pytest

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.rows import Copy, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.week import Week
from dof_core.watch.content import Content, Person
from dof_core.watch.health import events_finding
from dof_core.watch.meeting import Surroundings, meet_news
from dof_core.watch.rows import PageSnapshot
from dof_tests.support.watch_pages import DAY, URL, assessed

WEEK, BEFORE = Week(DAY), DAY - timedelta(7)
VELMORA = Subject(id="velmora", name="Velmora", vertical="Technology")
LISTED, UNLISTED = assessed(
    "leadership",
    *(
        Content(people=(Person("Ivo Tarn", "CEO"), Person(name, "CIO")))
        for name in ("Sunita Aldray", "Wren K. Calloby")
    ),
).events
REPORT = "https://outlet.example/1"
STORY = JudgedEvent(
    event_id="story",
    subject_id="velmora",
    company="Velmora",
    title="Velmora names Wren Calloby its CIO",
    link=REPORT,
    published=DAY,
    status="valid",
    category="leadership",
    strength=4,
    flags=("single_source",),
    copies=(Copy(url=REPORT, link=REPORT, title="", outlet="outlet.example", published=DAY, origin="outlet.example"),),
)


def meet(stories=(), seen=(LISTED, UNLISTED), **around):
    return meet_news(WEEK, stories, seen, Surroundings(**around), [VELMORA], default_taxonomy(), WatchSettings())


def test_a_replacement_is_one_signal():
    (signal,) = meet()
    assert (signal.event_id, signal.judge, signal.status) == (LISTED.event_id, "page_rule", "valid")
    assert (signal.category, signal.vertical, signal.evidence) == ("leadership", "Technology", "Wren K. Calloby, CIO")


@pytest.mark.parametrize(("importance", "strengths"), [(0.699, []), (0.7, [4]), (0.8, [4]), (0.801, [5])])
def test_strength_follows_importance(importance, strengths):
    assert [signal.strength for signal in meet(seen=[replace(LISTED, importance=importance)])] == strengths


def test_unmapped_events_and_repeats_are_not_ranked_and_review_reasons_hold():
    assert meet(seen=[replace(LISTED, subtype="PRICE_INCREASE"), replace(UNLISTED, duplicate_of="other")]) == []
    (signal,) = meet(seen=[replace(LISTED, review=("major_event",))])
    assert (signal.status, signal.flags) == ("held", ("major_event",))


def test_the_page_and_the_story_are_one_event_with_both_sources():
    (story,) = meet([STORY])
    assert [copy.link for copy in story.copies] == [REPORT, URL]
    assert (story.origins, story.verification, story.flags) == (2, "medium", ())


def test_a_name_in_the_storys_opening_counts():
    story = replace(STORY, title="Velmora names a CIO", text_hash="t")
    assert len(meet([story], texts={"t": "Velmora has appointed Wren Calloby."})) == 1
    assert len(meet([story], texts={"t": "Words. " * 200 + "“Good,” said Wren Calloby."})) == 2


@pytest.mark.parametrize(
    "other",
    [{"category": "product"}, {"subject_id": "other"}, {"status": "rejected"}, {"title": "Wren Callobyson joins"}],
)
def test_other_stories_are_left_alone(other):
    story = replace(STORY, **other)
    assert [row.event_id for row in meet([story])] == ["story", LISTED.event_id] and meet([story])[0] == story


def test_what_an_earlier_report_told_is_not_told_again_by_the_page():
    earlier = replace(STORY, published=BEFORE)
    assert meet(news=[earlier], claimed={"story": BEFORE}) == []
    on_other_page = replace(LISTED, event_id="earlier", observed=BEFORE)
    assert meet(seen=[LISTED], page_events=[on_other_page], claimed={"earlier": BEFORE}) == []


def test_what_the_page_told_in_an_earlier_report_is_not_told_again_unless_it_is_stronger():
    around = {"seen": [], "page_events": [replace(LISTED, observed=BEFORE)], "claimed": {LISTED.event_id: BEFORE}}
    assert [story.status for story in meet([STORY], **around)] == ["reported_elsewhere"]
    assert [story.status for story in meet([replace(STORY, strength=5)], **around)] == ["valid"]


def test_a_published_page_signal_stays_in_its_report():
    assert [row.event_id for row in meet([STORY], claimed={LISTED.event_id: DAY})] == ["story", LISTED.event_id]


def test_the_check_fails_on_a_lost_doubled_or_overstated_event():
    row = PageSnapshot(
        subject_id="velmora", company="Velmora", url=URL, surface="leadership", state="changed", events=2
    )
    assert not events_finding([LISTED, UNLISTED], [row]).warnings
    for events in (
        [LISTED],
        [LISTED, LISTED],
        [LISTED, replace(UNLISTED, title="Sunita Aldray was fired", origin="llm")],
    ):
        assert events_finding(events, [row]).fatal
