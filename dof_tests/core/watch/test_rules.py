"""Each row of the table of rules, at its thresholds."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from dof_core.language.wordlists import has
from dof_core.watch import rules
from dof_core.watch.content import Content, Location, NewsItem, Paragraph, Person, Plan, PlanPrice, Product, Vacancy
from dof_core.watch.health import events_finding
from dof_core.watch.rows import PageSnapshot
from dof_tests.support.watch_pages import DAY, assessed, read, subtypes


def board(numbers, title="Clerk", team=""):
    jobs = tuple(Vacancy(str(n), f"{title} {n}", team=team) for n in numbers)
    return Content(jobs=jobs, evidence="job_board", states_empty=not jobs)


def hired(before, added=0, removed=0, **options):
    return subtypes("jobs", board(range(before)), board(range(removed, before + added)), **options)


def only(subtype, *args, **options):
    (event,) = (event for event in assessed(*args, **options).events if event.subtype == subtype)
    return event


def prose(count, start=0):
    words = ["alpha", "bravo", "delta", "gamma", "kappa", "omega", "sigma", "theta"]
    sentences = (
        " ".join(f"{words[n % 8]}{chr(97 + n // 8)}{letter}" for letter in "abcdefghij")
        for n in range(start, start + count)
    )
    return tuple(Paragraph(sentence, f"Part {n}") for n, sentence in enumerate(sentences, start))


def test_job_counts_follow_the_net_change():
    assert hired(40, added=6) == ["JOB_COUNT_INCREASE"]
    assert hired(40, removed=1) == ["JOB_COUNT_DECREASE"]
    assert hired(40, added=6, removed=6) == []
    assert only("JOB_COUNT_INCREASE", "jobs", board(range(40)), board(range(46))).entity == "40 to 46"


def test_five_or_fewer_added_jobs_each_get_an_event():
    assert hired(40, added=5).count("NEW_JOB") == 5
    assert hired(40, added=6).count("NEW_JOB") == 0
    assert hired(40, added=7, hiring={"single_jobs": 7}).count("NEW_JOB") == 5


@pytest.mark.parametrize(
    ("title", "team", "is_ai"),
    [
        ("Machine-Learning Lead", "", True),
        ("AI/ML Intern", "", True),
        ("Analyst", "AI", True),
        ("Retail Chain Aide", "", False),
    ],
)
def test_ai_hiring(title, team, is_ai):
    assert ("AI_HIRING" in subtypes("jobs", board([]), board([1], title, team))) == is_ai


@pytest.mark.parametrize(("before", "added", "surge"), [(20, 10, True), (21, 10, False), (4, 9, False)])
def test_a_surge_without_history(before, added, surge):
    assert ("HIRING_SURGE" in hired(before, added)) == surge


def weeks_of(*added):
    return [
        (DAY - timedelta(7 * len(added) + 7), 0),
        *((DAY - timedelta(7 * age), n) for age, n in enumerate(added, 1)),
    ]


def test_a_surge_is_two_deviations_above_a_usual_week():
    history = weeks_of(2, 6, 2, 6)  # mean 4, deviation 2
    assert "HIRING_SURGE" in hired(500, 8, additions=history)
    assert "HIRING_SURGE" not in hired(500, 7, additions=history)
    assert "HIRING_SURGE" not in hired(500, 9, additions=weeks_of(2, 6, 2))
    assert "HIRING_SURGE" not in hired(20, 10, additions=weeks_of(30, 40, 30, 40))


def test_a_flat_history_makes_no_surge_of_a_few_jobs_or_of_a_usual_week():
    assert "HIRING_SURGE" not in hired(50, 1, additions=weeks_of(0, 0, 0, 0))
    assert "HIRING_SURGE" not in hired(50, 8, additions=weeks_of(8, 8, 8, 8))


def test_a_surge_spread_over_days_is_reported_once():
    history, yesterday = weeks_of(2, 6, 2, 6), DAY - timedelta(1)
    assert "HIRING_SURGE" in hired(500, 4, additions=[*history, (yesterday, 4)])
    assert "HIRING_SURGE" not in hired(500, 4, additions=[*history, (yesterday, 8)])


@pytest.mark.parametrize(
    ("before", "added", "removed", "freeze"),
    [(20, 0, 10, True), (21, 0, 10, False), (12, 0, 9, False), (20, 1, 10, False), (30, 0, 30, True)],
)
def test_a_freeze_signal(before, added, removed, freeze):
    assert ("HIRING_FREEZE_SIGNAL" in hired(before, added, removed)) == freeze


def test_a_freeze_goes_to_review():
    event = only("HIRING_FREEZE_SIGNAL", "jobs", board(range(20)), board(range(10)))
    assert (event.review, event.confidence, event.confidence_label) == (("unexpected_activity",), 0.95, "VERIFIED")


def test_a_job_posted_again_under_a_new_id_is_no_change():
    old, new = (Content(jobs=(Vacancy(key, "Clerk", "Leeds"),)) for key in "ab")
    assert subtypes("jobs", old, new) == []


def priced(amount, *more, currency="USD", period="month", billing=""):
    return Content(plans=(Plan("Lite"), Plan("Pro", (PlanPrice(amount, currency, period, billing),)), *more))


def test_prices():
    rise = only("PRICE_INCREASE", "pricing", priced(20), priced(25))
    assert rise.title == "Pro is listed at USD 25 per month, from USD 20 per month (+25%)"
    assert (rise.before, rise.after) == ("Pro, USD 20 per month", "Pro, USD 25 per month")
    assert rise.importance == round(0.6 * (0.7 + 0.6 * rise.significance) * (1 + 0.3 * 25 / 50), 3)
    assert subtypes("pricing", priced(20), priced(19.99)) == ["PRICE_DECREASE"]
    assert subtypes("pricing", priced(0, currency=""), priced(5)) == ["PRICE_INCREASE"]


@pytest.mark.parametrize("basis", [{"currency": "EUR"}, {"period": "year"}, {"billing": "year"}])
def test_another_basis_is_no_price_change(basis):
    assert subtypes("pricing", priced(20), priced(18, **basis)) == []


def test_tiers():
    with_tier = priced(20, Plan("Atlas", contact_sales=True))
    assert only("NEW_PRICING_TIER", "pricing", priced(20), with_tier).tags == ("enterprise",)
    assert only("NEW_PRICING_TIER", "pricing", priced(20), priced(20, Plan("Max", (PlanPrice(9),)))).tags == ()
    assert subtypes("pricing", with_tier, priced(20)) == ["PRICING_TIER_REMOVED"]


def team(*more, chief="Hanna Brisco", finance="Chief Financial Officer"):
    return Content(people=(Person(chief, "CEO"), Person("Leo Marchetto", finance), *(Person(*one) for one in more)))


def test_executives():
    joined = team(("Wren Calloby", "Senior Vice President, Sales"))
    assert subtypes("leadership", team(), joined) == ["NEW_EXECUTIVE"]
    assert "not a departure" in only("EXECUTIVE_NO_LONGER_LISTED", "leadership", joined, team()).summary
    assert subtypes("leadership", team(), team(finance="President")) == ["EXECUTIVE_TITLE_CHANGE"]


def test_a_title_or_name_written_another_way_is_no_change():
    assert subtypes("leadership", team(), team(finance="C.F.O.", chief="Hanna J. Brisco")) == []
    assert subtypes("leadership", team(), team(chief="Hannah Brisco")) == []


def test_three_people_or_only_non_executives_are_a_leadership_change():
    three = [("Wren Calloby", "CIO"), ("Ivo Tarn", "CTO"), ("Mara Voss", "COO")]
    assert subtypes("leadership", team(), team(*three[:2])) == ["NEW_EXECUTIVE"] * 2
    assert subtypes("leadership", team(), team(*three)) == ["LEADERSHIP_CHANGE"] + ["NEW_EXECUTIVE"] * 3
    assert subtypes("leadership", team(), team(("Ivo Tarn", "Former CFO, Ardent"))) == ["LEADERSHIP_CHANGE"]


def test_a_new_chief_executive_is_critical_and_a_vice_president_is_not_ranked():
    assert only("NEW_EXECUTIVE", "leadership", team(), team(chief="Wren Calloby")).review == ("major_event",)
    officer, deputy = (
        only("NEW_EXECUTIVE", "leadership", team(), team(("Ivo Tarn", t))) for t in ("CIO", "Vice President")
    )
    assert (officer.importance >= 0.7 > deputy.importance, officer.review, officer.confidence_label) == (
        True,
        (),
        "LIKELY",
    )


def test_events_per_change_and_their_texts_are_bounded():
    many = [(f"Ivo Tarn{'x' * n}", "Vice President " + "Sales " * 60) for n in range(60)]
    events = assessed("leadership", team(), team(*many)).events
    assert sum(event.subtype == "NEW_EXECUTIVE" for event in events) == 10
    assert 180 < max(len(event.title) for event in events) <= 200
    assert max(len(event.entities) for event in events) == 50
    assert 580 < max(len(event.after) for event in events) <= 600


def test_products():
    two, three = (
        Content(products=tuple(map(Product, names))) for names in (["Halo", "Drift"], ["Halo", "Drift", "Ember"])
    )
    assert subtypes("products", two, three) == ["NEW_PRODUCT"]
    assert subtypes("products", three, two) == ["PRODUCT_REMOVED"]


def test_locations():
    def sites(*more):
        return Content(locations=(Location("Leeds", country="United Kingdom"), *(Location(*site) for site in more)))

    office, seat = (sites(("Bath", kind, "United Kingdom")) for kind in ("office", "headquarters"))
    assert subtypes("locations", sites(), office) == ["NEW_LOCATION"]
    assert subtypes("locations", office, sites()) == ["OFFICE_REMOVED"]
    assert subtypes("locations", sites(), sites(("Osaka", "plant", "Japan"))) == ["COUNTRY_EXPANSION", "NEW_LOCATION"]
    lesser, greater = (only("NEW_LOCATION", "locations", sites(), new) for new in (office, seat))
    assert greater.title.startswith("Headquarters newly listed") and greater.importance > lesser.importance


def listing(*titles, published=""):
    return Content(items=(NewsItem("old", "An old item"), *(NewsItem(title, title, published) for title in titles)))


@pytest.mark.parametrize(
    ("surface", "title", "subtype"),
    [
        ("blog", "Third-quarter results and dividend", "EARNINGS_RELEASE"),
        ("news", "Annual report published", "INVESTOR_UPDATE"),
        ("news", "New headquarters opened", "NEWS_RELEASE"),
        ("blog", "Ten tips", "BLOG_POST"),
        ("investors", "A presentation", "INVESTOR_UPDATE"),
        ("changelog", "Dark mode", "CHANGELOG_ENTRY"),
    ],
)
def test_items_are_typed_by_title_then_surface(surface, title, subtype):
    assert subtypes(surface, listing(), listing(title)) == [subtype]


def test_items_that_scroll_away_or_are_old_are_no_events_and_twenty_is_the_most():
    assert subtypes("news", listing("Gone"), listing()) == []
    assert subtypes("news", listing(), listing("From the archive", published="2020-01-01")) == []
    assert len(subtypes("news", listing(), listing(*map(str, range(25))))) == 20


@pytest.mark.parametrize(
    ("surface", "subtype"),
    [
        ("pricing", "PRICING_CHANGE"), ("products", "PRODUCT_UPDATE"), ("docs", "DOC_CHANGE"), ("api", "API_CHANGE"),
        ("changelog", "CHANGELOG_ENTRY"), ("legal_terms", "TERMS_CHANGE"), ("legal_privacy", "PRIVACY_POLICY_CHANGE"),
        ("security", "SECURITY_UPDATE"), ("investors", "INVESTOR_UPDATE"), ("sustainability", "SUSTAINABILITY_UPDATE"),
        ("status", "OPERATIONS_UPDATE"), ("careers", "WEBSITE_CHANGE"), ("locations", "WEBSITE_CHANGE"),
        ("about", "WEBSITE_CHANGE"), ("homepage", "WEBSITE_CHANGE"),
    ],
)  # fmt: skip
def test_text_alone(surface, subtype):
    (event,) = assessed(surface, Content(blocks=prose(20)), Content(blocks=prose(23))).events
    assert (event.subtype, event.confidence, event.entities) == (subtype, 0.7, ("Part 20", "Part 21", "Part 22"))
    assert ("legal_sensitive" in event.review) == (surface in {"legal_terms", "legal_privacy", "security"})


def test_a_minor_change_is_archived_without_an_event():
    old, new = Content(blocks=prose(20)), Content(blocks=prose(21))
    seen = assessed("homepage", old, new)
    assert (seen.standing, seen.events) == ("accepted", ()) and 0 < seen.significance < 0.4
    assert subtypes("homepage", old, new, significance={"meaningful": seen.significance}) == ["WEBSITE_CHANGE"]


def test_the_home_page():
    old = Content(title="Payments for shops", blocks=prose(20))
    assert subtypes("homepage", old, Content(title=old.title, blocks=prose(20, 15))) == ["HOMEPAGE_REDESIGN"]
    assert subtypes("homepage", old, Content(title="AI for shops", blocks=old.blocks)) == ["MESSAGING_CHANGE"]


def test_the_pages_own_words_are_quoted_unchanged_and_fail_no_check():
    old, new = (Content(products=tuple(map(Product, ["Halo", "Drift", *more]))) for more in ([], ["Gas-Fired Boilers"]))
    (event,) = assessed("products", old, new).events
    assert event.title == "Product newly listed: Gas-Fired Boilers"
    row = PageSnapshot(subject_id="velmora", company="V", url=event.url, surface="products", state="changed", events=1)
    assert not events_finding([event], [row]).warnings


def test_no_rule_words_a_change_as_more_than_was_seen():
    sources = [file.read_text("utf-8") for file in Path(rules.__file__).parent.glob("*.py")]
    assert len(sources) > 5
    assert not [source for source in sources if has("events.overstated", source)]


NAMES = ["Dana Wexcombe", "Omar Fenwright", "Ilse Marrowby"]
POSTS = ["Chief Executive Officer", "Chief Revenue Officer", "Chief Information Security Officer"]


def leaders(titles, language="en", names=NAMES):
    cards = "".join(f"<div><h3>{name}</h3><p>{title}</p></div>" for name, title in zip(names, titles, strict=True))
    return replace(read("leadership", f"<h1>Team</h1><div>{cards}</div>"), language=language)


@pytest.mark.parametrize(
    ("titles", "language"),
    [
        (["Vorstandsvorsitzende", "Vertriebsvorstand", "Vorständin für die Sicherheit"], "de"),
        (["Directrice générale", "Directeur des ventes et des marchés", "Directrice de la sécurité"], "en"),
    ],
)
def test_a_translation_is_no_change_whatever_language_it_declares(titles, language):
    seen = assessed("leadership", leaders(POSTS), leaders(titles, language))
    assert (seen.doubt, seen.events) == ("the page was served in another language", ())


def test_foreign_names_are_no_translation_and_initials_no_new_title():
    finns = ["Päivi Hämäläinen", "Väinö Kärkkäinen", "Yrjö Jääskeläinen"]
    assert "NEW_EXECUTIVE" in subtypes("leadership", leaders(POSTS), leaders(POSTS, names=finns))
    assert subtypes("leadership", leaders(POSTS), leaders(["CEO", "CRO", "CISO"])) == []


def test_a_title_that_recurs_is_news_and_one_that_moves_is_not():
    autumn, winter = NewsItem("a", "Fleet bulletin", "2026-09-21"), NewsItem("b", "Fleet bulletin", "2026-12-21")
    assert subtypes("news", Content(items=(autumn,)), Content(items=(winter, autumn))) == ["NEWS_RELEASE"]
    assert subtypes("news", Content(items=(autumn,)), Content(items=(winter,))) == []
