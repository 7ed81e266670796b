import random
from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dof_core.model.urls import canonical_url
from dof_core.reading.dates.datetext import DateStyle, parse_date
from dof_core.reading.dom.html import MAX_BYTES, absolute_url
from dof_core.reading.feeds.sitemaps import read_sitemap
from dof_core.reading.feeds.syndication import read_feed
from dof_core.reading.listings.listing import read_listing
from dof_core.reading.page import read_page

URL = "https://velmora.example/news/depot"
REFUSED = {
    "empty": (lambda: b"", "empty"),
    "blank": (lambda: b" \r\n", "empty"),
    "no text": (lambda: b"<html><body></body></html>", "empty"),
    "random bytes": (lambda: random.Random(1).randbytes(5000), "unreadable"),
    "cut in a tag": (lambda: b"<html><head><META", "empty"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(500), "unreadable"),
    "too many bytes": (lambda: b"a" * (MAX_BYTES + 1), "too_large"),
    "too many tags": (lambda: b"<br>" * 500_001, "too_large"),
    "nested": (lambda: b"<div>" * 20_000, "unreadable"),
    "nested lists": (lambda: b"<dd><li>" * 5_000, "unreadable"),
    "falsely closed": (lambda: b"<span><div></span><!--</div>-->" * 5_000, "unreadable"),
    "reopened styles": (lambda: b"".join(b"<p><b id=%d>x</p>" % n for n in range(1_900)), "unreadable"),
    "in capitals": (lambda: b"".join(b"<P><FONT\nid=%d>x</P>" % n for n in range(1_900)), "unreadable"),
    "one letter": (lambda: b"".join(b"<p><I\tid=%d>x</p>" % n for n in range(1_900)), "unreadable"),
    "attributes": (lambda: b"<p %s>" % b" ".join(b"a%d=1" % n for n in range(60_000)), "unreadable"),
}


@pytest.mark.parametrize("name", REFUSED)
@pytest.mark.parametrize("read", [read_page, read_listing])
def test_bad_pages_get_a_status_with_a_reason(read, name):
    build, kind = REFUSED[name]
    problem = read(build(), URL).problem
    assert problem.kind == kind
    assert problem.reason


def test_a_page_cut_within_its_text_is_refused_and_one_cut_after_it_is_read(release, story):
    whole = release(after="<aside><p>One</p><p>Two</p><p>Three</p></aside>")
    assert "cut short" in read_page(whole[: whole.index(b"140 people")], URL).problem.reason
    assert "cut short" in read_listing(whole[: whole.index(b"140 people")], URL).problem.reason
    assert read_page(whole[: whole.index(b"</aside>")], URL).markdown == story


def test_deep_and_untidy_pages_within_the_limits_are_read(release, story):
    untidy = "<ul>" + "<li><a href='/x'>Link</a>" * 5_000 + "</ul>" + "<div>" * 1_500
    assert read_page(release(top=untidy), URL).markdown == story


MARKUP = st.lists(
    st.sampled_from(
        [
            *(
                f"<{tag}>"
                for tag in ("h1", "p", "div", "li", "ol", "table", "td colspan=²", "pre", "br", "nav", "frameset")
            ),
            *(
                "</div>",
                "</a>",
                "</h1>",
                "<a href='/news/a-b-c-d'>",
                "<a href='//['>",
                "<a href='?page=2'>",
                "<a href>",
            ),
            *("<time datetime='2026-12-17'>", "<time class=updated>", "<title>", "</title>", "<aside>", "<article>"),
            *(
                "17 May 2026",
                "03/04/2026",
                "Updated ",
                "Read more",
                "A title of several plain words",
                " | ",
                "²",
                "\u200b",
            ),
            "A sentence that is long enough to count as the running text of an article. ",
        ]
    ),
    max_size=30,
).map("".join)


@given(MARKUP)
def test_any_markup_gives_a_text_or_a_problem(html):
    page = read_page(html.encode(), URL)
    assert bool(page.markdown) != bool(page.problem)
    assert all(item.url.startswith("https://") and item.title for item in read_listing(html.encode(), URL).items)


@given(st.data())
def test_a_damaged_feed_gives_whole_links_or_fails(case, data):
    whole = case("feed-dates/feed.xml")
    cut = whole[: data.draw(st.integers(0, len(whole)))]
    found = read_feed(cut, URL)
    assert not isinstance(found, list) or (found and found == read_feed(whole, URL)[: len(found)])
    assert read_sitemap(cut, URL).reason


@given(st.text("0123456789-/.:T +Z年月日May", max_size=30))
def test_any_text_gives_a_real_date_or_none(text):
    stamp = parse_date(text, "meta", DateStyle(day_first=True))
    assert stamp is None or 1990 <= stamp.day_in("Pacific/Kiritimati").year <= 2100


@given(st.text("/.ab", min_size=1, max_size=8).filter(lambda link: "//" not in link))
def test_the_quick_way_to_resolve_a_link_agrees_with_the_standard(link):
    assert absolute_url(URL, link) == urljoin(URL, link)


@given(st.sampled_from(["www.", "", "www.www."]), st.text("/.a_-B", max_size=8), st.sampled_from(["", "/index.html"]))
def test_the_quick_way_to_spell_a_plain_address_agrees_with_the_full_one(prefix, path, page):
    url = f"http://{prefix}velmora.example/{path}{page}"
    assert canonical_url(url) == canonical_url(f"{url}#top")


@pytest.mark.parametrize("fault", [b"\xff", b"\xe2\x82", b"\xed\xa0\x80"])
def test_faulty_bytes_in_a_page_or_feed_cost_only_themselves(release, story, case, fault):
    page = read_page(release().replace(b"140", b"140" + fault), URL, "text/html; charset=utf-8")
    assert page.markdown.replace("\ufffd", "") == story
    feed = case("feed-dates/feed.xml")
    damaged = read_feed(feed.replace(b"</title>", fault + b"</title>"), URL)
    assert [hit.url for hit in damaged] == [hit.url for hit in read_feed(feed, URL)]
