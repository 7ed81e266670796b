"""Whole pages: what is a change, what is noise, and what is a failed observation."""

from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.model.hits import Failed
from dof_core.model.surfaces import SURFACES
from dof_core.watch.content import Content
from dof_core.watch.events import WatchedPage, clustered, confidence_label
from dof_core.watch.extract.page import fingerprint, read_content
from dof_core.watch.history import Version, assess
from dof_tests.support.watch_pages import DAY, URL, assessed, page, read, subtypes

OFFICERS = [
    "Hanna Brisco, Chief Executive Officer",
    "Leo Marchetto, Chief Financial Officer",
    "Sunita Aldray, Chief Information Officer",
    "Piet Oostrand, Chief Operating Officer",
]
MORE = [
    f"{name}, Vice President" for name in ("Ivo Tarn", "Mara Voss", "Ola Berg", "Kim Osei", "Noor Hale", "Ben Rusk")
]
CLAUSES = "".join(
    f"<h2>{n}. {name}</h2><p>The customer shall observe the rules on {name} that the supplier publishes from "
    f"time to time. "
    f"Notice of any change to them is given 30 days ahead, and may be sent to legal@velmora.example.</p>"
    for n, name in enumerate(["Accounts", "Fees", "Cookies", "Social media"], 1)
)
PAGES = {
    "legal_terms": f"<h1>Terms</h1><p>Last updated: 3 March 2026</p>{CLAUSES}",
    "pricing": "<h1>Pricing</h1><p>Trusted by 12,400 companies.</p><div>"
    "<div><h3>Basic</h3><p>$10 per month</p><ul><li>5 members</li><li>Audit log</li></ul>"
    "<a class=btn href=/s>Start 14-day trial</a></div>"
    "<div><h3>Pro</h3><p>$30 per month</p><ul><li>50 members</li><li>Single sign-on</li></ul></div></div>"
    "<table><tr><th>Limits</th><th>Basic</th><th>Pro</th></tr><tr><td>Projects</td><td>3</td><td>20</td></tr></table>",
    "about": "<h1>About</h1><p>We move freight for 12,400 companies.</p>"
    "<p>Founded in a garage, we now work on four continents.</p>"
    "<h2>Find us</h2><p>12 Quay Street, Leeds</p><p>Updated 3 March 2026 at 10:15, 4 hours ago</p>",
    "homepage": "<h1>Freight, made simple</h1><p>Book and track shipments in one place, like 12,400 companies do.</p>",
    "careers": "<h1>Careers</h1><ul><li><a href=/jobs/1>Data Engineer</a></li><li>"
    "<a href=/jobs/2>Depot Manager</a></li></ul>",
    "leadership": "<h1>Leadership</h1><ul>" + "".join(f"<li>{line}</li>" for line in OFFICERS) + "</ul>",
}
LONG = (
    "Join us in Lisbon this spring for three days of talks, workshops and dinners with the people who build the "
    "future of freight and trade, and save $200 on tickets."
)
FURNITURE = {
    "named banner": {"top": f"<div class='promo-banner'><p>{LONG}</p></div>"},
    "unnamed banner": {"top": f"<div class=x1><p>{LONG}</p></div>"},
    "cookie notice": {
        "bottom": "<div class=q><p>We use cookies to improve your experience of this site, to measure its "
        "audience and to show you offers.</p><button>OK</button></div>"
    },
    "consent tool": {
        "bottom": f"<div id=onetrust-consent-sdk><h2>Privacy Preference Center</h2><p>{LONG * 9}</p>"
        f"<button>Accept</button></div>"
    },
    "form": {
        "bottom": "<form><h3>Request a demo</h3><label>Name</label><label>Chief Executive Officer</label>"
        "<button>Send</button></form>"
    },
    "dialog": {"bottom": f"<div class=modal><h4>Before You Go</h4><p>{LONG}</p></div>"},
    "teaser": {
        "bottom": f"<section><h2>From the blog</h2><h3>Ten Tips</h3><p>{LONG}</p><p>Tomas Quill, Editor</p></section>"
    },
    "buttons": {"bottom": "<a class=btn href=/t>Start a 30-day trial</a><a href=/d>Book a demo</a>"},
    "unmarked footer": {
        "bottom": "<div><p>Company</p>"
        + "".join(f"<p><a href=/{n}>Link {n}</a></p>" for n in "abcdefg")
        + "<p>7 Mill Road, Bath</p></div>"
    },
}


def listed(lines):
    return "<h1>Leadership</h1><ul>" + "".join(f"<li>{line}</li>" for line in lines) + "</ul>"


@pytest.mark.parametrize("furniture", FURNITURE)
@pytest.mark.parametrize("surface", PAGES)
def test_furniture_that_comes_or_goes_is_no_change(surface, furniture):
    plain, dressed = read(surface, PAGES[surface]), read(surface, PAGES[surface], **FURNITURE[furniture])
    for seen in (assessed(surface, plain, dressed), assessed(surface, dressed, plain)):
        assert (seen.standing, seen.events) == ("accepted", ())


@pytest.mark.parametrize("surface", PAGES)
def test_dates_counters_obfuscation_and_restyling_are_noise(surface):
    new = PAGES[surface]
    for old, instead in {
        "3 March 2026": "December 9th, 2026",
        "10:15, 4 hours": "23:01, 12 minutes",
        "12,400": "12,950+",
        "legal@velmora.example": "[email&#160;protected]",
        "<h2>1.": "<h2>7.",
        "<p>": "<div class=t><span>",
        "</p>": "</span></div>",
        "time. ": "time.<br>",
        "Accounts": "ACCOUNTS",
    }.items():
        new = new.replace(old, instead)
    assert assessed(surface, PAGES[surface], new).significance == 0


@pytest.mark.parametrize(
    ("surface", "old", "new", "subtype"),
    [
        ("legal_terms", "Fees that the supplier publishes", "Fees that the supplier never publishes", "TERMS_CHANGE"),
        ("legal_terms", "30 days", "14 days", "TERMS_CHANGE"),
        ("legal_terms", "rules on Cookies", "law on Cookies", "TERMS_CHANGE"),
        ("pricing", "$30", "$35", "PRICE_INCREASE"),
        ("pricing", "<li>5 members", "<li>3 members", "PRICING_CHANGE"),
        ("pricing", "<td>20</td>", "<td>10</td>", "PRICING_CHANGE"),
        ("pricing", "14-day", "7-day", "PRICING_CHANGE"),
        ("pricing", "Single sign-on", "Audit log", "PRICING_CHANGE"),
        ("about", "12 Quay Street", "3 Dock Road", "WEBSITE_CHANGE"),
        ("careers", "Depot Manager", "Customs Broker", "NEW_JOB"),
    ],
)
def test_a_small_change_to_what_the_page_is_for(surface, old, new, subtype):
    assert subtypes(surface, PAGES[surface], PAGES[surface].replace(old, new)) == [subtype]


def test_features_that_swap_plans_are_a_change():
    swapped = (
        PAGES["pricing"].replace("Audit log", "@").replace("Single sign-on", "Audit log").replace("@", "Single sign-on")
    )
    assert subtypes("pricing", PAGES["pricing"], swapped) == ["PRICING_CHANGE"]


@pytest.mark.parametrize(
    "shown",
    [
        ("€9 per month", "€28 per month"),
        ("$100 per year", "$300 per year"),
        ("$8 per month, billed annually", "$25 per month, billed annually"),
    ],
)
def test_a_page_shown_in_another_currency_or_period(shown):
    new = PAGES["pricing"].replace("$10 per month", shown[0]).replace("$30 per month", shown[1])
    assert subtypes("pricing", PAGES["pricing"], new) == subtypes("pricing", new, PAGES["pricing"]) == []


def test_the_changed_sections_are_named():
    (event,) = assessed(
        "legal_terms", PAGES["legal_terms"], PAGES["legal_terms"].replace("on Fees", "on Charges")
    ).events
    assert event.entities == ("2. Fees",) and "on Fees" in event.before and "on Charges" in event.after


@given(st.permutations(OFFICERS))
def test_the_same_entries_in_another_order_are_no_change(lines):
    assert assessed("leadership", listed(OFFICERS), listed(lines)).significance == 0


def test_a_replacement_among_reordered_entries_is_one_change():
    new = [OFFICERS[3], "Wren Calloby, Chief Information Officer", OFFICERS[1], OFFICERS[0]]
    came, went = assessed("leadership", listed(OFFICERS), listed(new)).events
    assert (came.subtype, came.before, came.after) == ("NEW_EXECUTIVE", OFFICERS[2], new[1])
    assert (went.subtype, went.entity) == ("EXECUTIVE_NO_LONGER_LISTED", "Sunita Aldray")


def test_an_edited_biography_is_no_event():
    old = listed(OFFICERS) + f"<p>{LONG}</p>"
    assert subtypes("leadership", old, old.replace(LONG, CLAUSES)) == []


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\x00\x01\x02" * 200,
        page("<div id=root></div><script src=app.js></script>"),
        page("<h1>Verify you are human</h1><p>Checking your browser.</p>", title="Just a moment..."),
        page("<h1>Page not found</h1><p>The page you are looking for does not exist.</p>"),
    ],
)
def test_a_page_in_place_of_the_content_is_a_failed_observation(body):
    assert isinstance(read_content(body, URL, "leadership"), Failed)


WHOLE = page(listed(OFFICERS + MORE))


@pytest.mark.parametrize(
    "body",
    [
        WHOLE[: WHOLE.index(b"<li>Ben")],
        page(listed(OFFICERS + MORE[:4]) + "<p>Loading…</p>"),
        page(listed(OFFICERS[:3])),
        page(f"<h1>Our people</h1><p>{LONG}</p><canvas></canvas>"),
    ],
    ids=["cut short", "loading", "first screen", "redesigned"],
)
def test_a_half_rendered_or_redesigned_page_is_doubted(body):
    seen = assessed("leadership", *(read_content(one, URL, "leadership") for one in (WHOLE, body)))
    assert (seen.standing, seen.events) == ("doubted", ())


def test_an_error_notice_in_place_of_the_terms_is_doubted():
    notice = "<h1>Back soon</h1><p>We are making some improvements to the site, and return within the hour.</p>"
    assert assessed("legal_terms", PAGES["legal_terms"], read("legal_terms", notice * 2)).standing == "doubted"


def test_nothing_is_removed_from_a_list_that_goes_on():
    paged = listed(OFFICERS[1:] + MORE) + "<button>Load more</button>"
    assert (
        subtypes("leadership", listed(OFFICERS + MORE), paged)
        == subtypes("leadership", paged, listed(OFFICERS + MORE))
        == []
    )


@pytest.mark.parametrize(
    ("control", "complete"),
    [
        ('<nav><a href="?page=2">2</a></nav>', False),
        ("<button>Next</button>", True),
        ("<a href=/bio>Show more</a><hr>" * 2, True),
    ],
)
def test_a_pager_leaves_a_list_open_and_a_slider_does_not(control, complete):
    assert read("leadership", listed(OFFICERS) + control).complete == complete


def test_a_second_title_that_changes_is_seen():
    cards = "<div><h3>Hanna Brisco</h3><p>Director</p><p>Chair, Audit Committee</p></div>"
    old = f"<h1>Board</h1>{cards}{listed(OFFICERS[1:])}"
    assert subtypes("leadership", old, old.replace("Audit", "Risk")) == ["LEADERSHIP_CHANGE"]


def test_a_careers_page_that_says_it_has_no_jobs_is_believed():
    three = PAGES["careers"].replace("</ul>", "<li><a href=/jobs/3>Fleet Planner</a></li></ul>")
    intro = f"<h1>Careers</h1><p>{LONG}</p>"
    assert subtypes("careers", three, f"{intro}<p>We have no open positions right now.</p>") == ["JOB_COUNT_DECREASE"]
    assert assessed("careers", three, intro).standing == "doubted"


def watch_daily(mains):
    """The subtypes that each day gives, where the page shows these in turn."""
    earlier, days = [], []
    for age, main in enumerate(mains):
        content, day = read("leadership", main), DAY + timedelta(age)
        seen = assess(WatchedPage("velmora", URL, "leadership"), content, day, earlier, (), WatchSettings())
        earlier.append(Version(day, content, seen.standing))
        days.append([event.subtype for event in seen.events])
    return days


def test_a_page_that_flips_alerts_once():
    days = watch_daily([listed(OFFICERS), listed(OFFICERS + MORE[:1])] * 20)
    assert [day for day in days if day] == [["NEW_EXECUTIVE"]]


def test_a_flip_that_lasts_is_a_change_after_all():
    days = watch_daily([listed(OFFICERS), listed(OFFICERS + MORE[:1]), *[listed(OFFICERS)] * 10])
    assert {age: day for age, day in enumerate(days) if day} == {
        1: ["NEW_EXECUTIVE"],
        9: ["EXECUTIVE_NO_LONGER_LISTED"],
    }


def test_a_doubted_version_never_becomes_the_baseline():
    empty = f"<h1>Our people</h1><p>{LONG}</p>"
    days = watch_daily([listed(OFFICERS), *[empty] * 15, listed(OFFICERS + MORE[:1])])
    assert [day for day in days if day] == days[-1:] == [["NEW_EXECUTIVE"]]


def test_repeats_attach_to_the_earliest_event_of_their_week():
    old, new = (read("leadership", listed(lines)) for lines in (OFFICERS, OFFICERS + MORE[:1]))

    def seen_on(surface, age):
        watched = WatchedPage("velmora", f"{URL}/{surface}", surface)
        return assess(watched, new, DAY + timedelta(age), [Version(DAY, old, "baseline")], (), WatchSettings()).events[
            0
        ]

    first, repeat, next_week = seen_on("leadership", 0), seen_on("about", 6), seen_on("about", 7)
    assert seen_on("leadership", 0).event_id == first.event_id != repeat.event_id
    assert clustered([next_week, repeat, first], WatchSettings()) == [
        replace(first, sources=(first.url, repeat.url), confidence=0.83),
        replace(repeat, duplicate_of=first.event_id),
        next_week,
    ]


@pytest.mark.parametrize(
    ("confidence", "label"),
    [
        (0.95, "VERIFIED"),
        (0.94, "HIGH_CONFIDENCE"),
        (0.85, "HIGH_CONFIDENCE"),
        (0.7, "LIKELY"),
        (0.5, "INFERRED"),
        (0.49, "LOW_CONFIDENCE"),
    ],
)
def test_confidence_labels(confidence, label):
    assert confidence_label(confidence, WatchSettings().confidence) == label


def test_low_confidence_goes_to_review():
    (event,) = assessed("leadership", listed(OFFICERS), listed(OFFICERS + MORE[:1]), confidence={"html": 0.49}).events
    assert event.review == ("low_confidence",)


def test_a_fingerprint_ignores_tokens_but_not_data():
    def body(token, data):
        scripts = f'<script>t="{token}"</script><script type="application/ld+json">{data}</script>'
        return f"<meta content={token}>{scripts}".encode()

    assert fingerprint(body("a", 1)) == fingerprint(body("b", 1)) != fingerprint(body("a", 2))


PARTS = (
    "<div>|</div>|<h3>|</h3>|<li>|<table><tr><td>|<td>|<tr>|<a href=/jobs/1>|</a>|<br>|<b>|<sup>|<del>|<span>|</span>|"
    "Pro|Free|$|9|99| |Hanna Brisco|CEO|, |Leeds|Contact us|(|©|\u200b|-"
)


@given(st.lists(st.sampled_from(PARTS.split("|")), max_size=60), st.sampled_from(SURFACES))
def test_any_markup_is_read_and_is_the_same_as_itself(parts, surface):
    for kind in (surface, "pricing", "leadership"):
        content = read_content("".join(parts).encode(), URL, kind)
        assert not isinstance(content, Content) or assessed(kind, content, content).significance == 0


def test_a_new_entry_on_a_page_that_holds_them_all_is_an_event():
    def entries(*days):
        told = "<p>It takes over from two rented sheds, and lets the grocers of the town order later at night.</p>"
        return "<h1>News</h1>" + "".join(f"<h2>Depot {n} opens today</h2><p>{n} December 2026</p>{told}" for n in days)

    assert [event.entity for event in assessed("news", entries(14, 7), entries(21, 14, 7)).events] == [
        "Depot 21 opens today"
    ]
