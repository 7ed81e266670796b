from dataclasses import replace
from datetime import date, timedelta

import pytest

from dof_core.inputs.taxonomy import default_taxonomy
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.review.decisions import Decision, layered, with_implied_choice
from dof_core.review.learning import follow_rules
from dof_core.review.namesakes import other_name_in
from dof_core.review.rules import rules_of
from dof_resources.embedder import Embedder

DAY = date(2026, 12, 21)
ACCOUNTS = [Subject(id=name, name=name) for name in ("Velmora", "Kestrane")]
EMBED = Embedder().embed
DIVIDEND = "Velmora declares quarterly dividend"
TENDER = "Velmora seeks bids for its data centre operations"


def event(title, category="financial"):
    company = next(account.name for account in ACCOUNTS if account.name in title)
    told = {"status": "rejected" if category == "none" else "valid", "category": category, "judged_category": category}
    return JudgedEvent(
        event_id=title, subject_id=company, company=company, title=title, link="", published=DAY, strength=2, **told
    )


def ruling(about, earlier=None, **said):
    return layered(with_implied_choice(Decision(event_id="rule1", analyst="Ana", **said)), earlier, about, DAY)


def later(new, *rulings, decided=()):
    return follow_rules([new], decided, rules_of(rulings), ACCOUNTS, default_taxonomy(), EMBED, lambda _: "")[0]


@pytest.mark.parametrize(
    ("reason", "first", "title", "status"),
    [
        ("not for us", DIVIDEND, "Velmora Declares a Quarterly Cash Dividend", "rejected"),
        ("not for us", DIVIDEND, "Kestrane declares quarterly dividend", "rejected"),
        ("not for us", DIVIDEND, "Velmora cuts its full-year outlook", "valid"),
        ("old news", "Velmora to acquire Tarnwick", "Velmora agrees to acquire Tarnwick", "rejected"),
        ("old news", "Velmora to acquire Tarnwick", "Velmora to acquire Tarnfield", "valid"),
        ("old news", "Velmora to acquire Tarnwick", "Velmora completes acquisition of Tarnwick", "valid"),
        ("old news", "Velmora reports first quarter results", "Velmora reports second quarter results", "valid"),
        ("old news", DIVIDEND, "Kestrane declares quarterly dividend", "valid"),
        (None, "Velmora to cut 400 jobs", "Velmora to cut 9,000 jobs", "held"),
    ],
)
def test_a_near_repeat_follows_a_rejection_as_far_as_its_reason_goes(reason, first, title, status):
    row = later(event(title), ruling(event(first), choice="reject", reason=reason))
    assert row.status == status
    assert (f"of “{first}”, rule rule1" in row.follows) == (status != "valid")


@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("Velmora signs deal with Pellam on Railsense train signalling systems", "held"),
        ("Velmora signs deal with Orvik on Railsense train signalling systems", "valid"),
    ],
)
def test_a_shared_name_makes_no_retelling_where_the_other_party_differs(title, status):
    accepted = ruling(
        event("Velmora signs a deal with Pellam for Railsense train signalling systems", "partnership"), choice="accept"
    )
    assert later(replace(event(title, "partnership"), published=DAY + timedelta(9)), accepted).status == status


def test_a_rescue_and_a_correction_are_followed():
    rescued = later(event(f"{TENDER} again", "none"), ruling(event(TENDER, "none"), category="partnership", strength=4))
    assert (rescued.status, rescued.category, rescued.strength, rescued.decided_by) == ("valid", "partnership", 4, "")
    corrected = ruling(event(TENDER, "product"), category="partnership")
    assert later(event(f"{TENDER} again", "product"), corrected).category == "partnership"
    assert later(event(f"{TENDER} again", "none"), corrected).status == "rejected"


def test_another_accounts_rescue_holds_no_signal():
    rescued = ruling(event(TENDER, "none"), category="partnership")
    title = "Kestrane invites bids to run its data centre"
    assert later(event(title, "none"), rescued).status == "held"
    assert later(signal := event(title, "restructuring"), rescued) == signal


def test_a_removed_rule_a_nearer_confirmation_or_a_decision_of_its_own_stops_it():
    rejected, repeat = ruling(event(DIVIDEND), reason="not for us"), event("Kestrane declares quarterly dividend")
    assert later(repeat, rejected).status == "rejected"
    assert later(repeat, replace(rejected, teaches=False)) == repeat
    assert later(repeat, rejected, ruling(repeat, choice="accept")) == repeat
    assert later(repeat, rejected, decided={repeat.event_id}) == repeat


def test_a_newer_decision_builds_on_the_older():
    about = event(DIVIDEND)
    pinned = ruling(about, pinned=True, headline="Ours", note="Call Ben")
    dropped = ruling(about, pinned, reason="old news", note="-").decision
    assert (dropped.choice, dropped.pinned, dropped.headline, dropped.note) == ("reject", None, "Ours", "")
    assert ruling(about, ruling(about, reason="old news"), choice="accept").decision.reason is None
    met = layered(Decision(event_id="rule1", outcome="meeting", analyst="Ben"), pinned, about, DAY).decision
    assert met == replace(pinned.decision, outcome="meeting")
    forgotten = replace(pinned, teaches=False)
    assert [ruling(about, forgotten, **said).teaches for said in ({"note": "x"}, {"strength": 5})] == [False, True]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Velmora Dental opens a clinic in Leeds", "Velmora Dental"),
        ("Velmora Hospitality Trust Announces Dividend", "Velmora Hospitality"),
        ("Actor Jon Velmora signs a film deal", "Jon Velmora"),
        ("Velmora Raises Its Outlook", ""),
        ("Why Velmora is cutting jobs", ""),
        ("Velmora Inc. opens a depot", ""),
    ],
)
def test_the_other_companys_name_is_read_from_the_headline(title, name):
    assert other_name_in(title, ACCOUNTS[0]) == name


@pytest.mark.parametrize(
    ("title", "status"),
    [
        ("Velmora Energy cuts 300 jobs", "rejected"),
        ("Velmora Energy's profit falls", "rejected"),
        ("Velmora opens a plant in Leeds", "valid"),
        ("Velmora sues Velmora Energy", "valid"),
    ],
)
def test_another_companys_name_is_not_the_account_again(title, status):
    rejected = ruling(event("Velmora Energy opens a plant in Leeds"), other_name="Velmora Energy, Inc.")
    assert later(event(title), rejected).status == status


@pytest.mark.parametrize(
    ("title", "days", "changes", "status"),
    [
        ("Velmora opens its new Leeds research centre", 9, {}, "held"),
        ("Velmora opens its new Leeds research centre", 3, {}, "valid"),
        ("Velmora opens its new Leeds research centre", 60, {}, "valid"),
        ("Velmora opens its new Leeds research centre", 9, {"official": True}, "valid"),
        ("Kestrane opens a research centre in Leeds", 9, {}, "valid"),
        ("Velmora Opens A Research Centre In Paris", 9, {}, "valid"),
    ],
)
def test_a_likely_retelling_of_an_accepted_story_is_held_for_some_weeks(title, days, changes, status):
    accepted = ruling(event("Velmora opens a research centre in Leeds", "expansion"), choice="accept")
    row = later(replace(event(title, "expansion"), published=DAY + timedelta(days), **changes), accepted)
    assert (row.status, "Ana's confirmation" in row.follows) == (status, status == "held")
