"""Whatever a parser is given, it answers, fails with a reason, or refuses by name. It never crashes."""

import io
import json
import zipfile
from contextlib import suppress
from datetime import UTC, date, datetime
from gzip import compress

import pytest
from openpyxl import Workbook
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from benchmarks.sample_reports import sample_report
from dof_cli.stages import Inputs, match, stories
from dof_cli.stages.files import read_rows
from dof_core.collect.news.bulk import BulkMatcher, read_headlines
from dof_core.collect.platforms import read_q4, read_wordpress
from dof_core.inputs.accounts import read_accounts, web_address
from dof_core.inputs.forms import parse_form
from dof_core.inputs.settings import Settings
from dof_core.inputs.taxonomy import Taxonomy, default_taxonomy
from dof_core.inputs.typed_text import text_of
from dof_core.model.errors import BadInput
from dof_core.model.hits import Failed
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import canonical_url, site_of
from dof_core.model.week import Week
from dof_core.names.matcher import NameMatcher
from dof_core.render.sheets.review_import import read_review
from dof_core.topics.file import TopicsFile
from dof_core.watch import boards
from dof_core.watch.extract.page import read_content
from dof_pipeline.collect.news.sources import bing_news, gdelt_doc, google_news, newsdata, serper
from dof_resources.home import Home
from dof_resources.web.archive import Archive
from dof_tests.support.mutations import damaged
from dof_tests.support.watch_pages import assessed, page

URL = "https://www.velmora.example/news/depot?id=7&utm_source=mail"
TITLE = "Velmora opens a depot in Port Ansel"
ACCOUNTS = [
    ["Company", "Industry", "Website", "Newsroom", "Aliases", "Cadence", "Careers URL"],
    ["Velmora, Inc.", "Technology", "velmora.example", URL, "Velm; VML", "weekly", "velmora.example/jobs"],
    ["Kestrane", "Retail & Consumer", "https://kestrane.example:8443/", "", "", "1", ""],
]
REVIEW = [
    ["Event ID", "Decision", "Category", "Strength", "Same as", "Note"],
    ["ab1", "accept", "product", 4, "cd2", "x"],
]
SETTINGS = b"""timezone: Europe/Paris
contact: deals@example.com
llm: {monthly_budget: 50, base_url: "http://127.0.0.1:9/v1"}
collect:
  search_retry_seconds: [20, 60]
  browser:
    instances: 2
alerts:
  rules:
    - name: Deals
      categories: [acquisition]
"""
TAXONOMY = b"""verticals: [Mining, Farming]
categories:
  permit:
    definition: A licence to dig.
    subtypes: [granted, refused]
    strength: {1: A small site., 5: A large one.}
    why_it_matters: It needs capital.
"""
TOPICS = b"""groups:
  Depots:
    tier: 1
    companies:
      - Kestrane
      - name: Velmora
        website: velmora.example
    themes:
      Cold chain:
        queries: ['"cold chain" OR reefer', chilled]
"""
FEED = f"""<rss><channel><item><title>{TITLE} - Daily</title><pubDate>Mon, 21 Dec 2026 09:00:00 GMT</pubDate>
<link>https://search.example/apiclick.aspx?url=https%3A%2F%2Fvelmora.example%2Fa</link></item></channel></rss>""".encode()
COMPANY_PAGE = page(
    '<script type="application/ld+json">{"@type": "JobPosting", "title": "Driver", "url": "/jobs/1"}</script>'
    "<h1>Velmora</h1><div><h3>Mira Okafor</h3><p>Chief Executive Officer</p></div><div><h3>Jon Hale</h3><p>CFO</div>"
    "<table><tr><th colspan=2>Starter<th>Pro</tr><tr><td>$10 / month<td>€1.200,50 a year<td>Contact sales</tr></table>"
    '<ul><li><a href="/jobs/2">Senior Engineer</a> Lyon, France<li><a href="/news/3">Results</a> 3 March 2026</ul>'
    "<address>12 Harbour Road, Leeds, United Kingdom</address>"
)
ROW = {"id": 1, "company": "Velmora", "title": TITLE, "url": URL, "published": "2026-12-21", "website": URL}
ROW |= {"aliases": ["Velm"], "ticker": "VML", "group": "a", "text": TITLE}


def as_json(value):
    return json.dumps(value).encode()


def as_csv(rows):
    return "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows).encode()


def as_xlsx(rows):
    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    saved = zipfile.ZipFile(content)
    return as_zip({name: saved.read(name) for name in saved.namelist()})


def as_zip(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part)
    return content.getvalue()


def as_warc(*, gzip):
    writer = WARCWriter(content := io.BytesIO(), gzip=gzip)
    headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
    fixed = {"WARC-Date": "2026-12-21T09:00:00Z", "WARC-Record-ID": "<urn:uuid:1>"}
    body = io.BytesIO(TITLE.encode())
    writer.write_record(writer.create_warc_record(URL, "response", body, warc_headers_dict=fixed, http_headers=headers))
    return content.getvalue()


def bulk_file():
    row = ["20261221090000-1", "20261221090000", "1", "velmora.example", URL, *[""] * 21]
    return as_zip({"a.csv": "\t".join([*row, f"<PAGE_TITLE>{TITLE}</PAGE_TITLE>"]) + "\n"})


def accounts(content, _):
    return read_accounts(content, "file", default_taxonomy())


def review(content, _):
    event = sample_report(events=1, urls=0, past_weeks=0).events[0]
    return read_review(content, "file", default_taxonomy(), lambda _: dict.fromkeys(("ab1", "cd2"), event))


def address(content, _):
    text = content.decode("utf-8", "surrogateescape")
    return canonical_url(text), site_of(text), web_address(text)


def reply(read):
    return lambda body, _: read(Response(url=URL, body=body, fetched_at=datetime(2026, 12, 28, tzinfo=UTC)))


def bulk(content, _):
    headlines, subjects = read_headlines(content), [Subject(id="v", name="Velmora")]
    return (
        headlines if isinstance(headlines, Failed) else BulkMatcher(subjects, NameMatcher(subjects)).mentions(headlines)
    )


def board(kind):
    def read(body, _):
        if isinstance(first := boards.read_board_page(kind, body), Failed):
            return first
        boards.workday_split(first.facets, 2000)
        return boards.read_listing_of(kind, boards.pack_listing(kind, [first], first.total))

    return read


def company_page(surface):
    def read(body, _):
        old, new = (read_content(side, URL, surface) for side in (COMPANY_PAGE, body))
        return new if isinstance(new, Failed) else assessed(surface, old, new)

    return read


def archive(content, file):
    file.write_bytes(content)
    return Archive(file).answer(URL, 1000)


def stage_rows(stage):
    def read(content, file):
        file.write_bytes(content)
        rows = read_rows(file, stage.required)
        return json.dumps(list(stage.run(Inputs(rows, file.parent, Home(file.parent)))))

    return read


PARSERS = {
    "account list, CSV": (as_csv(ACCOUNTS), accounts),
    "account list, xlsx": (as_xlsx(ACCOUNTS), accounts),
    "review sheet, CSV": (as_csv(REVIEW), review),
    "review sheet, xlsx": (as_xlsx(REVIEW), review),
    "settings": (SETTINGS, lambda content, _: parse_form(Settings, content, "file")),
    "taxonomy": (TAXONOMY, lambda content, _: parse_form(Taxonomy, content, "file")),
    "topics": (TOPICS, lambda content, _: parse_form(TopicsFile, content, "file").subjects()),
    "week": (b"2026-W52", lambda content, _: Week.parse(content.decode("utf-8", "surrogateescape")).label),
    "address": (URL.encode(), address),
    "Serper": (as_json({"news": [{"link": URL, "title": TITLE, "date": "2 days ago"}]}), reply(serper.read_news)),
    "NewsData": (
        as_json({"status": "success", "results": [{"link": URL, "title": TITLE, "pubDate": "2026-12-21 09:00:00"}]}),
        reply(newsdata.read_results),
    ),
    "GDELT search": (
        as_json({"articles": [{"url": URL, "title": TITLE, "seendate": "20261221T090000Z"}]}),
        lambda body, _: gdelt_doc.read_articles(body),
    ),
    "GDELT file": (bulk_file(), bulk),
    "Bing News": (FEED, reply(bing_news.read_items)),
    "Google News": (FEED, reply(google_news.read_items)),
    "Google's redirect": (
        as_json([["wrb.fr", "id", json.dumps(["found", URL])]]),
        lambda body, _: google_news.read_decoded(body),
    ),
    "WordPress": (
        as_json([{"link": URL, "title": {"rendered": TITLE}, "date_gmt": "2026-12-21T09:00:00"}]),
        lambda body, _: read_wordpress(body, URL),
    ),
    "Q4": (
        as_json({"GetPressReleaseListResult": [{"LinkToDetailPage": "/a", "PressReleaseDate": "12/21/2026 09:00:00"}]}),
        lambda body, _: read_q4(body, URL),
    ),
    "Greenhouse": (
        as_json({"jobs": [{"id": 1, "title": "Driver", "location": {"name": "Lyon"}, "departments": [{"name": "A"}]}]}),
        board("greenhouse"),
    ),
    "Lever": (as_json([{"id": "1", "text": "Driver", "categories": {"location": "Lyon"}}]), board("lever")),
    "Workday": (
        as_json(
            {"total": 1, "jobPostings": [{"externalPath": "/1", "title": "Driver"}]}
            | {"facets": [{"facetParameter": "site", "values": [{"id": "a", "count": 1}]}]}
        ),
        board("workday"),
    ),
    **{
        f"{surface} page": (COMPANY_PAGE, company_page(surface))
        for surface in ("leadership", "pricing", "careers", "locations", "products", "news")
    },
    "WARC": (as_warc(gzip=False), archive),
    "WARC, gzipped": (as_warc(gzip=True), archive),
    "rows to match": (as_json(ROW), stage_rows(match.STAGE)),
    "rows to merge": (as_json(ROW), stage_rows(stories.STAGE)),
}


@pytest.mark.parametrize("name", PARSERS)
def test_damaged_input_is_never_a_crash(name, tmp_path):
    sample, parse = PARSERS[name]
    read = parse(sample, tmp_path / "file")
    assert read
    assert not isinstance(read, Failed)
    for content in damaged(sample):
        with suppress(BadInput):
            parse(content, tmp_path / "file")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("settings", b"timezone: !!bool UTC"),
        ("settings", b"timezone: !!timestamp UTC"),
        ("address", b"https://velmora.example/\xed\xa0\x80?a=\xff"),
        ("GDELT file", bulk_file()[4:]),
        ("Workday", b'{"total": 0, "jobPostings": [], "facets": [{"values": true}]}'),
    ],
    ids=["a false yes or no", "a false time", "half a character", "a zip without its start", "a facet without a list"],
)
def test_what_once_crashed_a_parser(name, content):
    try:
        assert PARSERS[name][1](content, None)
    except BadInput as refusal:
        assert "file cannot be read" in str(refusal)


def test_text_is_read_as_it_was_typed(tmp_path):
    assert text_of("\x1b[32mNew\x1b[0m,Chloé".encode(), "file").endswith("Chloé")
    assert parse_form(Settings, "timezone:\xa0Asia/Tokyo".encode(), "file").timezone == "Asia/Tokyo"
    (file := tmp_path / "rows.jsonl").write_bytes(as_json(ROW | {"title": " Velmora\xa0grows\n"}))
    assert read_rows(file, ("title",))[0]["title"] == "Velmora grows"


@pytest.mark.parametrize("written", ["21/12/2026", "12/21/2026", "21.12.2026", "2026/12/21", "21 Dec 2026"])
def test_a_row_s_date_may_be_written_in_any_way_that_is_clear(written):
    assert stories._day({"id": 1, "published": written}) == date(2026, 12, 21)
    with pytest.raises(BadInput, match="could be two"):
        stories._day({"id": 1, "published": "01/02/2026"})


def test_rows_that_unpack_past_the_limit_are_refused_not_cut(tmp_path, monkeypatch):
    monkeypatch.setattr("dof_cli.stages.files.MAX_BYTES", 1000)
    (file := tmp_path / "rows.gz").write_bytes(compress(b"{}\n\n" * 1000))
    with pytest.raises(BadInput, match="unpacks to more"):
        read_rows(file, ())
