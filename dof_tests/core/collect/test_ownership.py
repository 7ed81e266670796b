import pytest

from dof_core.collect.evidence import RouteRead
from dof_core.collect.ownership import Ownership
from dof_core.model.hits import Hit
from dof_core.model.subjects import Subject

NEWS = ("to acquire Pellam Freight", "opens a plant in Ohio", "names a new chief", "reports its results")


def newsroom(host, brand, title=None):
    hits = [Hit(f"https://{host}/news/{n}", f"{brand} {words}".strip()) for n, words in enumerate(NEWS)]
    return RouteRead("listing", f"https://{host}/news", page_title=title or f"News | {brand}", hits=hits)


def is_official(website, read, url=None, **more):
    subject = Subject(name="Fenwright Valves Ltd", website=f"https://{website}", **more)
    return Ownership(subject, [read]).is_official(url or read.hits[0].url, read)


@pytest.mark.parametrize(
    ("website", "read"),
    [
        ("fenwright.example", newsroom("fenwright.example", "")),
        ("fenwright.example/en/about-fenwright", newsroom("fenwright.example", "Fenwright Valves")),
        ("fenwright.example", newsroom("fenwright.example", "Aquaseal", "News | Fenwright Valves")),
        ("flowparts.example", newsroom("flowparts.example", "")),
        ("fenwright.example", newsroom("fenwright-global.example", "")),
        ("fenwright.example", newsroom("pressrooms.example", "Fenwright Valves")),
    ],
    ids=["plain", "deep link", "named for a product", "other name", "moved", "hosted"],
)
def test_a_companys_own_site(website, read):
    assert is_official(website, read)


@pytest.mark.parametrize(
    ("website", "read"),
    [
        ("worknet.example/company/fenwright-valves", newsroom("worknet.example", "")),
        ("worknet.example/company/81723", newsroom("worknet.example", "Worknet")),
        ("fenwright.worknet.example", newsroom("worknet.example", "Worknet")),
        ("ganthorpe.example", newsroom("ganthorpe.example", "Ganthorpe Group")),
        ("fenwright.example", newsroom("ganthorpe.example", "")),
        ("fenwright.example", newsroom("fenwright.example", "Ganthorpe Group")),
    ],
    ids=["profile", "numbered profile", "subdomain", "parent", "redirected", "sold"],
)
def test_anothers_site(website, read):
    assert not is_official(website, read)


def test_a_folder_on_a_parents_site_is_the_companys_and_an_alias_claims_the_rest():
    read = newsroom("ganthorpe.example", "Ganthorpe")
    assert is_official("ganthorpe.example/fenwright", read, "https://ganthorpe.example/fenwright/news/1")
    assert is_official("ganthorpe.example", read, aliases=("Ganthorpe",))


def test_what_a_newsroom_links_to_is_official_only_on_a_host_of_releases():
    own, foreign = newsroom("fenwright.example", "Fenwright"), newsroom("ganthorpe.example", "Ganthorpe")
    assert not is_official("fenwright.example", own, "https://short-seller.example/fenwright-report.pdf")
    assert is_official("fenwright.example", own, "https://s1.q4cdn.com/1/results.pdf")
    assert not is_official("fenwright.example", foreign, "https://s1.q4cdn.com/1/results.pdf")
