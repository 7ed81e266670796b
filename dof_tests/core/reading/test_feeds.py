import gzip
import json
from datetime import UTC, date, datetime
from html import escape

import pytest

from dof_core.model.hits import Failed
from dof_core.reading.feeds.sitemaps import read_sitemap
from dof_core.reading.feeds.syndication import read_feed, read_items
from dof_core.reading.page import read_fragment

URL = "https://kestrava.example/feed"


def rss(*items):
    entries = "".join(f"<item>{item}</item>" for item in items)
    return f'<?xml version="1.0" encoding="UTF-8"?><rss><channel><title>News</title>{entries}</channel></rss>'


def test_unusual_dates(case):
    slashes, no_zone, india, unreadable = (hit.stamp for hit in read_feed(case("feed-dates/feed.xml"), URL))
    assert (slashes.day, slashes.moment) == (date(2026, 12, 22), None)
    assert (no_zone.day, no_zone.moment) == (date(2026, 12, 23), None)
    assert india.moment == datetime(2026, 12, 20, 20, 30, tzinfo=UTC)
    assert unreadable is None


@pytest.mark.parametrize(
    "written",
    ["Di, 22 Dez 2026 09:00:00 +0100", "mar., 22 déc. 2026 09:00:00", "Tue, 22 Dec 26 09:00 GMT", "12/22/2026"],
)
def test_further_unusual_dates(written):
    [hit] = read_feed(rss(f"<link>/1</link><pubDate>{written}</pubDate>").encode(), URL)
    assert hit.stamp.day == date(2026, 12, 22)


def test_the_feeds_other_dates_settle_the_order():
    items = [f"<link>/{day}</link><pubDate>{day}/04/2026</pubDate>" for day in ("03", "25")]
    assert read_feed(rss(*items).encode(), URL)[0].stamp.day == date(2026, 4, 3)
    assert read_feed(rss(items[0]).encode(), URL)[0].stamp is None


def test_atom():
    feed = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://kestrava.example/news/">
    <entry><title type="html">Q&amp;amp;A &lt;b&gt;day&lt;/b&gt;</title><link rel="edit" href="/e"/><link href="1"/>
    <updated>2026-12-22T09:00:00Z</updated><published>2025-03-11T09:00:00Z</published>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><h2>Plan</h2><p>It opens.</p></div></content>
    </entry>
    <entry><title>Edited</title><link href="2"/><updated>2026-12-22T09:00:00Z</updated></entry></feed>"""
    first, second = read_feed(feed.encode(), URL)
    assert (first.url, first.title, first.stamp.day) == (
        "https://kestrava.example/news/1",
        "Q&A day",
        date(2025, 3, 11),
    )
    assert read_fragment(first.html) == "## Plan\n\nIt opens."
    assert second.stamp is None


def test_json_feed():
    item = {"url": "/1", "title": "Opens", "date_published": "2026-12-22T09:00:00Z", "content_text": "a < b"}
    [hit] = read_feed(json.dumps({"items": [item, 7]}).encode(), URL)
    assert (hit.url, hit.stamp.day.day, read_fragment(hit.html)) == ("https://kestrava.example/1", 22, "a < b")


def test_the_outlet_and_issuer():
    item = '<guid>https://w.example/1</guid><source url="https://www.paper.example">P</source><dc:contributor>Kestrava</dc:contributor>'
    [hit] = read_feed(rss(item).encode(), URL)
    assert (hit.url, hit.outlet, hit.issuer) == ("https://w.example/1", "paper.example", "Kestrava")


CLEAN = rss("<title>Søren &amp; Co’s café</title><link>/1?a=1&amp;b=2</link>")


@pytest.mark.parametrize(
    "body",
    [
        b"\n\n  " + CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("UTF-8", "UTF-16").encode("utf-16"),
        CLEAN.replace("UTF-8", "windows-1252").encode("cp1252"),
        CLEAN.replace("UTF-8", "ISO-8859-1").encode("cp1252"),
        CLEAN.replace("&amp;", "&").encode(),
        CLEAN.replace("é", "&eacute;").replace("News", "Ne\x0bws").encode(),
        CLEAN.replace("</channel></rss>", "<item><link>/2-cut-sh").encode(),
        gzip.compress(CLEAN.encode()),
    ],
)
def test_feeds_as_sites_really_serve_them(body):
    assert read_feed(body, URL) == read_feed(CLEAN.encode(), URL)
    assert read_feed(body, URL)[0].title == "Søren & Co’s café"


@pytest.mark.parametrize(
    "body",
    [b"", b"\x00\x01", b"<html><body>News</body></html>", b"{}", b"{", b"<rss><channel><item>", rss("").encode()],
)
def test_what_is_no_feed_fails_and_never_reads_as_no_news(body):
    assert isinstance(read_feed(body, URL), Failed)


def test_a_feed_without_items_is_quiet():
    assert read_feed(rss().encode(), URL) == []


def test_entities_read_no_file_and_do_not_multiply(tmp_path):
    (secret := tmp_path / "secret").write_text("the secret")
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    types = f'<!DOCTYPE rss [<!ENTITY file SYSTEM "{secret.as_uri()}"><!ENTITY e0 "ha">{levels}]>'
    found = repr(
        read_feed(rss("<title>&file;&e9;</title><link>/1</link>").replace("<rss>", f"{types}<rss>").encode(), URL)
    )
    assert "the secret" not in found
    assert "haha" not in found


def test_a_sitemaps_edit_time_is_no_publication_date():
    body = b"""<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="news" xmlns:i="image">
    <url><loc>https://k.example/1</loc><lastmod>2026-12-22</lastmod><i:image><i:loc>/a.png</i:loc></i:image></url>
    <url><loc>https://k.example/2</loc><n:news><n:title>Opens</n:title>
    <n:publication_date>2026-12-20T09:00:00Z</n:publication_date></n:news></url></urlset>"""
    plain, news = read_sitemap(gzip.compress(body), URL).entries
    assert (plain.url, plain.stamp, plain.modified) == ("https://k.example/1", None, date(2026, 12, 22))
    assert (news.title, news.stamp.day) == ("Opens", date(2026, 12, 20))


def test_a_sitemap_index():
    index = read_sitemap(b"<sitemapindex><sitemap><loc>/a.xml</loc></sitemap></sitemapindex>", URL)
    assert ([child.url for child in index.children], index.entries) == (["https://kestrava.example/a.xml"], ())
    assert isinstance(read_sitemap(CLEAN.encode(), URL), Failed)


def test_half_a_character_costs_no_item():
    [hit] = read_feed(rss("<title>Opens &#xD800;&#1;</title><link>/1</link>").encode(), URL)
    assert hit.title.startswith("Opens")


PLAIN = "Acme <ACME.O> keeps debt <EBITDA and margin>20%; R&D&regulatory"


def test_a_plain_title_is_not_read_as_html():
    written = escape(PLAIN)
    feeds = (
        f'<feed><entry><title type="text">{written}</title><link href="/1"/></entry></feed>',
        rss(f"<title>{written}</title><link>/1</link>"),
        json.dumps({"items": [{"url": "/1", "title": PLAIN}]}),
    )
    assert [read_feed(feed.encode(), URL)[0].title for feed in feeds] == [PLAIN] * 3
    sitemap = f"<urlset><url><loc>/1</loc><news><title>{written}</title></news></url></urlset>"
    assert read_sitemap(sitemap.encode(), URL).entries[0].title == PLAIN
    marked_up = rss("<title><![CDATA[Acme<sup>&reg;</sup> &amp; <b>Co</b>]]></title><link>/1</link>")
    assert read_feed(marked_up.encode(), URL)[0].title == "Acme ® & Co"


def test_an_item_without_a_link_is_kept_with_its_text():
    feed = rss("<title>Opens</title><description>&lt;p&gt;It opens.&lt;/p&gt;</description>", "<link>/news#2</link>")
    unlinked, anchored = read_items(feed.encode(), URL)
    assert (unlinked.url, unlinked.shares_page, read_fragment(unlinked.html)) == (URL, True, "It opens.")
    assert read_feed(feed.encode(), URL) == [anchored]
    assert anchored.url.endswith("/news#2")


@pytest.mark.parametrize(
    "body",
    [
        b"\xef\xbb\xbfhttps://k.example/1\r\n\r\n https://k.example/2 \r\n",
        gzip.compress(b"https://k.example/1\nnot an address\nhttps://k.example/2", mtime=0),
        b"<urlset><urlset><url><loc>https://k.example/1</loc></url></urlset><url><loc>https://k.example/2</loc></url></urlset>",
    ],
)
def test_sitemaps_as_generators_really_build_them(body):
    assert [entry.url for entry in read_sitemap(body, URL).entries] == ["https://k.example/1", "https://k.example/2"]
