import pytest

from dof_core.reading.listings.listing import read_listing

URL = "https://velmora.example/news"
TITLES = [
    "Velmora opens a depot at Port Ansel",
    "Priya Varnell joins the board of Velmora",
    "Results for the third quarter",
]
EXPECTED = [(f"{URL}/item-{n}", title, f"2026-12-{20 - n}") for n, title in enumerate(TITLES)]
FRAME = """<html lang="en"><head>{head}</head><body>
<header><a href="/">Velmora</a>
<nav><a href="/about/what-we-do-for-grocers">What we do for grocers and shops</a></nav></header>
<main><h1>News</h1>{main}</main>
<footer><a href="/legal/modern-slavery-act-statement">Our statement on the Modern Slavery Act</a></footer>
</body></html>"""


def listing(entry="<p><a href='{url}'>{title}</a> {day} Dec 2026</p>", around="{}", more="", head="", url=URL):
    entries = "".join(entry.format(url=f"/news/item-{n}", title=t, day=20 - n, n=n) for n, t in enumerate(TITLES))
    return read_listing(FRAME.format(head=head, main=around.format(entries) + more).encode(), url)


def rows(found):
    return [(item.url, item.title, item.stamp and str(item.stamp.day)) for item in found.items]


@pytest.mark.parametrize(
    ("entry", "around"),
    [
        ("<li><time datetime='2026-12-{day}'>Today</time> <a href='{url}'>{title}</a></li>", "<ul>{}</ul>"),
        ("<a href='{url}'><span>Press release</span><h3>{title}</h3><span>Dec {day}, 2026</span></a>", "{}"),
        ("<a href='{url}'><span>{day}.12.2026</span><span>{title}</span></a>", "{}"),
        ("<div><h2>{title}</h2><p>{day} December 2026</p><a href='{url}'>Read more</a></div>", "{}"),
        ("<h2>{title}</h2><p>{day} December 2026</p><p><a href='{url}'>Read more</a></p>", "{}"),
        (
            "<tr><td>12/{day}/2026</td><td><a href='{url}'>{title}</a></td><td><a href='/f/{n}.pdf'>PDF</a></td></tr>",
            "<table>{}</table>",
        ),
        ("<h3><a href='{url}'><small>{day} Dec 2026</small><br>{title}</a></h3>", "{}"),
        ("<dt>2026年12月{day}日</dt><dd><a href='{url}'>{title}</a></dd>", "<dl>{}</dl>"),
        ("<h3><a href='{url}'>{title}</a></h3><p>{day} December 2026</p>", "{}"),
        ("{day} Dec 2026 <a href='{url}'>{title}</a><br>", "<p>{}</p>"),
        ("<li><a href='{url}'>{day} Dec 2026 – {title}</a></li>", "<ul>{}</ul>"),
        ("<div><div><b>{day}</b><i>Dec</i><i>2026</i></div><a href='{url}'>{title}</a></div>", "{}"),
        ("<div><span>Company update</span> <span>Dec {day}, 2026</span><a href='{url}'>{title}</a></div>", "{}"),
        ("<div><a href='{url}'>{title}</a><p>Updated 28 Dec 2026</p><p>Posted {day} Dec 2026</p></div>", "{}"),
        (
            "<article><a href='{url}'><img alt='Photo'></a><a href='/news/topics/fleet-{n}'>Fleet</a>"
            "<h2><a href='{url}'>{title}</a></h2><p>By <a href='/people/m-{n}'>Mara Tollen</a> on {day} Dec 2026</p>"
            "<p>As <a href='/news/older-story-about-it-{n}'>we said in an earlier"
            " story</a>, work ends on 4 May 2027.</p>"
            "</article>",
            "{}",
        ),
    ],
)
def test_entries_in_many_shapes(entry, around):
    assert rows(listing(entry, around)) == EXPECTED


@pytest.mark.parametrize("title", ["Webcast 31/12/2026", "Results call – 31 Dec 2026", "Depot opens – 31 Dec 2026"])
def test_a_date_in_the_title_gives_way_to_the_date_of_the_entry(title):
    found = listing(f"<div><h3><a href='{{url}}'>{title}</a></h3><p>{{day}} Dec 2026</p></div>")
    assert rows(found) == [(url, title, day) for url, _, day in EXPECTED]


@pytest.mark.parametrize("beside", ["", "<p>31 Dec 2026</p>"])
def test_the_day_of_a_webcast_is_not_the_day_that_it_was_announced(beside):
    found = listing(f"<div><h3><a href='{{url}}'>Webcast on the results – 31 Dec 2026</a></h3>{beside}</div>")
    assert [item.stamp for item in found.items] == [None] * 3


def test_one_date_may_head_several_entries():
    entry = "<li><a href='/news/item-{0}'>{1}</a></li>".format
    main = (
        f"<h2>20 December 2026</h2><ul>{entry(0, TITLES[0])}{entry(1, TITLES[1])}</ul><h2>18 December 2026</h2>"
        f"<ul>{entry(2, TITLES[2])}</ul>"
    )
    assert [day[-2:] for *_, day in rows(listing("", more=main))] == ["20", "20", "18"]


@pytest.mark.parametrize("when", ["", "3 days ago", "December 2026", "03/04/2026"])
def test_entries_without_a_sure_date_are_kept_undated(when):
    assert rows(listing(f"<p><a href='{{url}}'>{{title}}</a> <i>{when}</i></p>")) == [
        (u, t, None) for u, t, _ in EXPECTED
    ]


def test_one_clear_date_settles_the_order_of_the_others():
    found = listing(
        "<p><a href='{url}'>{title}</a> 1{n}/11/2026</p>",
        more="<p><a href='/news/x'>A fourth story of the month</a> 25/10/2026</p>",
    )
    assert [day for *_, day in rows(found)][::2] == ["2026-11-10", "2026-11-12"]


def test_a_featured_story_is_an_entry_and_a_promotion_is_not():
    more = (
        "<section><h2><a href='/news/big'>Velmora buys a rival in Denmark</a></h2></section>"
        "<aside><a href='/careers/work-with-us-in-port-ansel'>Come and work with us in Port Ansel</a></aside>"
    )
    assert [item.url for item in listing(more=more).items][3:] == [f"{URL}/big"]


@pytest.mark.parametrize("address", ["/topics/{n}.html", "/news/category/group/item-{n}", "/news/2026/12/{day}/"])
def test_stories_may_be_filed_under_addresses_like_an_index(address):
    found = listing(f"<p>{{day}} Dec 2026 <a href='{address}'>{{title}}</a> <a href='/topics/t{{n}}'>Fleet</a></p>")
    assert [item.title for item in found.items] == TITLES


def test_a_newsroom_with_one_release():
    main = "<ul><li><a href='/2026/depot'>Velmora opens a depot at Port Ansel</a> 20 Dec 2026</li></ul>"
    assert len(listing("", more=main).items) == 1


def test_links_follow_the_base_address():
    found = listing("<p><a href='item-{n}#top'>{title}</a> {day} Dec 2026</p>", head="<base href='/news/'>")
    assert rows(found) == EXPECTED


@pytest.mark.parametrize(
    ("at", "pager", "onward"),
    [
        ("", "<a rel='next' href='/news?after=x9'>›</a>", "?after=x9"),
        ("", "<span>1</span> <a href='?page=2'>Next</a>", "?page=2"),
        ("/page/2", "<a href='/news'>1</a><a href='/news/page/3'>3</a><a href='/news/page/9'>Last</a>", "/page/3"),
        ("?page=1", "<a href='?page=0'>1</a><a href='?page=1'>2</a><a href='?page=2'>3</a>", "?page=2"),
        ("", "<b>1</b><a href='?start=10'>2</a><a href='?start=20'>3</a>", "?start=10"),
        ("/index2.html", "<a href='index.html'>« Newer</a><a href='index3.html'>Older posts »</a>", "/index3.html"),
        ("/page/2", "<a class='next' href='/news'>Newer</a><a class='prev' href='/news/page/3'>Older</a>", "/page/3"),
        ("", "<a href='/news/2026'>2026</a><a href='/news/2025'>2025</a><a href='/news/2024'>2024</a>", "/2025"),
        ("/page/3", "<a href='/news/page/2'>Previous</a><a href='/news/page/2'>2</a>", None),
        ("", "<a href='/careers'>See more</a><a href='https://other.example/?page=2'>Next</a>", None),
    ],
)
def test_the_next_page(at, pager, onward):
    found = listing(more=f"<div>{pager}</div>", url=URL + at)
    assert found.next_pages == ((URL + onward,) if onward else ())
    assert rows(found) == EXPECTED


def test_feeds_are_found_but_not_those_of_comments():
    head = (
        "<link rel='alternate' type='application/rss+xml' href='/feed/'>"
        "<link rel='alternate' type='application/rss+xml' href='/comments/feed/'>"
        "<link rel='alternate' type='application/json' href='/wp-json/'>"
    )
    assert listing(head=head).feeds == ("https://velmora.example/feed/",)
    assert listing(more="<a href='/news/rss.xml'>RSS</a>").feeds == (f"{URL}/rss.xml",)


def test_a_list_that_a_script_fills_is_not_taken_for_a_quiet_one():
    intro = "<p>Everything that Velmora has announced, with the newest release first.</p><script src='/a.js'></script>"
    assert listing("", more=f"{intro}<div id='news-list'></div>").problem.kind == "script_shell"
    assert listing("", more=f"{intro}<div id='news-list'></div><p>There is no news yet.</p>").problem is None


def test_undated_entries_are_kept_beside_a_box_of_dated_events():
    events = "".join(
        f"<li><a href='/events/{n}'>Meet us at the trade fair in hall {n}</a> {n} May 2026</li>" for n in "12"
    )
    found = listing("<h3><a href='{url}'>{title}</a></h3>", more=f"<aside><ul>{events}</ul></aside>")
    assert rows(found)[:3] == [(url, title, None) for url, title, _ in EXPECTED]
