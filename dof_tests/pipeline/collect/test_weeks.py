import socket
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from dof_core.model.errors import BadInput, DofError
from dof_pipeline.collect.add import add_link
from dof_pipeline.collect.documents import UNLISTED
from dof_pipeline.collect.engine import context, fetch
from dof_pipeline.collect.engine.exports import export_week
from dof_pipeline.collect.engine.job import Job
from dof_pipeline.collect.jobs import daily_job
from dof_pipeline.collect.newsrooms.sites import plan_newsrooms
from dof_pipeline.collection import collect_now
from dof_resources.ledger.collection import inventory
from dof_resources.ledger.collection.pages import read_texts
from dof_resources.ledger.collection.responses import prune_responses, read_response
from dof_resources.ledger.reporting.publications import record_report
from dof_resources.runtime.progress import Silent

NEWS = "http://acme.example/news/"
ITEMS = {f"{NEWS}new": date(2025, 3, 12), f"{NEWS}other": date(2025, 3, 11), f"{NEWS}old": date(2024, 1, 1)}


def report(home, week):
    with home.ledger.write() as connection:
        record_report(connection, week.monday, ["acme"], [])
        inventory.settle(connection, week.monday, inventory.week_keys(connection, week.monday))


@pytest.mark.both_ledgers
def test_a_finished_week_asks_for_nothing_and_gives_the_same_rows(web, make_home, collect):
    web.feed(NEWS, ITEMS)
    home = make_home()
    first = collect(home)
    web.requests.clear()
    assert collect(home) == first
    assert not web.requests
    assert collect(home, refresh=True) == first
    assert web.asked("/news/") and not web.asked("/news/new")


def test_a_page_on_two_accounts_is_fetched_once(web, make_home, collect, acme, week):
    web.feed(NEWS, ITEMS)
    home = make_home()
    collect(home, subjects=[acme, replace(acme, id="twin")])
    assert len(web.asked("/news/new")) == 1
    with home.ledger.read() as connection:
        assert [link.found.subject_id for link in inventory.links_to(connection, f"{NEWS}new/")] == ["acme", "twin"]
        assert inventory.weeks_holding(connection, f"{NEWS}new") == [week.monday]


def test_each_way_in_which_a_page_ends_has_its_status_and_reason(web, make_home, collect):
    items = {f"{NEWS}{name}": "2025-03-12" for name in ("gone", "denied", "down", "short", "home", "whole")}
    web.feed(NEWS, items | {f"{NEWS}earlier": "2025-03-05"})
    web.routes |= {
        f"{NEWS}{name}": (status, {}, "") for name, status in {"gone": 404, "denied": 403, "down": 500}.items()
    }
    web.routes |= {f"{NEWS}home": (301, {"Location": "/"}, ""), "http://acme.example/": "<p>Welcome</p>"}
    web.article(f"{NEWS}short", text="Acme has a new chief executive, who starts on Monday.")
    rows, (coverage,) = collect(make_home())
    assert {name: row.status for name, row in rows.items() if row.reason} == {
        "gone": "failed",
        "denied": "blocked",
        "down": "pending",
        "short": "pending",
        "home": "failed",
    }
    assert (coverage.state, coverage.reason[:12]) == ("partial", "5 of 6 pages")


def test_a_feed_confirms_a_short_page_and_stands_in_for_a_lost_one(web, make_home, collect):
    short, long = "Acme has a new chief executive, who starts on Monday.", "The whole story, from the feed. " * 30
    web.feed(NEWS, {f"{NEWS}short": "2025-03-12"}, f"<description>{short}</description>")
    web.article(f"{NEWS}short", text=short)
    assert collect(make_home("a"))[0]["short"].status == "fetched"
    web.feed(NEWS, {f"{NEWS}lost": "2025-03-12"}, f"<content:encoded>{long}</content:encoded>")
    del web.routes[f"{NEWS}lost"]
    home = make_home("b")
    key = collect(home)[0]["lost"].text_hash
    with home.ledger.read() as connection:
        assert read_texts(connection, [key]) == {key: long.strip()}


@pytest.mark.both_ledgers
def test_what_a_report_missed_comes_up_once_however_old(web, make_home, collect, week):
    home, later = make_home(), week.shifted(5)
    web.feed(NEWS, ITEMS)
    web.routes[f"{NEWS}other"] = (503, {}, "")
    assert collect(home)[0]["other"].status == "pending"
    report(home, week)
    web.article(f"{NEWS}other", "2025-03-11")
    web.feed(NEWS, {f"{NEWS}found-late": "2025-03-13", f"{NEWS}never-reported": "2025-02-03"})
    rows, _ = collect(home, later)
    assert {name: (row.status, row.settled_in) for name, row in rows.items()} == {
        "other": ("fetched", None),
        "found-late": ("fetched", None),
        "never-reported": ("skipped", None),
    }
    report(home, later)
    assert collect(home, later)[0] == rows
    after, _ = collect(home, later.shifted(1))
    assert ("other" in after, after["found-late"].settled_in) == (False, later.monday)


def test_a_sealed_week_is_not_changed_by_other_collection(web, make_home, collect, acme, week):
    home = make_home()
    web.feed(NEWS, ITEMS)
    keys = {("acme", row.url) for row in collect(home)[0].values()}
    web.feed(NEWS, {f"{NEWS}scrolled-away": "2025-03-14"})
    collect_now(home, [acme], datetime(2025, 3, 15, tzinfo=UTC), Silent(), "daily", plan_newsrooms)
    with home.ledger.read() as connection:
        assert inventory.week_keys(connection, week.monday) == keys
    web.routes.clear()
    assert collect(home, discover=False)[0]["scrolled-away"].status == "fetched"


def test_the_links_of_an_account_that_left_the_list_keep_a_row(web, make_home, collect, acme):
    home = make_home()
    web.feed(NEWS, ITEMS)
    collect(home)
    rows, _ = collect(home, subjects=[replace(acme, id="other", website="", newsrooms=())])
    assert {(row.status, row.reason) for row in rows.values()} == {("dropped", UNLISTED)}
    assert (len(rows), collect(home)[0]["new"].status) == (3, "fetched")


def test_without_discovery_only_known_links_are_fetched(web, make_home, collect, week):
    home = make_home()
    web.feed(NEWS, ITEMS)
    collect(home)
    web.requests.clear()
    rows, (coverage,) = collect(home, week.containing(date(2024, 1, 1)), discover=False)
    assert [request.url for request in web.asked("/news/")] == [f"{NEWS}old"]
    assert (rows["old"].status, coverage.state) == ("fetched", "partial")


def test_no_network_is_an_error_and_not_a_quiet_week(web, make_home, collect, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{unused.getsockname()[1]}")
        home = make_home()
        for _ in range(2):
            with pytest.raises(DofError, match="network seems to be down"):
                collect(home)


def test_a_new_reader_reads_the_stored_bytes_without_the_network(web, make_home, collect, monkeypatch):
    home, read_page = make_home(), fetch.read_page
    web.feed(NEWS, ITEMS)
    collect(home)
    with home.ledger.write() as connection:
        kept = read_response(connection, "article", "https://acme.example/news/new")
        assert kept.body.decode() == web.routes[f"{NEWS}new"]
    web.requests.clear()
    for module in (context, fetch):
        monkeypatch.setattr(module, "READER", "next")
    monkeypatch.setattr(fetch, "read_page", lambda *args, **more: replace(read_page(*args, **more), title="Anew"))
    assert collect(home)[0]["new"].title == "Anew"
    assert not web.requests


@pytest.mark.parametrize("pruned", [False, True])
@pytest.mark.both_ledgers
def test_an_exported_week_replays_to_the_same_result(web, make_home, collect, acme, week, tmp_path, pruned):
    web.feed(NEWS, ITEMS | {f"{NEWS}down": "2025-03-10", f"{NEWS}moved": "2025-03-10"})
    web.routes |= {f"{NEWS}down": (500, {}, ""), f"{NEWS}moved": (301, {"Location": "/news/new"}, "")}
    subjects = [acme, replace(acme, name="Gone", id="gone", website="http://gone.example/", newsrooms=())]
    home, file = make_home(), tmp_path / "week.warc.gz"
    result = collect(home, subjects=subjects)
    if pruned:
        with home.ledger.write() as connection:
            prune_responses(connection, datetime.now(UTC) + timedelta(days=1))
        assert collect(home, subjects=subjects) == result
    assert export_week(home.ledger, home.settings, week, subjects, file) == (0 if pruned else 3)
    web.requests.clear()
    assert collect(make_home("other"), subjects=subjects, replay=file) == result
    assert not web.requests


def test_a_file_that_is_no_whole_archive_is_refused(web, make_home, collect, acme, week, tmp_path):
    home, file = make_home(), tmp_path / "week.warc.gz"
    web.feed(NEWS, ITEMS)
    collect(home)
    export_week(home.ledger, home.settings, week, [acme], file)
    for name, content in {"cut": file.read_bytes()[:-200], "text": b"company,vertical\n", "empty": b""}.items():
        (tmp_path / name).write_bytes(content)
    for name in ("cut", "text", "empty", "absent"):
        with pytest.raises(BadInput, match="Give a WARC file"):
            collect(home, replay=tmp_path / name)


def test_an_added_link_joins_the_week_of_its_date(web, make_home, collect, acme):
    home = make_home()
    web.feed(NEWS, ITEMS)
    web.article("http://paper.example/scoop", "2025-03-13")
    assert add_link(daily_job(home, [acme], datetime.now(UTC), "add"), "http://paper.example/scoop").day == date(
        2025, 3, 13
    )
    row = collect(home)[0]["scoop"]
    assert (row.status, row.channel, row.official) == ("fetched", "added", False)


def test_an_added_link_keeps_the_day_that_a_source_gave_and_a_shared_host_is_not_official(
    web, make_home, collect, acme
):
    home, on_wire = make_home(), replace(acme, newsrooms=("http://wire.example/acme/",))
    web.feed("http://wire.example/acme/", {"http://wire.example/acme/own": "2025-03-12"})
    web.article("http://wire.example/acme/own")
    web.article("http://wire.example/acme-rival/theirs", "2025-03-13")
    collect(home, subjects=[on_wire])
    assert add_link(daily_job(home, [on_wire], datetime.now(UTC), "add"), "http://wire.example/acme/own").day == date(
        2025, 3, 12
    )
    add_link(daily_job(home, [on_wire], datetime.now(UTC), "add"), "http://wire.example/acme-rival/theirs")
    assert not collect(home, subjects=[on_wire])[0]["theirs"].official


def test_missing_and_refused_pages_are_asked_for_again_on_a_later_day(web, make_home, collect, monkeypatch):
    home = make_home()
    web.feed(NEWS, ITEMS)
    web.routes |= {f"{NEWS}new": (404, {}, ""), f"{NEWS}other": (403, {}, "")}
    collect(home)
    web.feed(NEWS, ITEMS)
    assert [collect(home)[0][name].status for name in ("new", "other")] == ["failed", "blocked"]
    monkeypatch.setattr(Job, "today", date.today() + timedelta(days=2))
    web.routes[f"{NEWS}other"] = (503, {}, "")
    assert [collect(home)[0][name].status for name in ("new", "other")] == ["fetched", "blocked"]
    web.feed(NEWS, ITEMS)
    assert collect(home)[0]["other"].status == "fetched"


def test_a_page_with_no_date_does_not_come_back_for_ever(web, make_home, collect, week):
    home = make_home()
    web.listing(NEWS, {f"{NEWS}undated-{n}": None for n in range(3)}, dated=False)
    assert "undated-0" in collect(home)[0]
    with home.ledger.write() as connection:
        record_report(connection, week.monday, ["acme"], [])
    assert "undated-0" in collect(home, week.shifted(1), discover=False)[0]
    assert not collect(home, week.shifted(2), discover=False)[0]
