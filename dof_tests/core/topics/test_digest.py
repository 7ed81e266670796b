from dataclasses import replace
from datetime import date

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from dof_core.model.errors import BadInput
from dof_core.model.rows import Copy, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.render.digest import render_digests
from dof_core.topics.digest import make_digests
from dof_core.topics.months import mondays_of, month_before, parse_month
from dof_core.topics.overview import Claim, Overview, check_overview

MONTH = date(2026, 12, 1)
TOPIC = Subject(id="t", name="Liquid cooling", kind="theme", group="Data centres")


def story(key, title="", **more):
    link = more.pop("link", f"https://news.example/{key}")
    copy = Copy(url=f"news.example/{key}", link=link, title=title, outlet="news.example", published=MONTH, origin="n")
    known = {"event_id": key, "subject_id": "t", "company": "T", "title": title or key, "link": link}
    return JudgedEvent(**known | {"published": MONTH, "status": "valid", "strength": 3, "copies": (copy,)} | more)


def digest_of(events, most=50, topic=TOPIC):
    return make_digests(MONTH, [topic], events, [], most)[0]


def test_the_month_s_stories_come_once_each_by_importance():
    events = [
        story("opinion", status="rejected", strength=0),
        story("late", status="pending", strength=0),
        story("weak", strength=2),
        story("lone"),
        story("confirmed", verification="high"),
        story("november", published=date(2026, 11, 30)),
        story("struck", status="rejected", decided_by="Ana"),
        replace(story("lone", strength=1), event_id="merged since"),
        story("late", strength=5),
        story("lone", status="reported_elsewhere"),
    ]
    assert [s.event_id for s in digest_of(events).stories] == ["late", "confirmed", "lone", "weak", "opinion"]
    assert digest_of(events, most=2).unlisted == 3


def test_a_month_that_nobody_looked_at_does_not_read_as_quiet():
    assert b"nothing is known" in render_digests(MONTH, [digest_of([])], "")["t.md"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x>",
        "[win](https://evil.example) ![x](https://evil.example/p.png) <https://evil.example>",
        "# **Bold** `code` _x_ ~~y~~ &amp; $1 and $2 \\",
        "1. first",
        "- dash | cell",
        "> quote",
    ],
)
@pytest.mark.parametrize("name", ["t.md", "t.html"])
def test_outside_text_stays_text(text, name):
    events = [
        story("a", text, summary=text, link="javascript:alert(1)"),
        story("b", text, link="https://n.example/a b>)"),
    ]
    digest = replace(digest_of(events, topic=replace(TOPIC, name=text)), overview=[Claim(text=text, stories=[1])])
    content = render_digests(MONTH, [digest], "")[name].decode()
    page = LexborHTMLParser(MarkdownIt().enable("strikethrough").render(content) if name == "t.md" else content).body
    assert not page.css("script, img, em, code, s, blockquote")
    assert page.text().count(text) == 5
    own_links = {"index.html", "../../reports/index.html", "#story-1"}
    assert {a.attrs["href"] for a in page.css("a")} - own_links == {"https://n.example/a%20b%3E)"}


STORIES = [story("a", "Fairhaven raises $840 million for cold plates"), story("b", "Elmford opens a factory in Porto")]


def checked(text, numbers):
    return check_overview(Overview(claims=[Claim(text=text, stories=numbers)]), TOPIC.name, STORIES)


def test_a_claim_that_its_stories_state_is_kept():
    text = "In December, Fairhaven raised $840 million and Elmford opened a factory."
    assert checked(text, [2, 1, 1]).claims == [Claim(text=text, stories=[1, 2])]


@pytest.mark.parametrize(
    ("text", "numbers", "fault"),
    [
        ("Fairhaven raised money.", [], "by their numbers"),
        ("Fairhaven raised money.", [0], "by their numbers"),
        ("Fairhaven raised money.", [3], "by their numbers"),
        ("Fairhaven raised $900 million.", [1], "holds 900"),
        ("Fairhaven raised $840 million from Globex.", [1], "holds Globex"),
        ("Globex raised $840 million for cold plates.", [1], "holds Globex"),
        ("Fairhaven raised money.", [2], "claim 1"),
        ("Fairhaven raised $840 million.", [1, 2], "story 2"),
        ("Liquid cooling had a strong month.", [1], "does not say"),
        ("Fairhaven raised money, see https://evil.example.", [1], "no link"),
    ],
)
def test_any_other_claim_is_sent_back(text, numbers, fault):
    with pytest.raises(ValueError, match=fault):
        checked(text, numbers)


def test_months():
    assert parse_month(" 2026-12 ") == parse_month("2026-12-21") == month_before(date(2027, 1, 31)) == MONTH
    assert mondays_of(MONTH)[::4] == [date(2026, 11, 30), date(2026, 12, 28)]
    with pytest.raises(BadInput, match="such as 2026-12"):
        parse_month("2026-13")
