"""What the page says where no script runs, as in a mail program."""

from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from dof_core.render.changed_words import changed_words
from dof_core.render.coverage import SourceStatus
from dof_core.render.dashboard.page import render_dashboard
from dof_core.render.dashboard.trends import count_trends
from dof_core.render.figures import count_week
from dof_core.review.decisions import Decision
from dof_tests.support.report_fixtures import with_events


def parsed(report):
    tree = LexborHTMLParser(render_dashboard(report, count_week(report)))
    tree.strip_tags(["script", "style"])
    return tree


def test_picks_review_and_coverage_are_plain_html(shown):
    tree = parsed(shown)
    assert not tree.css("section[hidden]")
    for pick, card in zip(shown.picks, tree.css("article.pick"), strict=True):
        for words in (pick.headline, pick.why_it_matters, pick.evidence, pick.standing):
            assert words in card.text()
    for words in ("33 of 40", shown.to_review[0].title):
        assert words in tree.css_first("#review").text()
    for words in ("700", "$0.40", "Set SERPER_API_KEY.", "Dropped Not fetched: its headline tells of no event"):
        assert words in tree.css_first("#coverage").text()


def test_the_rival_in_why_it_won_is_shown_even_if_it_is_held_or_far_down(shown):
    first, second, rival = (replace(pick, vertical="Technology", strength=5) for pick in shown.picks[:3])
    barred = [replace(first, event_id=str(n), strength=4) for n in range(4)]
    report = with_events(shown, [first, second, *barred, replace(rival, status="held")])
    tree = parsed(report)
    assert f"Ahead of {rival.company}" in tree.css_first(".pick").text()
    assert f"{rival.headline} Held for review" in tree.css_first(".runners-up p").text()


def test_one_count_of_what_is_to_review(shown):
    flagged = [change for change in shown.page_events if change.review]
    report = replace(
        with_events(shown, shown.picks), decisions=[Decision(event_id=flagged[0].event_id, choice="accept")]
    )
    tree = parsed(report)
    assert tree.css_first("header a").text() == tree.css_first("#review h3").text() == "3 page changes to review"
    assert report.summary().to_review == len(flagged) - 1 == 3


def test_trends_leave_out_rumours_and_unreported_weeks(shown):
    old = shown.history[1]
    weeks = [shown.week.shifted(back).monday for back in (-3, -3, -3, -1)]
    history = [replace(old, event_id=str(n), week=week) for n, week in enumerate(weeks)]
    total = count_trends(replace(shown, history=[*history, replace(old, timing="rumour")])).total
    assert (total.counts, total.usual) == ([3, 0, 1, len(shown.published)], 2)
    with_an_empty_week = replace(shown, history=history, earlier_weeks=[shown.week.shifted(-2).monday])
    assert count_trends(with_an_empty_week).total.usual == 4 / 3


@pytest.mark.parametrize(
    ("before", "after", "old", "new"),
    [
        (
            "Team: $1,200 a year",
            "Team: $1,500 a year",
            [["Team: $", "1,200", " a year"]],
            [["Team: $", "1,500", " a year"]],
        ),
        ("Led by Ana Ruiz", "Led by Ben Okafor", [["Led by ", "Ana Ruiz"]], [["Led by ", "Ben Okafor"]]),
        ("", "Oslo\n\nPorto", [], [["", "Oslo"], ["", "Porto"]]),
    ],
)
def test_changed_words(before, after, old, new):
    assert changed_words(before, after) == (old, new)


@pytest.mark.parametrize(
    ("source", "state", "cause", "step"),
    [
        ("newsroom", "blocked", "robots.txt of a.example disallows it.", "dof add"),
        ("newsroom", "failed", "a.example answered 404: the page does not exist.", "current address"),
        ("newsroom", "failed", "a.example answered 503.", "Run the week again"),
        ("newsroom", "failed", "https://a.example/key/news shows no links.", "current address"),
        ("newsroom", "partial", "12 of 500 pages could not be read. a.example answered 404.", "current address"),
        ("newsroom", "failed", "It shows no links without Chrome, but Chrome is not installed.", "Check Chrome"),
        ("serper", "blocked", "Serper refuses the key; check SERPER_API_KEY.", "Mend that key"),
    ],
)
def test_the_next_step_follows_from_the_cause(source, state, cause, step):
    assert step in SourceStatus("a", "Acme", source, state, cause).next_step
