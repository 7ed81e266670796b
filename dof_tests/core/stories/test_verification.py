from datetime import date

import pytest

from dof_core.inputs.forms import parse_form
from dof_core.inputs.settings.merge import MergeSettings
from dof_core.model.errors import BadInput
from dof_core.model.subjects import Subject
from dof_core.stories.documents import Document
from dof_core.stories.merge import story_of

QUILLFERN = Subject(name="Quillfern Foods, Inc.")
NEWS = "will build an oat mill in Marlow Vale that is due to open within two years and to employ local people."


def report(host, text="", title=None, **more):
    return Document(f"https://{host}/a", title or f"Oat mill, as {host} saw it", text, date(2026, 12, 15), **more)


def story(*documents, **settings):
    return story_of(QUILLFERN, documents, MergeSettings(**settings))


@pytest.mark.parametrize(
    ("hosts", "label"),
    [
        (["www.reuters.com", "ft.com"], "high"),
        (["reuters.com", "cnbc.com", "barrons.com"], "high"),
        (["reuters.com", "cnbc.com", "paper.example"], "medium"),
        (["paper.example", "other.example"], "medium"),
        (["reuters.com", "notreuters.com"], "medium"),
        (["reuters.com", "uk.reuters.com"], "single_source"),
    ],
)
def test_labels(hosts, label):
    assert story(*map(report, hosts)).verification == label


def test_tiers_can_be_edited():
    tiers = ("https://www.Paper.example/", "other.example")
    assert story(report("paper.example"), report("other.example"), tier_1_outlets=tiers).verification == "high"
    with pytest.raises(BadInput, match=r"line 1.*'Reuters' is not a domain"):
        parse_form(MergeSettings, b"tier_1_outlets: [Reuters]", "settings.yaml")


def test_ten_reprints_of_an_agency_report_are_the_agency():
    reprints = [report(f"paper{n}.example", f"LONDON (Reuters) - Quillfern {NEWS} Page {n}.") for n in range(10)]
    assert set(story(*reprints).origin_names) == {"reuters.com"}
    assert story(*reprints).verification == "single_source"


def test_one_portal_may_carry_two_agencies():
    first = report("portal.example", f"(Reuters) - Quillfern {NEWS}")
    second = report("portal.example", "(Bloomberg) -- Growers have long wanted a nearby buyer, and now they get one.")
    assert story(first, second).verification == "high"


def test_a_headline_repeated_without_its_text_is_a_reprint():
    title = "Quillfern to build oat mill"
    copies = report("a.example", title=title), report("bugle.example", title=f"{title} - The Bugle")
    assert story(*copies).origins == 1


def test_a_redirect_counts_as_its_outlet():
    hits = [report("search.example", title=f"Mill {host}", outlet=host) for host in ("reuters.com", "wsj.com")]
    assert story(*hits).verification == "high"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (f"LEEDS, Dec. 15 /PRNewswire/ -- Quillfern {NEWS}\n\nSOURCE Quillfern Foods, Inc.", "verified"),
        (f"LEEDS--(BUSINESS WIRE)--Quillfern Foods (NYSE: QF) today announced that it {NEWS}", "verified"),
        (f"LEEDS /PRNewswire/ -- Quillfern Foods {NEWS} Investors may sue.\n\nSOURCE Holt Perrin LLP", "single_source"),
        (f"LEEDS (GLOBE NEWSWIRE) -- Holt Perrin LLP announces a suit: Quillfern Foods {NEWS}", "single_source"),
        (f"Quillfern Foods today announced that it {NEWS}\nSource: Quillfern Foods", "single_source"),
    ],
)
def test_a_wire_release_is_the_companys_own_only_if_it_issued_it(text, label):
    assert story(report("portal.example", text)).verification == label


def test_the_canonical_document_is_the_best_that_can_be_read():
    own = report("quillfern.example", NEWS, channel="newsroom", official=True)
    unread = report("quillfern.example", channel="newsroom", official=True)
    filing = report("sec.gov", NEWS, channel="filing", official=True)
    agency, paper = report("reuters.com", "A mill is planned."), report("a.example", "A longer text on the new mill.")
    assert story(paper, filing, agency, own).documents[0] == own
    assert story(own, filing).origins == 1
    assert story(paper, unread, agency).documents[0] == agency
    assert story(paper, unread).verification == "verified"
