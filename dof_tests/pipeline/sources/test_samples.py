"""The services' recorded replies."""

import json
import pickle
from datetime import UTC, date, datetime

import pytest

from dof_core.collect.news.bulk import BulkMatcher, read_headlines
from dof_core.collect.news.filings import Filers, current_reports
from dof_core.model.response import Response
from dof_core.model.subjects import Subject
from dof_core.model.urls import is_web_url
from dof_demo.services.gdelt import zipped
from dof_pipeline.collect.news.sources import bing_news, gdelt_doc, google_news, newsdata, serper
from dof_pipeline.collect.news.sources.gdelt import mentions_in

NOW = datetime(2026, 9, 20, 12, tzinfo=UTC)


@pytest.fixture
def sample(shared):
    return lambda name: (shared / "services/samples" / name).read_bytes()


@pytest.fixture
def reply(sample):
    return lambda name: Response(url="https://service.example/", body=sample(name), fetched_at=NOW)


def test_google_items_lose_the_publisher_from_their_titles_and_keep_its_host(reply, sample):
    hits = google_news.read_items(reply("google_news_search.xml"))
    assert len(hits) == 92
    assert all(hit.outlet and hit.stamp.rung == "search" and not hit.snippet for hit in hits)
    assert hits[0].outlet == "washingtonpost.com"
    assert "Washington Post" not in hits[0].title
    assert google_news.read_decoded(sample("google_batchexecute.constructed.txt")).startswith(
        "https://news.example.com/"
    )


def test_bing_links_lead_to_the_publisher(reply):
    hits = bing_news.read_items(reply("bing_news.constructed.xml"))
    assert [(hit.url.split("/")[2], hit.stamp.day.year) for hit in hits] == [
        ("news.example.com", 2026),
        ("www.example.org", 2023),
    ]


def test_serper_dates_count_back_from_the_fetch(reply):
    hits = serper.read_news(reply("serper_news.json"))
    assert [hit.stamp.day for hit in hits[:2]] == [date(2026, 9, 18), date(2026, 9, 16)]
    assert all(is_web_url(hit.url) and hit.title and hit.snippet for hit in hits)


def test_newsdata_times_are_utc_and_locked_fields_are_empty(reply):
    hits, _ = newsdata.read_results(reply("newsdata_latest.json"))
    assert len(hits) == 9
    assert all(hit.stamp.moment.utcoffset().total_seconds() == 0 and hit.stamp.day.year == 2024 for hit in hits)
    assert not any("ONLY AVAILABLE" in hit.snippet for hit in hits)


def test_gdelt_search_answers_and_its_errors_with_status_200(sample):
    body = sample("gdelt_doc_artlist.json")
    hits = gdelt_doc.read_articles(body)
    assert len(hits) == len(json.loads(body)["articles"])
    assert hits[0].stamp.moment == datetime(2026, 1, 21, 8, 30, tzinfo=UTC)
    assert not any(" ," in hit.title for hit in hits)
    assert gdelt_doc.read_articles(sample("gdelt_doc_rate_limited.txt")).kind == "rate_limited"
    assert gdelt_doc.read_articles(sample("gdelt_doc_error.txt")).kind == "unreadable"
    assert gdelt_doc.read_articles(b"{}") == []
    stray = b'{"articles": [{"url": "http://a.example/", "title": "Acme\\\'s \x02 $ 1 . 5 billion deal"}]}'
    assert gdelt_doc.read_articles(stray)[0].title.endswith("$1.5 billion deal")


def test_bulk_rows_all_give_their_title_and_time(sample):
    headlines = read_headlines(zipped("rows.csv", sample("gdelt_gkg_rows.tsv")))

    class Everything:
        def named_in(self, text):
            return {"any"}

    hits = [hit for _, hit in BulkMatcher([], Everything()).mentions(headlines)]
    assert len(hits) == 53
    assert all(hit.title and hit.stamp and "&#" not in hit.title and "<" not in hit.title for hit in hits)
    assert mentions_in(headlines, pickle.dumps((Subject(name="Velmora Systems", id="v"),))) == []


def test_filers_are_found_by_ticker_or_name_but_not_by_a_namesake_ticker(sample):
    filers = Filers(json.loads(sample("sec_company_tickers.json")).values())
    assert filers.cik_of(Subject(name="Apple Inc.", ticker="NASDAQ:AAPL")) == 320193
    assert filers.cik_of(Subject(name="Microsoft Corporation")) == 789019
    assert filers.cik_of(Subject(name="Berkshire Hathaway", ticker="BRK.B")) == 1067983
    assert filers.cik_of(Subject(name="Sanofi", ticker="SAN", country="France")) is None


def test_filings_say_what_they_report(sample):
    recent = json.loads(sample("sec_submissions.json"))["filings"]["recent"]
    filings = current_reports(recent, (date(2024, 10, 31), date(2025, 1, 3)))
    assert [filing.title("Apple") for filing in filings] == [
        "Apple reports a change of officers or directors, or of their pay (Form 8-K, Item 5.02)",
        "Apple reports financial results (Form 8-K, Item 2.02)",
    ]


def test_a_wire_release_is_official_for_its_issuer_alone(sample, make_home, collect, intercept):
    from dof_core.model.week import Week
    from dof_demo.exchange import HttpReply

    body = sample("globenewswire.constructed.xml").replace(b"https://www.globenewswire.com", b"http://wire.example")
    intercept(lambda asked: HttpReply(body, "application/xml") if asked.path.endswith(".rss") else None)
    subjects = [
        Subject(name="Example Corp", id="buyer"),
        Subject(name="Sample Ltd", id="bought"),
        Subject(name="Velmora", id="v"),
    ]
    documents, _ = collect(make_home("wires"), Week(date(2026, 9, 7)), subjects)
    assert {document.subject_id: document.official for document in documents} == {"buyer": True, "bought": False}
