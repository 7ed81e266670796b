"""Products, sites, jobs and items, and the pages and boards that hold them."""

import json

import pytest

from dof_core.model.errors import BadInput
from dof_core.model.surfaces import SURFACES
from dof_core.watch.boards import Board, boards_in, pack_listing, read_board_page, read_listing_of
from dof_core.watch.surfaces import find_surfaces, has_moved_away, surface_named, surface_of
from dof_tests.support.watch_pages import read

SITES = [
    ("Leeds", "United Kingdom", "12 Quay Street"),
    ("Osaka", "Japan", "3 Chuo Road"),
    ("Tarnby", "Denmark", "8 Havn Way"),
]
JOBS = [("Data Engineer", "Leeds"), ("Head of Treasury", "Osaka"), ("Depot Manager", "Berlin")]


@pytest.mark.parametrize(
    "markup",
    [
        "<div><h3>{0}</h3><p>{2}<br>{1}</p><p>Tel +44 113 000</p></div>",
        "<h3>{0}</h3><address>{2}, {1}</address>",
        "<p><strong>{0}</strong><br>{2}<br>{1}</p>",
        "<h2>{1}</h2><div><h4>{0}</h4><p>{2}</p></div>",
        "<h2>{1}</h2><ul><li>{0}</li></ul>",
        "<table><tr><td>{0}</td><td>{2}</td><td>{1}</td></tr></table>",
    ],
)
def test_sites(markup):
    content = read("locations", "<h1>Our offices</h1>" + "".join(markup.format(*site) for site in SITES))
    assert [(site.name, site.country) for site in content.locations] == [site[:2] for site in SITES]


def test_a_sites_kind_and_a_state_for_its_country():
    main = (
        "<h1>Sites</h1><div><h3>Paris</h3><p>Assembly plant</p><p>1 Elm St, Paris, TX 75460</p>"
        "</div><div><h3>Lyon HQ</h3></div>"
    )
    assert [(s.kind, s.country) for s in read("locations", main).locations] == [
        ("plant", "United States"),
        ("headquarters", "France"),
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "<li><a href=/jobs/9>{0}</a> <span>{1}</span></li>",
        "<div><h3>{0}</h3><p>{1}</p><a href=/apply>Apply</a></div>",
        "<table><tr><td>{0}</td><td>{1}</td></tr></table>",
        "<details><summary>{0}</summary><p>{1}</p><p>You will report to the director.</p></details>",
    ],
)
def test_jobs(markup):
    staff = "<div><p>“A fine place.”</p><h4>Ola Berg</h4><p>Senior Designer</p></div>" * 4
    content = read(
        "careers", f"<h1>Careers</h1>{staff}<h2>Open roles</h2>" + "".join(markup.format(*job) for job in JOBS)
    )
    assert [(job.title, job.place) for job in content.jobs] == JOBS


def test_jobs_in_json_ld():
    postings = [
        {"@type": ["JobPosting"], "title": title, "jobLocation": [{"address": {"addressLocality": at}}]}
        for title, at in JOBS
    ]
    scripts = "".join(
        f'<script type="application/ld+json">{text}</script>' for text in ("{broken", json.dumps({"@graph": postings}))
    )
    content = read("careers", f"<h1>Careers</h1>{scripts}")
    assert ([(job.title, job.place) for job in content.jobs], content.evidence) == (JOBS, "structured")


@pytest.mark.parametrize(
    "markup",
    [
        "<div><h3>{}</h3><p>It does the job for you.</p></div>",
        "<li><a href=/p>{}</a> for small teams</li>",
        "<a href=/p><div class=card-title>{}</div></a>",
    ],
)
def test_products(markup):
    names = ["Halo", "Drift Pay", "Ember 2"]
    main = f"<h1>Products</h1><h2>Why choose us</h2>{''.join(map(markup.format, names))}<h2>Get started today</h2>"
    assert [product.name for product in read("products", main).products] == names


def test_items_come_from_the_listing_reader():
    titles = [f"Velmora opens its depot number {n} on the northern coast" for n in range(4)]
    cards = "".join(
        f"<article><h2><a href=/news/depot-{n}-opens>{t}</a></h2><time>2 Dec 2026</time></article>"
        for n, t in enumerate(titles)
    )
    assert [(item.name, item.published) for item in read("news", cards).items] == [
        (title, "2026-12-02") for title in titles
    ]


def test_surfaces_are_found_by_address_or_text_on_the_own_site():
    home = "https://www.velmora.example/"
    links = [
        (f"{home}en-us/company/our-leadership.html", "Who runs it"),
        (f"{home}solutions/team", "Team"),
        (f"{home}p/4711", "Pricing"),
        ("https://careers.velmora.example/", ""),
        (f"{home}blog/tag/security", "Security"),
        ("https://other.example/privacy", "Privacy"),
        (f"{home}legal/terms", ""),
        (f"{home}legal/terms-of-use", "Terms of use"),
    ]
    assert find_surfaces(home, links, SURFACES) == {
        "leadership": links[0][0],
        "pricing": links[2][0],
        "careers": links[3][0],
        "legal_terms": links[7][0],
    }


@pytest.mark.parametrize(
    ("path", "surface"),
    [
        ("/", "homepage"),
        ("/about/board-and-leadership", "leadership"),
        ("/Pricing.aspx", "pricing"),
        ("/tenders", "other"),
    ],
)
def test_a_listed_page_is_typed_by_its_address(path, surface):
    assert surface_of(f"https://velmora.example{path}") == surface


def test_surface_names():
    assert [surface_named(name) for name in ("Team", "privacy", "legal_terms")] == [
        "leadership",
        "legal_privacy",
        "legal_terms",
    ]
    with pytest.raises(BadInput, match="nearest is 'pricing'"):
        surface_named("prcing")


@pytest.mark.parametrize(
    ("reached", "gone"), [("/", True), ("/en-us/", True), ("/login", True), ("/legal/terms-2", False), ("/ir/", False)]
)
def test_a_redirect_to_the_home_page_means_that_the_page_is_gone(reached, gone):
    assert has_moved_away("https://velmora.example/terms", f"https://www.velmora.example{reached}") == gone


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (
            "https://wd3.myworkdaysite.com/en-US/recruiting/velmora/Jobs/job/1",
            Board("workday_site", "velmora", "wd3", "Jobs"),
        ),
        ('src="https://boards.greenhouse.io/embed/job_board/js?for=velmora"', Board("greenhouse", "velmora")),
        ("https:\\/\\/job-boards.eu.greenhouse.io\\/velmora\\/jobs\\/1", Board("greenhouse", "velmora")),
        ("https://jobs.eu.lever.co/velmora/1f", Board("lever_eu", "velmora")),
        ("https://api.lever.co/v0/postings/velmora?mode=json", Board("lever", "velmora")),
        ("https://jobs.ashbyhq.com/velmora.io/embed", Board("ashby", "velmora.io")),
        ("https://velapi.wd5.myworkdayjobs.com/Jobs", Board("workday", "velapi", "wd5", "Jobs")),
        ("https://careers.smartrecruiters.com/Velmora1", Board("smartrecruiters", "Velmora1")),
        ("https://velmora.wd5.myworkdayjobs.com/en-US/External/job/1", Board("workday", "velmora", "wd5", "External")),
    ],
)
def test_boards_are_recognised_and_their_addresses_lead_back_to_them(text, board):
    ((found, address),) = boards_in(text)
    assert found == board == boards_in(address)[0][0]


@pytest.mark.parametrize(
    ("kind", "file"),
    [("greenhouse", "greenhouse_jobs"), ("lever", "lever_postings"), ("ashby", "ashby_board"),
     ("smartrecruiters", "smartrecruiters_postings"), ("workday", "workday_jobs")],
)  # fmt: skip
def test_recorded_answers(shared, kind, file):
    page = read_board_page(kind, (shared / "services/samples" / f"{file}.json").read_bytes())
    jobs = read_listing_of(kind, pack_listing(kind, [page], None)).jobs
    assert len(jobs) >= len(page.entries) - 1 > 0 and all(job.key and job.title and job.place for job in jobs)


def test_talent_pools_and_unlisted_posts_are_no_jobs():
    for kind, flag in (("greenhouse", {"internal_job_id": None}), ("ashby", {"isListed": False})):
        page = read_board_page(
            kind, json.dumps({"jobs": [{"id": 1, "title": "Clerk \ud83d"}, {"id": 2, "title": "Pool"} | flag]})
        )
        assert [job.title for job in read_listing_of(kind, pack_listing(kind, [page], None)).jobs] == ["Clerk ?"]
