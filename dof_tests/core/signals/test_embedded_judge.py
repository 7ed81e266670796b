import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.inputs.taxonomy import Category, Taxonomy, default_taxonomy
from dof_core.model.subjects import Subject
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_core.signals.embedded.model import load_model
from dof_core.signals.embedded.wording import noise_reason, why_it_matters
from dof_core.signals.validator import check_verdict
from dof_core.signals.verdict import Case, Verdict
from dof_resources.embedder import Embedder

ORVIK = Subject(name="Orvik Systems plc", vertical="Technology")
BUILT_IN = default_taxonomy().categories
EMBED = Embedder().embed

SIGNALS = [
    ("Orvik to acquire Tessaly for €2.4 billion", "acquisition", "acquisition", 5),
    ("Orvik sells signalling unit to Brevanta for $150 million", "acquisition", "divestiture", 4),
    ("Orvik buys software firm Quillon for Rs 200 crore", "acquisition", "acquisition", 3),
    ("Orvik and Brevanta form joint venture in Poland", "partnership", "joint_venture", 4),
    ("Orvik appoints Ada Moss as chief executive", "leadership", "appointment", 5),
    ("Orvik names former Tessaly CEO as chief financial officer", "leadership", "appointment", 4),
    ("Orvik appoints Ada Moss as CEO of its rail division", "leadership", "appointment", 3),
    ("Orvik elects Ada Moss to its board of directors", "leadership", "board_change", 2),
    ("Orvik promotes Ada Moss to marketing manager", "leadership", "appointment", 1),
    ("Orvik raises $140M in Series D round", "investment", "funding_round", 4),
    ("Orvik prices $2 billion of senior notes", "investment", "capital_raise", 3),
    ("Orvik to build factory in Leeds, creating 900 jobs", "expansion", "new_site", 4),
    ("Orvik launches contactless ticket gate", "product", "launch", 2),
    ("Orvik to cut 3,000 jobs", "restructuring", "job_cuts", 4),
    ("Orvik to cut 200 jobs", "restructuring", "job_cuts", 3),
    ("Orvik files for bankruptcy", "restructuring", "insolvency", 5),
    ("Orvik reports third-quarter revenue of $9 billion", "financial", "results", 2),
    ("Orvik cuts full-year profit forecast", "financial", "guidance", 4),
    ("EU fines Orvik €1.1 billion over cartel", "regulatory", "fine", 5),
]


def judged(title, text="", *, taxonomy=None, subject=ORVIK, official=False):
    case = Case(subject, title, text, official=official)
    return EmbeddedJudge(taxonomy or default_taxonomy(), EMBED).judge([case])[0]


def taxonomy_of(categories):
    return Taxonomy(verticals=("Technology",), categories=categories)


@pytest.mark.parametrize(("title", "category", "subtype", "strength"), SIGNALS)
def test_signals_are_typed_and_weighed(title, category, subtype, strength):
    verdict = judged(title)
    assert (verdict.category, verdict.subtype, verdict.strength) == (category, subtype, strength)
    assert (verdict.direct_party, verdict.timing, verdict.vertical) == (True, "announced", "Technology")
    assert check_verdict(verdict, Case(ORVIK, title), default_taxonomy()) == verdict


@pytest.mark.parametrize(
    "title",
    [
        "Should you buy Orvik shares after their 30% run?",
        "Maple Trust LLC Acquires 5,300 Shares of Orvik Systems",
        "Orvik upgrades Tessaly to Overweight",
        "Orvik named a top employer for the fifth year",
        "Orvik to report fourth-quarter results on 3 February",
        "Law firm reminds Orvik investors of class action deadline",
        "Fare Gate Market Size to Hit $5 Billion by 2034: Orvik, Tessaly",
        "Orvik supplier Tessaly to cut 3,000 jobs",
        "Former Orvik engineer raises $20 million for startup",
    ],
)
def test_look_alikes_are_no_signal(title):
    assert judged(title).category == "none"


def test_one_headline_is_a_signal_for_its_party_alone():
    title = "Orvik rival Tessaly files for bankruptcy"
    assert not judged(title).direct_party
    assert judged(title, subject=Subject(name="Tessaly")).category == "restructuring"


@pytest.mark.parametrize(
    ("title", "timing"),
    [
        ("Orvik in talks to buy Tessaly, sources say", "rumour"),
        ("What Orvik's takeover of Tessaly means for investors", "recap"),
    ],
)
def test_rumours_and_recaps_keep_their_category(title, timing):
    verdict = judged(title)
    assert (verdict.category, verdict.timing) == ("acquisition", timing)


def test_a_vague_release_is_read_by_its_lead():
    lead = "We are pleased to announce that we have acquired Tessaly Labs for $120 million in cash."
    verdict = judged("A new chapter", f"LEEDS, December 14, 2026 /PRNewswire/ -- {lead}", official=True)
    assert (verdict.category, verdict.strength, verdict.amount) == ("acquisition", 4, "$120 million")
    assert (verdict.evidence, verdict.summary, verdict.news_date) == (lead, lead, "2026-12-14")
    assert verdict.counterparties == ["Tessaly Labs"]
    assert verdict.headline == "Orvik Systems: A new chapter"
    assert "Tessaly Labs" in verdict.why_it_matters and "$120 million" in verdict.why_it_matters


def test_an_article_about_others_is_not_the_companys_event():
    verdict = judged("Tessaly to cut 3,000 jobs", "Tessaly said on Monday that it would cut 3,000 jobs in Europe.")
    assert not verdict.direct_party


def test_a_theme_takes_any_companys_event():
    verdict = judged("Tessaly to build heat pump factory in Leeds", subject=Subject(name="heat pump", kind="theme"))
    assert (verdict.category, verdict.direct_party) == ("expansion", True)


def test_a_verdict_does_not_depend_on_its_batch():
    titles = [title for title, *_ in SIGNALS]
    together = EmbeddedJudge(default_taxonomy(), EMBED).judge([Case(ORVIK, title) for title in reversed(titles)])
    assert together[::-1] == [judged(title) for title in titles]
    assert len({verdict.why_it_matters for verdict in together}) >= len(titles) - 1


@given(st.text(), st.text(), st.booleans())
def test_any_text_gives_a_valid_verdict_with_true_evidence(title, text, official):
    verdict = judged(title, text, official=official)
    assert Verdict.model_validate(verdict.model_dump()) == verdict
    assert verdict.evidence in title or verdict.evidence in text


def test_long_input_gives_a_short_verdict():
    verdict = judged("Orvik buys Tessaly " + "$1, " * 50_000, "Orvik said that it " + "really " * 200_000)
    assert len(verdict.headline) <= 200 and len(verdict.summary) <= 600 and len(verdict.evidence) <= 1000


def test_every_label_has_its_wording():
    for category, kind in load_model().labels:
        if category == "none":
            assert noise_reason(kind)
        else:
            assert kind in BUILT_IN[category].subtypes
            assert why_it_matters(kind, "", {"company": "Orvik"})


def test_an_added_category_is_learnt_from_its_words():
    labour = Category(
        definition="Workers strike, unionise or agree a pay deal.",
        examples=("Acme workers go on strike", "Acme reaches a wage deal with its union"),
        subtypes=("strike", "wage_agreement"),
        why_it_matters="Disputes stall projects.",
    )
    taxonomy = taxonomy_of(BUILT_IN | {"labour": labour})
    verdict = judged("Orvik staff to strike over pay next week", taxonomy=taxonomy)
    assert (verdict.category, verdict.why_it_matters) == ("labour", "Disputes stall projects.")
    assert verdict.subtype == "strike"
    assert [judged(title, taxonomy=taxonomy).category for title, *_ in SIGNALS] == [row[1] for row in SIGNALS]


def test_renamed_categories_inherit_and_removed_ones_vanish():
    taxonomy = taxonomy_of(
        {
            "M&A": Category(definition="Takeovers, mergers and disposals."),
            "people": BUILT_IN["leadership"],
            "Financial": BUILT_IN["financial"],
        }
    )
    names = {"acquisition": "M&A", "leadership": "people", "financial": "Financial"}
    for title, category, *_ in SIGNALS:
        assert judged(title, taxonomy=taxonomy).category == names.get(category, "none"), title


def test_a_category_may_take_part_of_a_built_in_one():
    cyber = Category(definition="The company suffers a cyberattack or data breach.", examples=("Acme is hacked",))
    taxonomy = taxonomy_of(BUILT_IN | {"cyber": cyber})
    assert judged("Orvik confirms ransomware attack", taxonomy=taxonomy).category == "cyber"
    assert judged("EU fines Orvik over cartel", taxonomy=taxonomy).category == "regulatory"


def test_strength_follows_the_users_sums():
    guide = {3: "a small deal", 4: "$20 million or more", 5: "£100 million or more"}
    taxonomy = taxonomy_of({"acquisition": BUILT_IN["acquisition"].model_copy(update={"strength": guide})})
    titles = [f"Orvik buys Tessaly for ${size} million" for size in (15, 30, 200)]
    assert [judged(title, taxonomy=taxonomy).strength for title in titles] == [3, 4, 5]
