"""What every source must do."""

import csv
import json
from datetime import timedelta

import pytest

from dof_core.model.subjects import Subject
from dof_core.model.urls import host_of
from dof_core.names.forms import search_names
from dof_demo.exchange import HttpReply
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_demo.services.paid import PAID_KEY
from dof_pipeline.collect.news.sources.registry import SOURCES, sources_off, sources_off_in
from dof_pipeline.collect.news.sources.search import SearchSource
from dof_pipeline.collect.newsrooms.sites import plan_newsrooms
from dof_pipeline.collection import poll_wires
from dof_pipeline.subjects import current_subjects
from dof_resources.runtime.progress import Silent

every_source = pytest.mark.parametrize("kind", SOURCES, ids=lambda kind: kind.name)
every_search = pytest.mark.parametrize("name", [kind.name for kind in SOURCES if SearchSource in kind.__mro__])


@pytest.fixture
def polled_home(make_home, world, kind):
    home = make_home(kind.name)
    poll_wires(home, current_subjects(home), world.last_week.start + timedelta(days=5), Silent())
    return home


@every_source
def test_it_finds_true_dated_links_and_a_second_run_asks_nothing(kind, polled_home, collect, world, fictional_web):
    documents, coverage = collect(polled_home)
    fetched = [document for document in documents if document.status == "fetched"]
    assert fetched
    for document in fetched:
        truth = world.document_at(document.link)
        assert (document.source, document.company, document.title) == (kind.name, truth.company.name, truth.title)
        assert {stamp.day for stamp in document.stamps} == {truth.day}
    assert all(document.reason for document in documents if document.status != "fetched")
    assert {row.source for row in coverage} == {kind.name}
    assert not [row for row in coverage if row.state in {"failed", "blocked"}]
    assert all(visit.user_agent.startswith(("DOF/", "DOF ")) for visit in fictional_web.requests())
    assert PAID_KEY.encode() not in b"".join(
        file.read_bytes() for file in polled_home.path.glob("ledger.sqlite*") if "shm" not in file.name
    )

    fictional_web.clear_requests()
    assert collect(polled_home) == (documents, coverage)
    assert not fictional_web.requests()


@every_source
@pytest.mark.parametrize("fault", ["outage", "error page with status 200"])
def test_a_failure_never_reads_as_a_quiet_week(kind, fault, make_home, collect, world, fictional_web, intercept):
    home = make_home(kind.name)
    hosts = set(map(host_of, kind(home.settings.sources).settings.addresses()))
    if fault == "outage":
        fictional_web.set_faults(Faults(down=hosts | {f"www.{host}" for host in hosts}))
    else:
        intercept(lambda asked: HttpReply("<html><body>Sorry</body></html>") if host_of(asked.url) in hosts else None)
    documents, coverage = collect(
        home, subjects=current_subjects(home)[:2], planners=[plan_newsrooms, kind(home.settings.sources).plan]
    )
    assert not [document for document in documents if document.source == kind.name]
    states = {row.state for row in coverage if row.source == kind.name}
    assert states <= {"failed", "blocked"}
    assert states or kind.name in sources_off_in(world.last_week, home.settings, home.keys, home.ledger)


@every_source
def test_the_fictional_home_leaves_no_source_at_a_real_address(kind, world, tmp_path):
    addresses = kind(write_home(world, tmp_path).settings.sources).settings.addresses()
    assert addresses
    assert all(host_of(address).endswith(".example") for address in addresses)


@every_search
def test_a_name_reaches_the_service_whole(name, make_home, search, intercept, shared):
    home, seen = make_home(name), []
    intercept(lambda asked: None if asked.path == "/robots.txt" else seen.append(asked))
    with (shared / "cases/01-ampersand-query/accounts.csv").open(encoding="utf-8") as file:
        companies = [row["name"] for row in csv.DictReader(file)]
    shapes = set()
    for company in ("Plainname", *companies):
        seen.clear()
        assert not search(home, name, search_names(Subject(name=company))).failure
        parameters = json.loads(seen[0].body) if seen[0].body else seen[0].query
        assert f'"{company}"' in parameters.get("q", parameters.get("query"))
        shapes.add(frozenset(parameters))
    assert len(shapes) == 1


@every_search
def test_a_list_of_phrases_is_packed_into_queries_that_fit(name, make_home, search, intercept, world):
    home, queries = make_home(name, serper={"pages": 9}, newsdata={"pages": 9}), []

    def note(asked):
        parameters = json.loads(asked.body) if asked.body else asked.query
        queries.append(parameters.get("q", parameters.get("query", "")).partition(" after:")[0])

    intercept(note)
    phrases = [world.companies[0].name, *(f"Unheard Venture {n}" for n in range(30)), world.companies[1].name]
    results = search(home, name, phrases)
    limits = next(kind for kind in SOURCES if kind.name == name)(home.settings.sources).limits
    assert not results.failure
    assert all(any(f'"{phrase}"' in query for query in queries) for phrase in phrases)
    assert max(map(len, queries)) <= limits.query_characters + len("()")
    assert len(set(queries)) < len(phrases) / 2
    for company in world.companies[:2]:
        assert any(company.short_name in hit.title for hit in results.hits)


def test_the_defaults_and_how_to_change_them(home, monkeypatch):
    assert set(sources_off(home.settings, home.keys)) == {kind.name for kind in SOURCES}
    monkeypatch.delenv("DOF_PUBLIC_SOURCES")
    off = sources_off(home.settings, home.keys)
    assert set(off) == {"sec", "serper", "newsdata", "google_news", "bing_news"}
    assert "contact" in off["sec"]
    assert "SERPER_API_KEY" in off["serper"]
    assert "sources.google_news.enabled" in off["google_news"]
