"""What is particular to each service."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from dof_core.inputs.settings.sources import WireSettings
from dof_core.model.subjects import Subject
from dof_core.model.urls import host_of
from dof_core.model.week import Week
from dof_core.reconcile.health import coverage_finding
from dof_demo.exchange import NOT_FOUND, HttpReply
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_demo.services.index import feed, item
from dof_demo.services.paid import FREE_KEY, SPENT_KEY
from dof_demo.services.wires import FEEDS, FENCED, PATH, SPLIT, UNSTEADY
from dof_pipeline.collect.jobs import weekly_job
from dof_pipeline.collect.news.sources.gdelt import Gdelt
from dof_pipeline.collect.news.sources.registry import sources_off_in
from dof_pipeline.collect.news.tasks import plan_news
from dof_pipeline.collection import collect_daily, drain, plan, poll_wires
from dof_pipeline.subjects import current_subjects
from dof_resources.ledger.spending import week_totals
from dof_resources.runtime.progress import Silent


def spent(home, week):
    with home.ledger.read() as connection:
        return [
            (total.provider, total.calls, round(total.dollars, 6)) for total in week_totals(connection, week.monday)
        ]


def test_a_bulk_file_is_streamed_once_across_weeks_and_for_new_accounts(make_home, collect, world, asked, said):
    home = make_home("gdelt")
    subjects = current_subjects(home)
    collect(home, world.last_week.shifted(-1), subjects[:2])
    documents, _ = collect(home, world.last_week, subjects)
    assert len(asked("gdelt_file")) == len(set(asked("gdelt_file"))) == 42
    assert [line.split(" to ")[0] for line in said.lines] == ["GDELT: 28 files", "GDELT: 14 files"]
    assert any(d.subject_id == subjects[2].id and d.stamps[-1].day < world.last_week.monday for d in documents)


@pytest.mark.parametrize(("share", "state"), [(0.5, "news"), (0.1, "partial")])
def test_missing_bulk_files_are_a_gap_only_when_many(share, state, make_home, collect, intercept, asked):
    intercept(lambda request: NOT_FOUND if "20261223000000" in request.path else None)
    home = make_home("gdelt", gdelt={"missing_share": share})
    collect(home)
    _, coverage = collect(home)
    assert {row.state for row in coverage if row.found} == {state}
    assert sum("20261223000000" in url for url in asked("missing")) == 1


def test_a_damaged_bulk_file_is_asked_for_again(make_home, collect, intercept):
    home = make_home("gdelt")
    intercept(
        lambda request: HttpReply(b"PK\x03\x04 cut", "application/zip") if "20261223000000" in request.path else None
    )
    assert {row.state for row in collect(home)[1]} == {"partial"}
    intercept(lambda request: None)
    assert "partial" not in {row.state for row in collect(home)[1]}


def test_tiers_set_the_cadence(make_home, world):
    home = make_home("gdelt", "serper")
    subjects = [replace(subject, tier=tier) for tier, subject in enumerate(current_subjects(home), 1)]

    def sources(week):
        tasks = list(plan_news(weekly_job(home, week, subjects)))
        return [
            {t.source for t in tasks if t.source and (s.id in t.subject_ids or not t.subject_ids)} for s in subjects
        ]

    assert sources(Week(date(2026, 11, 16))) == [{"gdelt", "serper"}, {"gdelt", "serper"}, set()]
    assert sources(Week(date(2026, 11, 30))) == [{"gdelt", "serper"}, {"gdelt", "serper"}, {"gdelt"}]


def test_a_daily_job_searches_for_tier_1_and_fetches_no_news(make_home, world, asked):
    home = make_home("serper")
    subjects = [
        replace(subject, tier=tier, website="", newsrooms=()) for tier, subject in enumerate(current_subjects(home), 1)
    ]
    collect_daily(home, subjects, world.last_week.start + timedelta(days=3), Silent())
    assert (len(asked("serper")), asked("article")) == (1, [])


def test_paid_searches_stop_at_the_cap(make_home, collect, world, asked):
    home = make_home("serper", serper={"monthly_credits": 2})
    _, coverage = collect(home)
    assert len(asked("serper")) == 2
    assert spent(home, world.last_week) == [("serper", 2, 0.002)]
    assert any("cap on credits" in row.reason for row in coverage)


@pytest.mark.parametrize(
    ("name", "key", "reason"),
    [
        ("serper", SPENT_KEY, "no credit left"),
        ("serper", "wrong", "SERPER_API_KEY"),
        ("newsdata", "wrong", "NEWSDATA_API_KEY"),
        ("newsdata", FREE_KEY, "the plan"),
        ("newsdata", SPENT_KEY, "too many requests"),
    ],
)
def test_a_refused_search_names_the_cause_and_costs_nothing(name, key, reason, make_home, search, world, monkeypatch):
    monkeypatch.setenv(f"{name.upper()}_API_KEY", key)
    home = make_home(name)
    assert reason in search(home, name, ["Velmora"]).failure.reason
    assert spent(home, world.last_week) == []


def test_a_free_serper_account_searches_without_operators(make_home, search, world, monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", FREE_KEY)
    results = search(make_home("serper"), "serper", [company.name for company in world.companies[:2]])
    assert not results.failure
    assert {world.document_at(hit.url).company for hit in results.hits} == set(world.companies[:2])


def test_a_full_answer_is_asked_for_again_in_halves(make_home, search, world, monkeypatch):
    home, names = make_home("gdelt_doc"), [company.name for company in world.companies]
    everything = {hit.url for hit in search(home, "gdelt_doc", names).hits}
    monkeypatch.setattr("dof_pipeline.collect.news.sources.gdelt_doc.RESULTS", len(everything) - 2)
    results = search(home, "gdelt_doc", names)
    assert ({hit.url for hit in results.hits}, results.is_full) == (everything, False)


def test_google_links_are_decoded_once_and_only_when_kept(make_home, collect, asked):
    home = make_home("google_news", stories_per_company=1)
    documents, _ = collect(home)
    collect(home, refresh=True)
    fetched = [document for document in documents if document.status == "fetched"]
    assert len(asked("google_decode")) == len(asked("article")) == len(fetched) <= 6 < len(documents)
    assert not [url for url in asked("robots") if "google" in url]


def test_a_story_whose_link_cannot_be_decoded_is_kept_by_its_headline(make_home, collect, intercept, asked):
    intercept(lambda request: HttpReply.error(429, "Slow down", kind="limit") if "/articles/" in request.path else None)
    documents, _ = collect(make_home("google_news"))
    assert len(asked("limit")) == 1
    assert any(document.status == "blocked" and "robots.txt" in document.reason for document in documents)


def test_a_filing_without_a_release_is_titled_by_its_items(make_home, collect, intercept):
    intercept(lambda request: HttpReply("<html>No exhibit</html>") if request.path.endswith("-index.htm") else None)
    documents, _ = collect(make_home("sec"))
    assert documents
    for document in documents:
        assert (document.status, document.official) == ("fetched", True)
        assert document.title.startswith(document.company)
        assert "(Form 8-K, Item " in document.title


def test_the_secs_limit_holds_for_the_filings_themselves(make_home, collect, fictional_web, world):
    home = make_home("sec", sec={"gap_seconds": 0.05})
    collect(home)
    times = [
        visit.at for visit in fictional_web.requests() if visit.host == "www.sec.example" and visit.kind != "robots"
    ]
    assert times[-1] - times[0] >= 0.04 * (len(times) - 1) > 0


def test_wire_coverage_says_how_much_of_the_week_was_polled(make_home, collect, world, asked):
    home, week = make_home("wires"), world.last_week
    subjects = current_subjects(home)
    assert collect(home)[1] == []
    assert "not polled" in sources_off_in(week, home.settings, home.keys, home.ledger)["wires"]
    fetched = len(asked("article"))
    for day in range(7):
        poll_wires(home, subjects, week.start + timedelta(days=day), Silent())
        if day == 1:
            assert len(asked("article")) == fetched
            assert all(row.state == "partial" and "2 of the week's 7" in row.reason for row in collect(home)[1])
    assert {row.state for row in collect(home, refresh=True)[1]} <= {"news", "quiet"}
    assert "wires" not in sources_off_in(week, home.settings, home.keys, home.ledger)


def poll_all_week(home, week):
    for day in range(7):
        poll_wires(home, current_subjects(home), week.start + timedelta(days=day), Silent())


def test_one_dead_feed_is_one_warning_that_names_the_cause(make_home, collect, world):
    home = make_home("wires", wires={"feeds": [FEEDS[UNSTEADY], f"http://{FENCED}{PATH}"]})
    poll_all_week(home, world.last_week)
    _, coverage = collect(home)
    assert len(coverage) == 3 and {row.state for row in coverage} <= {"news", "quiet"}
    (warning,) = coverage_finding(coverage, 1).warnings
    assert f"on 7 of the week's 7 days: robots.txt of {FENCED} disallows it." in warning


@pytest.mark.parametrize(("down", "cause"), [((), "answered 403"), ((SPLIT,), "answered 503")])
def test_wires_that_are_all_dead_are_off_with_the_cause(down, cause, make_home, collect, world, fictional_web):
    fictional_web.set_faults(Faults(down=down))
    home = make_home("wires", wires={"feeds": [f"http://{SPLIT}{PATH}"]})
    poll_all_week(home, world.last_week)
    assert cause in sources_off_in(world.last_week, home.settings, home.keys, home.ledger)["wires"]
    assert collect(home)[1] == []


def test_wires_whose_terms_restrict_commercial_use_are_off_until_enabled():
    assert list(map(host_of, WireSettings().addresses())) == ["rss.globenewswire.com"]
    assert host_of(WireSettings(pr_newswire={"enabled": True}).addresses()[1]) == "prnewswire.com"


def test_a_wire_that_overflows_between_polls_is_a_gap(make_home, collect, world, intercept):
    home, subjects = make_home("wires"), [Subject(name="Velmora", id="v")]
    for day in range(7):
        items = [item(title="Other news", link=f"http://wire.example/{day // 6}/{n}") for n in range(20)]
        intercept(lambda request, items=items: feed(items, "wire_feed") if request.path.endswith(".rss") else None)
        poll_wires(home, subjects, world.last_week.start + timedelta(days=day), Silent())
    documents, [row] = collect(home, subjects=subjects)
    assert (documents, row.state) == ([], "partial")
    assert "shares nothing" in row.warning


def test_a_replay_without_news_plans_no_news(make_home, world, tmp_path):
    from io import BytesIO

    from warcio.statusandheaders import StatusAndHeaders
    from warcio.warcwriter import WARCWriter

    home = make_home("gdelt", "gdelt_doc", "wires", "sec", "serper", "google_news")
    with (tmp_path / "sites.warc.gz").open("wb") as file:
        writer, headers = WARCWriter(file), StatusAndHeaders("200 OK", [], protocol="HTTP/1.1")
        writer.write_record(
            writer.create_warc_record("http://acme.example/", "response", BytesIO(b"x"), 1, http_headers=headers)
        )
    assert not list(
        plan_news(weekly_job(home, world.last_week, current_subjects(home), replay=tmp_path / "sites.warc.gz"))
    )


def test_a_rate_block_by_the_sec_is_not_prolonged(make_home, collect, intercept, asked):
    block = HttpReply.error(403, "Request Rate Threshold Exceeded", kind="limit")
    intercept(lambda request: block if request.path.startswith("/files/company") else None)
    _, coverage = collect(make_home("sec", collect={"request_retry_seconds": [0, 0]}))
    assert len(asked("limit")) == 1
    assert {row.state for row in coverage} == {"failed"}


def test_a_day_has_96_bulk_files_named_in_utc(make_home, world, asked, intercept):
    intercept(lambda request: HttpReply.error(404, "None", kind="slot") if request.path.endswith(".zip") else None)
    home = write_home(world, make_home().path, {"timezone": "Asia/Kolkata", "sources": {"gdelt": {"file_minutes": 15}}})
    job = weekly_job(home, Week(world.last_week.monday, "Asia/Kolkata"), current_subjects(home))
    plan(job, [lambda job: list(Gdelt(home.settings.sources).plan(job))[-1:]])
    drain(home, job, Silent())
    home.ledger.close()
    slots = sorted(url.rpartition("/")[2][:14] for url in asked("slot"))
    assert (len(slots), slots[0], slots[-1]) == (96, "20261226184500", "20261227183000")
