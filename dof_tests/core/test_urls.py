import pytest

from dof_core.model.urls import canonical_url, is_home_page
from dof_core.reading.dom.html import absolute_url

SITE = "https://acme.example"


@pytest.mark.parametrize(
    "spelling",
    [
        "http://WWW.acme.example:80/news/caf%c3%a9/?b=2&a=1#top",
        f"{SITE}/news/x/../café/index.html?a=1&utm_source=mail&b=2",
        f"{SITE}/news/café;jsessionid=A1B2.node4?a=1&b=2",
        f"{SITE}/(S(lit3py55t21z5v55vlm25s55))/news/café?a=1&b=2&PHPSESSID=77&sid={'f0' * 16}",
        f"{SITE}/news/café?a=1&b=2#/",
    ],
)
def test_one_page_has_one_key(spelling):
    assert canonical_url(spelling) == f"{SITE}/news/caf%C3%A9?a=1&b=2" == canonical_url(canonical_url(spelling))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("/n/%D0%C2", "/n/%CE%C5"),
        ("/n?t=%E9", "/n?t=%E8"),
        ("/#/news/1", "/#/news/2"),
        ("/n#!a", "/n#!b"),
        ("?sid=1", "?sid=2"),
    ],
)
def test_two_pages_have_two(one, other):
    assert canonical_url(absolute_url(SITE, one)) != canonical_url(absolute_url(SITE, other))


def test_a_home_page_is_known_in_any_language():
    assert all(is_home_page(SITE + path) for path in ("", "/en/", "/us/en/home.html", "/de-DE", "/?lang=fr"))
    assert not any(is_home_page(SITE + path) for path in ("/news", "/?p=12", "/#/news/1", "/en/results"))
