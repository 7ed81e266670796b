import csv
import re
import socket
from contextlib import suppress
from datetime import timedelta
from statistics import median
from urllib.parse import urljoin

import feedparser
import httpx
import pymupdf
import pytest

from dof_demo.exchange import Extension, HttpReply
from dof_demo.extensions import EXTENSIONS
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_demo.server import serve
from dof_demo.sites.listings import Q4_CATEGORY, Q4_PATH
from dof_demo.world import World


@pytest.fixture
def world():
    return World()


def client_of(web):
    return httpx.Client(proxy=web.proxy_url, verify=False, headers={"User-Agent": "Tester tester@deal-team.example"})


@pytest.fixture
def client(fictional_web):
    with client_of(fictional_web) as client:
        yield client


def styled(world, style):
    return next(company for company in world.companies if company.site.style == style)


def releases(world, company):
    return world.documents(company, kinds=["release"])


def test_every_document_is_served_unless_its_site_cannot_be_read(world, client):
    for document in world.documents(start=world.last_week.monday):
        refusal = {"down": 503, "blocked": 403}.get(document.company.site.style) if document.kind == "release" else None
        assert client.get(document.url).status_code == (refusal or 200)


@pytest.mark.parametrize("world", [World(accounts=13, weeks=4, documents_per_account=16)])
def test_paging_reaches_every_release(world, client):
    for company in world.companies:
        url, links, pages = company.newsroom, set(), 0
        while url:
            html, pages = client.get(url).text, pages + 1
            links |= {urljoin(url, link) for link in re.findall('href="([^"]+)"', html)}
            older = re.search('href="([^"]+)">(?:Next|Older posts)', html)
            url = older and urljoin(url, older[1])
        assert pages > 1
        assert {release.url for release in releases(world, company)} <= links


def test_feeds_and_platform_apis_list_the_releases(world, client):
    for style, path in (("rss", "rss.xml"), ("atom", "atom.xml")):
        company = styled(world, style)
        feed = feedparser.parse(client.get(company.website + path).content)
        assert not feed.bozo
        assert [entry.title for entry in feed.entries] == [one.title for one in releases(world, company)[:10]]
    blog, investors = styled(world, "wordpress"), styled(world, "q4")
    posts = client.get(f"{blog.website}wp-json/wp/v2/posts?per_page=100").json()
    assert [post["link"] for post in posts] == [one.url for one in releases(world, blog)]
    rows = client.get(f"http://{investors.news_host}{Q4_PATH}?categoryId={Q4_CATEGORY}&year=-1").json()
    assert len(rows["GetPressReleaseListResult"]) == len(releases(world, investors)) > 0


def test_a_script_built_newsroom_shows_plain_http_nothing(world, client):
    company = styled(world, "script")
    assert releases(world, company)[0].url.rpartition("/")[2] not in client.get(company.newsroom).text


def test_a_pdf_release_can_be_read(world, client):
    release = next(document for document in world.documents() if document.pdf)
    with pymupdf.open(stream=client.get(release.url).content) as pdf:
        assert not pdf.is_repaired
        assert pdf[0].get_text().split() == f"{release.title} {release.text}".split()


def test_a_listing_is_not_modified_until_the_day_moves(world, fictional_web, client):
    url = world.companies[0].newsroom
    known = {"If-None-Match": client.get(url).headers["ETag"]}
    assert client.get(url, headers=known).status_code == 304
    fictional_web.move_to(world.today - timedelta(weeks=2))
    assert client.get(url, headers=known).status_code == 200


def test_other_hosts_are_refused_and_never_contacted(client):
    with socket.create_server(("127.0.0.1", 0)) as other:
        other.setblocking(False)
        address = f"127.0.0.1:{other.getsockname()[1]}"
        assert client.get(f"http://{address}/").status_code == 403
        with pytest.raises(httpx.ProxyError):
            client.get(f"https://{address}/")
        with pytest.raises(BlockingIOError):
            other.accept()


def test_faults_can_be_switched_while_it_runs(world, fictional_web, client):
    first, second = world.companies[:2]
    fictional_web.set_faults(Faults(down={first.host}, rate_limits={second.host: 0}))
    assert [client.get(company.website).status_code for company in world.companies[:3]] == [503, 429, 200]
    fictional_web.set_faults(Faults())
    assert client.get(first.website).status_code == 200
    visits = [(visit.kind, visit.user_agent) for visit in fictional_web.requests() if visit.host == first.host]
    assert visits == [("fault", "Tester tester@deal-team.example"), ("home", "Tester tester@deal-team.example")]


def test_random_failures_follow_the_seed_in_any_order(world):
    def failing(urls):
        with serve(world, faults=Faults(failure_share=0.2)) as web, client_of(web) as client:
            for url in urls:
                with suppress(httpx.RemoteProtocolError):
                    client.get(url)
            return {visit.url for visit in web.requests() if visit.kind == "fault"}

    urls = [document.url for document in world.documents(kinds=["report"])[:100]]
    failed = failing(urls)
    assert 10 <= len(failed) <= 30
    assert failed == failing(reversed(urls))


def test_a_heavy_web_in_its_own_process_serves_large_compressed_pages():
    world = World(accounts=8, weeks=4, heavy=True)
    reports = world.documents(kinds=["report"])
    with serve(world, process=True) as web, client_of(web) as client:
        replies = [client.get(report.url) for report in reports]
        assert len(web.requests()) == len(reports)
    assert 80_000 < median(len(reply.content) for reply in replies) < 170_000
    for reply, report in zip(replies, reports, strict=True):
        assert reply.num_bytes_downloaded < len(reply.content) / 2
        assert report.paragraphs[-1][-30:] in reply.text


class Careers(Extension):
    def answer(self, request):
        return HttpReply("Join us") if request.path == "/join" else None

    def links(self, company):
        return [("Join", "/join")]

    def settings(self):
        return {"timezone": "Europe/London"}


def test_an_extension_adds_routes_links_and_settings(world, tmp_path):
    EXTENSIONS.append(Careers)
    try:
        with serve(world) as web, client_of(web) as client:
            assert 'href="/join"' in client.get(world.companies[0].website).text
            assert client.get(f"{world.companies[0].website}join").text == "Join us"
        assert write_home(world, tmp_path).settings.timezone == "Europe/London"
    finally:
        EXTENSIONS.remove(Careers)


def test_the_home_lists_every_account_but_not_every_newsroom(world, fictional_home):
    rows = list(csv.DictReader((fictional_home.path / "accounts.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["company"] for row in rows] == [company.name for company in world.companies]
    assert 0 < sum(not row["newsroom"] for row in rows) < len(rows) / 2
