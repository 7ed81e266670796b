import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.model.subjects import Subject
from dof_core.names.forms import names_of, search_names
from dof_core.names.matcher import NameMatcher
from dof_core.names.words import Words, key_of


def company(name, website="", ticker="", **more):
    return Subject(name=name, id=name, website=website and f"https://{website}/", ticker=ticker, **more)


ANCHOR = company("Anchor Corporation", "anchor.example", "ANCR")
BRAMWELL = company("Bramwell Motor Company", "bramwell.example", "BRW")
ORVIK = company("Orvik Pharmaceuticals, Inc.", "orvik.example", "ORV")
ORVIK_ENERGY = company("Orvik Energy AG", "orvik-energy.example", "OEN.DE")
HOLT = company("Holt & Perrin plc", "hp-group.example", "HP.L")
STEEL = company("Velmora Heavy Castings Limited", "velmoraheavy.example", "VELHEAVY.NS")
FRESH = company("Fresh Start Co., Inc.", "freshstart.example")


@pytest.mark.parametrize(
    "gale",
    [
        company("Gale", "galemutual.example", aliases=("Gale Mutual Assurance",)),
        company("Gale Mutual Assurance", "galemutual.example"),
        company("Gale Mutual Assurance", "galemutual.example", aliases=("Gale",)),
        company("Gale", "galemutual.example"),
    ],
)
def test_a_common_word_name_collects_only_its_own_items(gale):
    items = map(json.loads, Path(__file__).with_name("common_word.jsonl").read_text("utf-8").splitlines())
    matcher = NameMatcher([gale])
    assert [item["id"] for item in items if matcher.names(gale, item["title"], item["text"])] == ["c1", "c2"]


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        (ANCHOR, "Anchor names a new finance chief"),
        (ANCHOR, "Anchor's margins narrow"),
        (ANCHOR, "Why shoppers are leaving Anchor"),
        (ANCHOR, "Five Questions For The New Anchor CEO"),
        (ANCHOR, "Anchor reportedly weighs a sale"),
        (ANCHOR, "UPDATE 2-Anchor sued over recall"),
        (ANCHOR, "Exclusive-Anchor to cut 400 jobs"),
        (ANCHOR, "A look at $ANCR before Friday"),
        (ANCHOR, "ANCHOR CORP. ANNOUNCES DIVIDEND"),
        (BRAMWELL, "Ex-Bramwell engineer starts a battery firm"),
        (ORVIK, "Regulator clears Orvik’s asthma drug"),
        (ORVIK, "Drugmaker (NYSE: ORV) halts a trial"),
        (HOLT, "Holt and Perrin opens in Leeds"),
        (company("Umbrel Inc.", ticker="U"), "Carrier (NYSE: U) cuts fares"),
        (HOLT, "H&P lifts its payout"),
        (STEEL, "VHCL wins a turbine order"),
        (FRESH, "Fresh Start to close 40 shops"),
        (company("Crédit Valmor S.A."), "Credit Valmor posts a loss"),
        (company("NorvaTek Inc."), "Norva Tek posts a loss"),
        (company("Pellam Orvik Corporation"), "PellamOrvik posts a loss"),
        (company("J.R. Quillfern Transport Services"), "JR Quillfern posts a loss"),
        (company("Wexcombe's Corporation"), "Wexcombes posts a loss"),
        (company("The Walter Quillfern Company"), "Quillfern posts a loss"),
        (company("Norddeutsche Werke AG", "nordwerk.example"), "Nordwerk posts a loss"),
        (company("Eastmere Transit Authority (EMTA)"), "Fares rise at EMTA"),
        (company("Umbrel Holdings", aliases=("Zipcart",)), "Zipcart raises its fees"),
        (company("Vale Pharmaceutical Industries", "valepharma.example"), "Vale Pharma tanks on import alert"),
        (company("Kite Software", "joinkite.example"), "Shoppers sue Kite over fees"),
        (ANCHOR, "Anchor-backed insurer files for an IPO"),
        (company("5M Company"), "5M raises its outlook"),
        (company("5M Company"), "Glue Stock 5M Slides After A Warning"),
        (company("5M Company"), "Why 5M cuts its payout"),
        (company("Standish Marlowe plc"), "Insurer buys StanMarl's pension arm"),
        (company("Vela Quillfern Limited", ticker="VELAQ.NS"), "VelaQ wins an order"),
        (company("velmora athletica inc."), "velmora opens a shop"),
        (company("北辰電機"), "北辰電機が新工場を建設"),
    ],
)
def test_names(subject, title):
    assert NameMatcher([subject]).named_in(title) == {subject.id}


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        (ANCHOR, "Tanker drops anchor off the coast"),
        (ANCHOR, "Veteran News Anchor Retires After Forty Years"),
        (ANCHOR, "Anchor Minerals Redeems Its Notes"),
        (ANCHOR, "Floods close Anchor Street"),
        (ANCHOR, "Anchor-free moorings lift boatyard sales and profit"),
        (ANCHOR, "The Bank Looks For An Anchor In Rough Markets"),
        (BRAMWELL, "Megan Bramwell wins the marathon"),
        (BRAMWELL, "Gov. Bramwell signs the budget"),
        (ORVIK, "Orvik Entertainment Announces A Film"),
        (ORVIK, "Miner (ASX: ORV) halts drilling"),
        (ORVIK, "Norvik posts a loss"),
        (HOLT, "Holt scores twice"),
        (STEEL, "Velmora Steel posts a loss"),
        (FRESH, "A fresh start for the league"),
        (FRESH, "Voters Hope For A Fresh Start"),
        (company("Universal Parts Supply", "ups-parts.example", "UPS"), "Analyst Ups His Forecast"),
        (company("Nowtech Inc.", ticker="NOW"), "STOCKS TO BUY NOW"),
        (company("5M Company"), "Start-up raises $2.5M"),
        (company("5M Company"), "Carmaker recalls 5M more vans"),
        (company("5M Company"), "Trailer draws 5M views"),
        (company("Standish Marlowe plc"), "Stanmar opens a boatyard"),
        (company("Medway Properties"), "MedPro opens a clinic"),
        (company("Lorenzo S.p.A.", "lorenzo.example"), "Lorenzo Fenwright Takes The Lead Role"),
        (company("Lorenzo S.p.A.", "lorenzo.example"), "Lorenzo DeQuillo Takes The Lead Role"),
        (company("Vale Bank of Industry", "vbi.example"), "Two hurt in shooting, VBI says"),
        (company("Bank of Eastmere"), "United Bank of Eastmere posts a loss"),
        (ORVIK, "A Look At Orvik Healthineers (XTRA:OHL)"),
        (company("U.S. Valecorp"), "U.S. jobless claims fall"),
        (company("Canadian Vale Railway Company"), "Insurer buys a Canadian broker"),
        (company("Royal Bank of Portugal"), "Royal Bank of Norway cuts jobs"),
        (company("Nikkei Inc.", "nikkei.example"), "Nikkei falls 300 points"),
    ],
)
def test_does_not_name(subject, title):
    assert NameMatcher([subject]).named_in(title) == set()


@pytest.mark.parametrize(
    ("name", "website", "brand"),
    [("GitHub, Inc.", "investors.github.io", "github"), ("Orvik Labs", "orvik.github.io", "orvik")],
)
def test_the_brand_in_a_domain_that_hosts_other_sites(name, website, brand):
    assert names_of(company(name, website)).brand == brand


def test_sister_accounts_keep_their_own_news():
    parent, health = company("Orvik AG", "orvik.example"), company("Orvik Healthineers AG", "orvik-health.example")
    matcher = NameMatcher([parent, health, ORVIK_ENERGY])
    assert matcher.named_in("Orvik Healthineers wins an order") == {health.id}
    assert matcher.named_in("Orvik wins an order") == {parent.id}
    assert matcher.named_in("Orvik trims its stake in Orvik Energy") == {parent.id, ORVIK_ENERGY.id}


@pytest.mark.parametrize(
    ("title", "text", "named"),
    [
        ("Carmaker recalls vans", "Bramwell Motor Company is recalling 9,000 vans.", True),
        ("Bramwell says he will retire", "The actor Peter Bramwell is 80. Bramwell said so on Monday.", False),
        ("Bramwell recalls vans", "Subscribe to read on.", True),
        ("Carmaker recalls vans", "Another maker is recalling 9,000 vans.", False),
    ],
)
def test_the_text_settles_what_the_title_leaves_open(title, text, named):
    assert NameMatcher([]).names(BRAMWELL, title, text) is named


def test_themes_and_investors():
    theme = Subject(name="Data centres", id="theme", kind="theme", queries=("battery storage", "SMR"))
    investor = Subject(name="Harrowgate Capital Partners", id="investor", kind="investor")
    matcher = NameMatcher([theme, investor])
    assert matcher.named_in("Harrowgate backs a data-center builder") == {"theme", "investor"}
    assert matcher.named_in("BATTERY STORAGE boom") == matcher.named_in("Utility orders an SMR") == {"theme"}
    assert matcher.named_in("Data show the centre holding") == set()


@pytest.mark.parametrize(
    ("subject", "phrases"),
    [
        (ORVIK, ["Orvik Pharmaceuticals", "Orvik"]),
        (company("The Holt & Perrin Company"), ["Holt & Perrin"]),
        (company("Orvik AG & Co. KGaA"), ["Orvik"]),
        (company("Eastmere Transit Authority (EMTA)"), ["Eastmere Transit Authority", "Eastmere", "EMTA"]),
        (company("General Widgets Corp.", aliases=("GenWid", "general widgets")), ["General Widgets", "GenWid"]),
        (company("Gale Mutual Assurance"), ["Gale Mutual Assurance"]),
        (company("Orvik (India) Ltd"), ["Orvik"]),
    ],
)
def test_search_names(subject, phrases):
    assert search_names(subject) == phrases


@given(st.text(), st.text(max_size=30))
def test_any_text_and_any_name_are_read(text, name):
    assert len(Words.of(text).lower) == len(key_of(text).split())
    matcher = NameMatcher([ORVIK, company(name, name, name)])
    assert ORVIK.id in matcher.named_in(f"{name} {text}\nOrvik Pharmaceuticals said")


@pytest.mark.parametrize(
    ("title", "named"),
    [
        ("Ostrel High School Names a New Head Coach", False),
        ("Ostrel Town Council approves budget", False),
        ("Ostrel Fire Department opens second station", False),
        ("Ostrel Funds High School Robotics Teams", True),
    ],
)
def test_a_local_body_that_shares_the_name_is_not_the_company(title, named):
    ostrel = company("Ostrel Networks", "ostrel.example", aliases=("Ostrel",))
    assert NameMatcher([ostrel]).names(ostrel, title) == named


@pytest.mark.parametrize(
    ("subject", "text", "written"),
    [
        (ORVIK, "Orvik Pharmaceuticals, Inc. (NYSE: ORV) halts a trial", ["Orvik Pharmaceuticals, Inc.", "ORV"]),
        (ORVIK, "Straße™ café… and Orvik’s new drug", ["Orvik"]),
        (company("Crédit Valmor S.A."), "Loss at Crédit Valmor S.A. widens", ["Crédit Valmor S.A."]),
        (ANCHOR, "Anchor's ship drops anchor near Anchor Street", ["Anchor"]),
        (BRAMWELL, "Megan Bramwell wins the marathon", []),
    ],
)
def test_spans_are_where_the_text_names_the_subject(subject, text, written):
    assert [text[start:end] for start, end in NameMatcher([subject]).spans(subject, text)] == written


def test_candidate_spans_need_no_evidence():
    text = "Tanker drops anchor near Anchor Street"
    assert NameMatcher([]).spans(ANCHOR, text, candidates=True) == [(25, 31)]


LIST = {
    "twins": company("Corvin & Corvin", "cnc.example", "CNC", vertical="Healthcare"),
    "controls": company("Corvin Controls International plc", "corvincontrols.example", "CCI", vertical="Industrials"),
    "american": company("Drovel & Co., Inc.", "drovel.example", "DRM", country="United States"),
    "german": company("Drovel KGaA", "edgroup.example", "DRM.DE", country="Germany"),
    "drinks": company("Zenith Brands, Inc.", "zbrands.example", "ZB", vertical="Retail & Consumer"),
    "power": company("Zenith Energy Corporation", "zenithenergy.example", "ZEG", vertical="Energy & Utilities"),
    "malls": company("Oliver Property Group", "oliver.example", "OPG", vertical="Real estate"),
    "bank": company("Harrowgate Bancorp", "harrowgate.example", "HGB", vertical="Financial Services"),
    "chips": company("Unit Holdings plc", "unit.example", "UNIT", vertical="Technology"),
    "phones": company("Brivona Group Plc", "brivona.example", "BRV.L", country="United Kingdom"),
}


@pytest.mark.parametrize(
    ("title", "named"),
    [
        ("Corvin & Corvin to buy Pellam for $3 billion", "twins"),
        ("Corvin Controls sells its heating unit", "controls"),
        ("Drovel raises its outlook", "american"),
        ("Drovel KGaA raises its outlook", "german"),
        ("Germany's Drovel cuts jobs", "german"),
        ("Drovel & Co cuts jobs", "american"),
        ("Zenith buys a craft beer maker", "drinks"),
        ("Zenith signs nuclear deal with Pellam", "power"),
        ("Zenith (ZEG) names a finance chief", "power"),
        ("Zenith names a finance chief", ""),
        ("Oliver & Marsh names a new CEO", ""),
        ("Pellam's drug slows Harrowgate's disease", ""),
        ("Pellam Dynamics' Unit Wins Navy Order", ""),
        ("Brivona Astra shares jump on Rs 900 crore order", ""),
        ("Brivona Echo names new CEO", ""),
        ("Brivona Echo Launches 5G In Mumbai", ""),
        ("Pellam soars on Harrowgate's gene therapy data", ""),
        ("Pellam to buy Oliver Bank for $7 billion", ""),
        ("Harrowgate Bancorp upgrades Brivona to Buy", "phones"),
        ("Harrowgate cuts coverage of coastal homes", "bank"),
        ("Brivona sells its masts", "phones"),
        ("Harrowgate Royalties (HRY) posts a loss", ""),
        ("Harrowgate downgrades Brivona to Sell", "phones"),
        ("Pellam price target raised to $40 at Harrowgate", ""),
        ("Harrowgate upgrades its full-year outlook", "bank"),
        ("Harrowgate cuts 300 jobs", "bank"),
    ],
)
def test_a_mention_goes_to_the_best_fit_or_to_none(title, named):
    matcher, wanted = NameMatcher(LIST.values()), {LIST[key].id for key in named.split()}
    assert matcher.named_in(title) == wanted
    assert {subject.id for subject in LIST.values() if matcher.names(subject, title)} == wanted


def test_one_company_listed_twice_is_no_rival_to_itself():
    topic = Subject(name="Orvik Pharmaceuticals", id="topic", kind="company")
    assert NameMatcher([ORVIK, topic]).named_in("Orvik raises its outlook") == {ORVIK.id, "topic"}


@pytest.mark.parametrize(
    ("name", "title", "named"),
    [
        ("Dunmere Foods (HK) Ltd", "HK stocks close higher", False),
        ("Orvanta (EMEA) B.V.", "Tessaly names new EMEA sales chief", False),
        ("SE Holdings", "Nordwerk SE buys Czech rival", False),
        ("SE Holdings", "SE Holdings names new CFO", True),
    ],
)
def test_a_region_or_a_legal_form_is_no_name(name, title, named):
    assert NameMatcher([]).names(company(name), title) is named
