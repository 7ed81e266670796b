from datetime import UTC, date, datetime
from itertools import permutations

import pytest

from dof_core.model.dates import Stamp
from dof_core.reading.dates.ladder import CONFIDENCE, choose_date
from dof_core.reading.page import read_page

SEEN = date(2026, 12, 29)
DAY = date(2026, 12, 17)
URL = "https://velmora.example/news/depot"
JOURNAL = "the quarterly journal that we send to our customers and suppliers, and shown here by consent"


def dated(body, url=URL):
    page = read_page(body, url, seen_on=SEEN)
    assert page.problem is None
    stamp = choose_date(page.stamps, seen_on=SEEN)
    return stamp and (stamp.day, stamp.rung)


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("invented-date/footer.html", None),
        ("invented-date/script.html", None),
        ("url-date/page.html", DAY),
        ("modified-date/meta.html", date(2025, 3, 11)),
        ("modified-date/visible.html", date(2025, 3, 11)),
    ],
)
def test_known_faults(case, name, day):
    assert (dated(case(name)) or [None])[0] == day


@pytest.mark.parametrize(
    ("rung", "parts"),
    [
        ("json_ld", {"head": json_ld('{"@type": "NewsArticle", "datePublished": "2026-12-17"}')}),
        ("json_ld", {"head": json_ld('{"@graph": [{"@type": ["BlogPosting"], "datePublished": "Dec 17, 2026"}]}')}),
        ("json_ld", {"head": json_ld('{"@type": "Article", "datePublished": "2026-12-17",}')}),
        (
            "json_ld",
            {
                "after": r'<script>push("{\"@context\":\"https://schema.org\",\"datePublished\":\"2026-12-17\"}")</script>'
            },
        ),
        ("meta", {"head": '<meta name="DC.date.issued" content="2026-12-17">'}),
        ("meta", {"head": '<meta name="publish-date" content="17 Dec 2026">'}),
        ("meta", {"byline": '<meta itemprop="datePublished" content="2026-12-17">'}),
        ("meta", {"byline": '<span itemprop="datePublished">17 December 2026</span>'}),
        ("time", {"byline": '<time datetime="2026-12-17T09:00">Thursday</time>'}),
        ("time", {"byline": '<abbr class="updated" title="2026-12-17">Thursday</abbr>'}),
        ("dateline", {"byline": "<p>By Mara Tollen | Dec. 17, 2026 | 3 min read</p>"}),
        ("dateline", {"byline": "<p>Company update · 17 December 2026</p>"}),
        ("dateline", {"byline": "<dl><dt>Published</dt><dd>17.12.2026</dd></dl>"}),
        ("dateline", {"byline": "<div>2026年12月17日</div>", "lang": "ja"}),
        ("dateline", {"opening": "PORT ANSEL, Maine, Dec. 17, 2026 /PRNewswire/ -- "}),
        ("dateline", {"opening": "PORT ANSEL, Maine, Dec. 17, 2026 (GLOBE NEWSWIRE) -- "}),
        ("dateline", {"opening": "<b>Port Ansel and Rio de Janeiro – December 17, 2026</b> – "}),
        ("dateline", {"opening": "Port Ansel (December 17, 2026): "}),
        ("dateline", {"opening": "PORT ANSEL, Dec. 17, 2026—"}),
        ("dateline", {"opening": "Paris, le 17 décembre 2026. "}),
        ("dateline", {"opening": "München, 17.12.2026 - "}),
        ("dateline", {"opening": "PORT ANSEL, December 17, 2026 "}),
        ("dateline", {"ending": "<footer>This entry was posted on December 17, 2026 in News.</footer>"}),
        ("dateline", {"ending": f"<p>Originally published on December 17, 2026 in {JOURNAL}.</p>"}),
        ("dateline", {"top": "<div>17 December 2026</div>"}),
        ("dateline", {"byline": "<div>© Mara Tollen</div><p>17 December 2026</p>"}),
        ("dateline", {"byline": "<p>© Velmora | 17.12.2026</p>"}),
        ("dateline", {"byline": "<p>December the 17th, 2026</p>"}),
        ("dateline", {"byline": "<p>Diciembre 17 de 2026</p>"}),
        ("dateline", {"byline": "<div><span class='date'>17 December 2026</span><span>10:30</span></div>"}),
        ("dateline", {"byline": "<div>Fleet</div><aside><h4>Published</h4><p class='date'>17 Dec 2026</p></aside>"}),
        ("dateline", {"byline": f"<aside><p class='date'>17 Dec 2026</p>{'<p>Fleet</p>' * 9}</aside>"}),
        ("dateline", {"byline": f"<p class='byline'>By Mara on 17 Dec 2026 | {'Cold Chain, ' * 12}</p>"}),
        ("dateline", {"byline": '<p>Published <time datetime="2026-12-22">17 December 2026</time></p>'}),
        ("meta", {"head": '<meta name="cms:createdDate" content="2026-12-17">'}),
    ],
)
def test_each_rung_of_a_page(release, rung, parts):
    assert dated(release(**parts)) == (DAY, rung)


RELATED = '<a href="/news/other">Velmora names a new head of its fleet</a>'


@pytest.mark.parametrize(
    "parts",
    [
        {"after": "<footer>© 1 January 2026 Velmora</footer>"},
        {"after": "</main><footer><p>Site built 21 December 2026</p></footer>"},
        {"after": "</main><footer><time datetime='2026-12-21'>21 December 2026</time></footer>"},
        {"after": '<script>var state = {"date": "2026-12-21", "datePublished": "2026-12-21"}</script>'},
        {"after": "<!-- generated 2026-12-21 -->"},
        {"after": f'<aside><h2>Related</h2>{RELATED} <time datetime="2026-12-21">21 Dec 2026</time></aside>'},
        {"after": f"<section><h2>More news</h2><ul><li>{RELATED}<p>21 December 2026</p></li></ul></section>"},
        {"after": f"<div><article><h3>{RELATED}</h3><p>Published 21 December 2026</p></article></div>"},
        {"after": '<div class="related"><a href="/x">New CFO</a><time datetime="2026-12-21">Monday</time></div>'},
        {"after": "<aside><h3>Next event</h3><p class='date'>21 December 2026</p></aside>"},
        {"after": '<div id="comments"><p>Posted on 21 December 2026</p><p>Well done.</p></div>'},
        {"ending": f'<div class="related-news">{RELATED}<span class="date">21 December 2026</span></div>'},
        {"ending": "<h2>About Velmora</h2><p>Velmora was founded on 4 May 2001 and employs 9,000 people.</p>"},
        {"ending": "<p>The depot opens to customers on 21 December 2026.</p>"},
        {"ending": "<table><tr><th>Record date</th><td>21 December 2026</td></tr></table>"},
        {"top": '<header><span class="date">Monday, 28 December 2026</span><a href="/">Velmora</a></header>'},
        {"top": f"<div><p>21 December 2026</p><p>{RELATED}</p></div>"},
        {"ending": "<p>Conference call</p><p>Date: December 21, 2026</p><p>Dial in ten minutes before it starts.</p>"},
        {"opening": "On December 21, 2026, "},
        {"opening": "For the quarter ended September 30, 2026: "},
        {"headline": "Velmora to report its results on December 21, 2026"},
        {"byline": "<p>Last updated: 21 December 2026</p>"},
        {"byline": '<p>Updated <time datetime="2026-12-21">21 December</time></p>'},
        {"byline": '<time itemprop="dateModified" datetime="2026-12-21">21 December 2026</time>'},
        {
            "byline": '<p class="updated">21 December 2026</p>',
            "head": '<meta property="article:modified_time" content="2026-12-21">',
        },
        {"byline": "<p>Zuletzt aktualisiert am 21.12.2026</p>"},
        {"byline": "<p>Mis à jour le 21 décembre 2026</p>"},
        {"byline": "<p>Trade fair, 19–21 December 2026</p>"},
        {"byline": "<div><img src='a.jpg'><p>The Port Ansel Depot from the Harbour Wall, 4 May 2026</p></div>"},
        {"byline": f"<aside><h3>{RELATED}</h3><p class='date'>21 December 2026</p></aside>"},
        {"byline": "<p>03/04/2026</p>"},
        {"byline": "<p>30 February 2026</p>"},
        {"byline": "<p>17 December 2027</p>"},
        {"head": '<meta name="last-modified" content="2026-12-21">'},
        {"head": json_ld('{"@type": "NewsArticle", "dateModified": "2026-12-21"}')},
        {
            "head": json_ld(
                '{"@type": "https://schema.org/ItemList", "itemListElement": [{"datePublished": "2026-12-21"}]}'
            )
        },
    ],
)
def test_other_dates_are_no_publication_date(release, parts):
    assert dated(release(**parts)) is None


@pytest.mark.parametrize(
    "byline",
    [
        "<p>Updated 22 December 2026 | Published 17 December 2026</p>",
        "<p>17 December 2026 (updated 22 December 2026)</p>",
        "<p>Aktualisiert: 22.12.2026</p><p>Veröffentlicht: 17.12.2026</p>",
        '<time class="updated" datetime="2026-12-22"></time><time class="published" datetime="2026-12-17"></time>',
        "<dl><dt>Updated</dt><dd>22 December 2026</dd><dt>Published</dt><dd>17 December 2026</dd></dl>",
        "<p>更新 2026年12月22日 公開 2026年12月17日</p>",
    ],
)
def test_an_edit_never_hides_the_first_date(release, byline):
    assert dated(release(byline=byline))[0] == DAY


def test_the_address_counts_only_where_the_page_says_nothing(release):
    url = "https://velmora.example/2026/12/28/depot"
    assert dated(release(), url) == (date(2026, 12, 28), "url")
    assert dated(release(byline="<p>17 December 2026</p>"), url) == (DAY, "dateline")


def test_a_future_date_gives_way_to_the_next_rung(release):
    head = json_ld('{"@type": "Article", "datePublished": "2062-12-17"}')
    assert dated(release(head=head, byline="<p>17 December 2026</p>")) == (DAY, "dateline")


def test_other_dates_on_the_page_settle_the_order(release):
    assert dated(release(byline="<p>03/04/2026</p>", after=f"<aside>{RELATED} 25/03/2026</aside>"))[0].month == 4


@pytest.mark.parametrize(("folder", "day"), [("2026/03", date(2026, 3, 4)), ("2026/04", date(2026, 4, 3))])
def test_the_month_in_the_address_settles_the_order(release, folder, day):
    assert dated(release(byline="<p>03/04/2026</p>"), f"https://velmora.example/{folder}/depot") == (day, "dateline")


@pytest.mark.parametrize(("path", "found"), [("17-12-2026", True), ("N2026121709300042", True), ("2026121742", False)])
def test_an_address_that_ends_with_its_day(release, path, found):
    assert dated(release(), f"https://velmora.example/news/{path}") == ((DAY, "url") if found else None)


@pytest.mark.parametrize(("modified", "day"), [("2026-12-22", date(2025, 3, 11)), ("2026-12-24", date(2026, 12, 22))])
def test_a_page_stamped_anew_at_its_last_edit_keeps_the_day_of_its_byline(release, modified, day):
    head = json_ld(f'{{"@type": "Article", "datePublished": "2026-12-22", "dateModified": "{modified}"}}')
    assert dated(release(head=head, byline="<p>11 March 2025</p>"))[0] == day


def test_a_date_in_the_header_counts_after_a_long_summary(story):
    summary = "<p>The cold store takes over from two rented sheds, and lets grocers order later in the evening.</p>"
    when = "<ul><li><time datetime='2026-12-17'>Thursday</time></li></ul>"
    html = f"<article><header><h1>Depot opens</h1>{summary}{when}</header><p>{story}</p></article>"
    assert dated(html.encode()) == (DAY, "time")


@pytest.mark.parametrize(("hour", "shown", "more"), [(11, 16, []), (15, 18, [Stamp(DAY, "url")])])
def test_a_shown_day_off_the_stated_one_needs_a_zone_to_explain_it(hour, shown, more):
    stated = Stamp(DAY, "json_ld", datetime(2026, 12, 17, hour, tzinfo=UTC))
    assert choose_date([stated, Stamp(DAY.replace(day=shown), "dateline"), *more], seen_on=SEEN) == stated


def test_each_rung_outranks_those_below_it():
    stamps = [Stamp(date(2026, 1, 28 - 2 * height), rung) for height, rung in enumerate(CONFIDENCE)]
    assert [choose_date(stamps[height:], seen_on=SEEN) for height in range(len(stamps))] == stamps


def test_two_kinds_of_evidence_outvote_a_restamped_page_in_any_order():
    stamps = [
        Stamp(date(2026, 12, 22), "json_ld"),
        Stamp(date(2025, 3, 11), "dateline"),
        Stamp(date(2025, 3, 11), "url"),
    ]
    assert {choose_date(order, seen_on=SEEN) for order in permutations(stamps)} == {stamps[1]}


def test_the_shown_day_goes_with_the_stated_instant():
    moment = datetime(2026, 12, 18, 2, tzinfo=UTC)
    stamp = choose_date([Stamp(moment.date(), "json_ld", moment), Stamp(DAY, "dateline")], seen_on=SEEN)
    assert (stamp.day, stamp.moment, stamp.rung) == (DAY, moment, "json_ld")


def test_a_month_with_both_of_its_arabic_names(release):
    assert dated(release(byline="<p>17 كانون الأول / ديسمبر 2026</p>", lang="ar")) == (DAY, "dateline")


def test_the_only_microdata_date_counts_beside_another_title(release):
    player = "<div><h2>Listen to the opening speech</h2><span itemprop=datePublished>17 Dec 2026</span></div>"
    top = "".join(f"<p>Notice {n}</p>" for n in range(9))
    assert dated(release(after=f"<div>{top}<div class=sidebar>{player}</div></div>")) is None
    assert dated(release(byline=f"<p>{'A long summary of what follows. ' * 6}</p>" * 3 + player)) == (DAY, "meta")


@pytest.mark.parametrize(("stated", "day"), [("2026-12-22", DAY), ("2026-12-10", date(2026, 12, 10))])
def test_a_lone_stated_date_yields_to_a_marked_byline_only_if_that_is_earlier(release, stated, day):
    head = f'<meta property="article:published_time" content="{stated}">'
    assert dated(release(head=head, byline='<p><time datetime="2026-12-17">17 December 2026</time></p>'))[0] == day
