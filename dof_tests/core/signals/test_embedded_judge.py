import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from dof_core.inputs.taxonomy import Category, Taxonomy, default_taxonomy
from dof_core.model.subjects import Subject
from dof_core.signals.embedded.judge import EmbeddedJudge
from dof_core.signals.embedded.labels import CATEGORY_OF, NOISE
from dof_core.signals.embedded.wording import SureFacts, why_it_matters, why_no_signal
from dof_core.signals.validator import check_verdict
from dof_core.signals.verdict import Case, SourceDocument, Unread, Verdict
from dof_resources.embedder import Embedder
from dof_resources.encoder import encode

ORVIK = Subject(name="Orvik Systems plc", vertical="Technology")
BUILT_IN = default_taxonomy().categories
EMBED = Embedder().embed

SIGNALS = [
    ("Orvik to acquire Tessaly for €2.4 billion", "acquisition", "acquisition", 5),
    ("Orvik sells signalling unit to Brevanta for $150 million", "acquisition", "divestiture", 4),
    ("Orvik buys software firm Quillon for Rs 200 crore", "acquisition", "acquisition", 3),
    ("Orvik and Brevanta form $400 million joint venture in Poland", "partnership", "joint_venture", 4),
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
    ("Orvik issues profit warning", "financial", "guidance", 4),
    ("EU fines Orvik €1.1 billion over cartel", "regulatory", "fine", 5),
]


def judged(title, text="", *, taxonomy=None, subject=ORVIK, official=False, others=()):
    case = Case(subject, title, text, official=official, others=tuple(SourceDocument(t, origin=t) for t in others))
    return EmbeddedJudge(taxonomy or default_taxonomy(), encode, EMBED).judge([case])[0]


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
        "Orvik Chief Commercial Officer to Address Conference",
        "Orvik supplier Tessaly to cut 3,000 jobs",
        "Former Orvik engineer raises $20 million for startup",
    ],
)
def test_look_alikes_are_no_signal(title):
    assert judged(title).category == "none"


@pytest.mark.parametrize(
    ("title", "subtype", "role"),
    [
        ("Brevanta agrees to sell its ticketing business to Orvik", "acquisition", "buyer"),
        ("Orvik agrees to sell its ticketing business to Brevanta", "divestiture", "seller"),
        ("Orvik Sells Tessaly and Quillon Rail in $900M Deal", "divestiture", "seller"),
        ("Orvik to acquire Brevanta's depot unit for $400 million", "acquisition", "buyer"),
    ],
)
def test_a_deal_is_named_from_the_companys_side(title, subtype, role):
    verdict = judged(title)
    assert (verdict.subtype, verdict.role) == (subtype, role)


@pytest.mark.parametrize(
    ("title", "subtype", "timing"),
    [
        ("Orvik seeks bids for cloud migration", "tender", "announced"),
        ("Orvik seeks bids for cloud migration, sources say", "tender", "rumour"),
        ("Orvik seeks bids for its chemicals unit", "divestiture", "rumour"),
    ],
)
def test_seeking_bids_is_a_tender_for_work_and_a_rumour_for_a_business(title, subtype, timing):
    verdict = judged(title)
    assert (verdict.subtype, verdict.timing) == (subtype, timing)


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
    assert "$120 million" in verdict.why_it_matters


def test_an_article_about_others_is_not_the_companys_event():
    verdict = judged("Tessaly to cut 3,000 jobs", "Tessaly said on Monday that it would cut 3,000 jobs in Europe.")
    assert not verdict.direct_party


def test_a_theme_takes_any_companys_event():
    verdict = judged("Tessaly to build heat pump factory in Leeds", subject=Subject(name="heat pump", kind="theme"))
    assert (verdict.category, verdict.direct_party) == ("expansion", True)


def test_a_verdict_does_not_depend_on_its_batch():
    titles = [title for title, *_ in SIGNALS]
    together = EmbeddedJudge(default_taxonomy(), encode, EMBED).judge(
        [Case(ORVIK, title) for title in reversed(titles)]
    )
    assert together[::-1] == [judged(title) for title in titles]
    assert len({verdict.why_it_matters for verdict in together}) >= len({subtype for _, _, subtype, _ in SIGNALS})


@given(st.text(), st.text(), st.booleans())
def test_any_text_gives_a_valid_verdict_with_true_evidence(title, text, official):
    verdict = judged(title, text, official=official)
    assume(not isinstance(verdict, Unread))
    assert Verdict.model_validate(verdict.model_dump()) == verdict
    assert verdict.evidence in title or verdict.evidence in text


def test_long_input_gives_a_short_verdict():
    verdict = judged("Orvik buys Tessaly " + "$1, " * 50_000, "Orvik said that it " + "really " * 200_000)
    assert len(verdict.headline) <= 200 and len(verdict.summary) <= 600 and len(verdict.evidence) <= 1000


def test_every_label_has_its_wording():
    assert len({why_no_signal(kind, 1, is_left_out=False) for kind in NOISE}) == len(NOISE)
    for subtype, category in CATEGORY_OF.items():
        assert subtype in BUILT_IN[category].subtypes
        assert why_it_matters(BUILT_IN[category], category, SureFacts(company="Orvik", subtype=subtype), "")


def test_what_is_in_doubt_is_not_said():
    partnership = BUILT_IN["partnership"]
    no_role = SureFacts(company="Orvik", subtype="contract_win", money="$5 million")
    assert why_it_matters(partnership, "partnership", no_role, "") == partnership.why_it_matters
    assert why_no_signal("award", 0.6, is_left_out=False) == "No event of the company was found in it."


@pytest.mark.parametrize(
    ("title", "subtype", "role", "amount", "parties"),
    [
        ("Tessaly agrees to buy Orvik for $3.1 billion", "acquisition", "target", "$3.1 billion", ["Tessaly"]),
        ("Orvik buys Danish sensor maker Tessaly in challenge to rivals", "acquisition", "buyer", "", ["Tessaly"]),
        ("Orvik offers $54 per share, or $3 billion, for Tessaly", "acquisition", "buyer", "$3 billion", ["Tessaly"]),
        (
            "Orvik awards £80 million network contract to Brevanta",
            "contract_win",
            "customer",
            "£80 million",
            ["Brevanta"],
        ),
        ("Orvik wins £80 million contract from Brevanta", "contract_win", "supplier", "£80 million", ["Brevanta"]),
        ("Orvik seeks bids for £500m IT services contract", "tender", "customer", "£500m", []),
        ("Orvik sues Brevanta over ticket gate patents", "lawsuit", "plaintiff", "", ["Brevanta"]),
        ("Orvik raises $200 million at a $9 billion valuation", "funding_round", "raiser", "$200 million", []),
        ("Orvik and Brevanta team up to target $89 billion market", "alliance", "partner", "", ["Brevanta"]),
        ("Orvik names former Tessaly executive José Núñez as CFO", "appointment", "self", "", ["José Núñez"]),
        ("Orvik hit by outage that leaves customers unable to pay", "outage", "self", "", []),
    ],
)
def test_sides_sums_and_parties(title, subtype, role, amount, parties):
    verdict = judged(title)
    assert (verdict.subtype, verdict.role, verdict.amount, verdict.counterparties) == (subtype, role, amount, parties)


def test_a_retired_chief_who_joins_a_board_is_no_new_chief():
    verdict = judged("Retired Tessaly CEO Ada Moss joins Orvik board")
    assert (verdict.subtype, verdict.strength) == ("board_change", 2)
    assert "CEO" not in verdict.why_it_matters


def test_a_round_up_gives_a_company_its_own_story_alone():
    verdict = judged("Stocks today: Tessaly places $8 billion order, Orvik launches contactless ticket gate")
    assert (verdict.category, verdict.amount) == ("product", "")
    assert verdict.headline == "Orvik launches contactless ticket gate"
    assert judged("Biggest stock movers: Tessaly, Orvik, Brevanta, and more").category == "none"


def test_a_clearance_is_no_strength_5():
    assert judged("Watchdog opens probe into Orvik's $30 billion takeover of Tessaly").strength < 5
    assert judged("Japan approves Orvik's $30 billion takeover of Tessaly").strength < 5
    assert judged("Orvik to buy Tessaly for $30 billion").strength == 5


def test_an_owner_is_not_called_the_thing_bought():
    assert "Tessaly" not in judged("Orvik to acquire Tessaly's payroll unit").why_it_matters


def test_all_copies_are_weighed_and_the_plainest_is_shown():
    comment, plain = "Is Orvik a buy after its big move?", "Orvik to acquire Tessaly for $2 billion"
    together = judged(comment, others=["Orvik agrees $2 billion takeover of Tessaly. Is the stock a buy?", plain])
    assert judged(comment).category == "none"
    assert (together.category, together.headline, together.amount) == ("acquisition", plain, "$2 billion")


@pytest.mark.parametrize("ending", ["...", " … - Rail News"])
def test_a_headline_that_is_cut_short_gives_way_to_a_whole_one(ending):
    whole = "Orvik to acquire Tessaly for $2 billion"
    assert judged(f"Orvik to acquire Tessaly for $2 billion in{ending}", others=[whole]).headline == whole
    assert judged(f"{whole} in{ending}").headline == f"{whole} in…"


def test_another_language_is_unread_unless_a_copy_is_english():
    german = "Orvik übernimmt Tessaly für 2,1 Milliarden Euro"
    assert judged(german) == Unread("de")
    assert judged(german, others=["Orvik buys Tessaly for €2.1 billion"]).category == "acquisition"


def test_a_form_is_judged_by_its_weightiest_item():
    text = (
        "Item 5.07. Submission of Matters to a Vote of Security Holders\n"
        "On May 4, 2026, Orvik Systems held its annual meeting, and all nominees were elected.\n"
        "Item 1.03. Bankruptcy or Receivership\n"
        "On May 5, 2026, Orvik Systems filed a voluntary petition under Chapter 11 of the Bankruptcy Code."
    )
    verdict = judged("Orvik files a current report", text, official=True)
    assert verdict.headline == "Orvik Systems reports insolvency proceedings (Form 8-K, Item 1.03)"
    assert verdict.evidence == text.splitlines()[-1]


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
