from datetime import UTC, date, datetime

import pytest

from dof_core.collect.newsrooms import find_news_links, kind_of
from dof_core.collect.platforms import read_q4, read_wordpress
from dof_core.collect.reach import ArticleShape, has_passed, may_lie_in
from dof_core.collect.statuses import failure_of
from dof_core.model.hits import Failed
from dof_core.reading.feeds.sitemaps import SitemapEntry

SITE = "https://acme.example"


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("View all press releases »", "releases"),
        ("Pressemitteilungen", "releases"),
        ("News & Events", "news"),
        ("media-centre", "news"),
        ("Investor Relations", "investors"),
        ("Our blog", "blog"),
        ("Newsletter", ""),
        ("Hydraulic press parts", ""),
    ],
)
def test_a_label_names_a_kind_of_newsroom(words, kind):
    assert kind_of(words) == kind


def test_a_home_page_leads_to_each_kind_of_newsroom_and_to_no_social_site():
    page = """<link rel="alternate" type="application/rss+xml" href="/comments/feed/">
        <link rel="alternate" type="application/atom+xml" href="/atom.xml">
        <a href="https://twitter.com/acme">News</a><a href="/blog/2025/hello">Hello</a><a href="/kit.pdf">Press</a>
        <a href="https://investors.acme.example/">Shareholders</a><a href="https://acme.mediaroom.example/">Newsroom</a>"""
    links = find_news_links(page.encode(), f"{SITE}/", "text/html")
    assert links.listings == (
        ("news", "https://acme.mediaroom.example/"),
        ("investors", "https://investors.acme.example/"),
        ("blog", f"{SITE}/blog/"),
    )
    assert links.feeds == (f"{SITE}/atom.xml",)


@pytest.mark.parametrize(
    ("days", "expected"),
    [([20, 15, 5, 4], True), ([1, 20, 19, 18], False), ([20, 19, 18, 1], False), ([1, 2, 3], False)],
)
def test_a_pinned_post_or_an_oldest_first_list_does_not_end_paging(days, expected):
    assert has_passed([date(2025, 3, day) for day in days], date(2025, 3, 10)) == expected


@pytest.mark.parametrize(
    ("path", "modified", "expected"),
    [
        ("/news/2025/03/a", None, True),
        ("/news/2025/01/a", None, False),
        ("/news/2024/a", None, False),
        ("/news/2024-in-review", None, True),
        ("/news/a", date(2025, 2, 1), False),
        ("/news/a", date(2026, 2, 1), True),
    ],
)
def test_a_sitemap_entry_is_ruled_out_by_its_folder_or_last_edit(path, modified, expected):
    assert may_lie_in(SitemapEntry(SITE + path, modified=modified), date(2025, 3, 3), date(2025, 3, 16)) == expected


def test_articles_are_told_from_a_sitemaps_other_pages():
    shape = ArticleShape([f"{SITE}/news/"], [f"{SITE}/2025/03/a", f"{SITE}/2025/02/b"])
    paths = ["/2019/11/c", "/news/d", "/news/", "/news/tag/x", "/news/page/2", "/news/2020", "/shop/e"]
    assert [path for path in paths if shape.fits(SITE + path)] == paths[:2]


def test_retry_after_is_read_as_seconds_or_as_a_time():
    now = datetime(2025, 3, 10, 12, tzinfo=UTC)
    texts = ("7", "Mon, 10 Mar 2025 12:02:00 GMT", "soon", "9" * 400)
    assert [failure_of("a", 429, {"retry-after": text}, now).retry_after for text in texts] == [7, 120, None, 86_400]


def test_recorded_platform_replies_are_read(shared):
    samples = shared / "services/samples"
    posts = read_wordpress((samples / "wordpress_rest_posts.json").read_bytes(), SITE)
    assert posts and all(post.title and post.stamp.moment and post.html for post in posts)
    (release,) = read_q4((samples / "q4_press_releases.constructed.json").read_bytes(), SITE)
    assert (release.url.startswith(f"{SITE}/news/"), release.stamp.day) == (True, date(2026, 9, 8))


@pytest.mark.parametrize("body", [b"<html>", b'{"code": "rest_no_route"}', b"[" * 100_000])
def test_a_reply_of_another_shape_is_a_failure_and_not_an_empty_list(body):
    assert isinstance(read_wordpress(body, SITE), Failed)
    assert isinstance(read_q4(body, SITE), Failed)
