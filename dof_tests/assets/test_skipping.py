import shutil
from dataclasses import replace

import dagster as dg
import pytest
import yaml

from dof_core.catalog import AUDIT, CLASSIFIED_EVENTS, CLUSTERS, DATED_DOCUMENTS, RANKINGS, RAW_DOCUMENTS
from dof_core.review.decisions import Decision
from dof_core.watch.rows import PageEvent
from dof_pipeline.review.decisions import store_decisions
from dof_resources.ledger.reporting.publications import record_report
from dof_resources.ledger.watch.page_events import add_events
from dof_tests.support.command_fixtures import manifest, report_bytes

STAGES = ["dated_documents", "clusters", "classified_events", "rankings", "reports"]


@pytest.fixture
def remade(daemon, week):
    """Runs the stages as the UI does, and gives those that were not skipped."""

    def run(names=STAGES):
        result = daemon.run("weekly_report", partition_key=week.key, asset_selection=list(map(dg.AssetKey, names)))
        assert result.success
        return not_skipped(daemon, names)

    return run


def not_skipped(daemon, names=STAGES):
    return [name for name in names if not daemon.latest(name).metadata["skipped"].value]


def test_an_unchanged_week_is_skipped_and_still_checked_and_a_rebuild_skips_nothing(dof, daemon, reported, week):
    def shown():
        made = {name: daemon.latest(name) for name in STAGES}
        return {name: (m.tags["dagster/data_version"], {**m.metadata, "skipped": 0}) for name, m in made.items()}

    first = shown()
    assert not_skipped(daemon) == STAGES
    dof("run", "--week", week.label, home=reported)
    assert (not_skipped(daemon), shown()) == ([], first)
    checks = daemon.run("weekly_report", partition_key=week.key).get_asset_check_evaluations()
    assert (not_skipped(daemon), shown()) == ([], first)
    assert {check.asset_key.to_user_string() for check in checks if check.passed} >= set(STAGES)
    dof("rebuild", "--week", week.label, home=reported)
    assert (not_skipped(daemon), shown()) == (STAGES, first)


def test_an_edited_file_remakes_the_stages_that_read_it(dof, daemon, reported, week, remade):
    file = reported.path / "settings.yaml"
    file.write_text(yaml.safe_dump(yaml.safe_load(file.read_bytes()) | {"report": {"picks_per_vertical": 1}}))
    assert remade() == STAGES
    taxonomy = reported.taxonomy.model_dump(mode="json")
    (reported.path / "taxonomy.yaml").write_text(yaml.safe_dump(taxonomy | {"verticals": taxonomy["verticals"][::-1]}))
    assert remade() == STAGES
    (reported.path / "playbook.yaml").write_text("offerings:\n  Launches:\n    categories: [product]\n")
    assert remade() == STAGES[2:]
    assert remade() == []

    file = reported.path / "accounts.csv"
    heading, *rows = file.read_text().splitlines()
    file.write_text("\n".join([f"{heading},crm_id", *(f"{row},c{n}" for n, row in enumerate(rows))]))
    dof("run", "--week", week.label, home=reported)
    assert not_skipped(daemon) == STAGES
    assert all(event.crm_id for event in reported.tables.read(RANKINGS, week.monday))


def test_a_decision_remakes_only_what_it_bears_on(reported, week, remade):
    signals = reported.tables.read(RANKINGS, week.monday)
    one, other, third = [signal.event_id for signal in signals if signal.subject_id == signals[0].subject_id][:3]
    store_decisions(reported, [Decision(event_id=one, choice="reject")])
    assert remade() == STAGES[2:]
    store_decisions(reported, [Decision(event_id=other, outcome="meeting")])
    assert remade() == ["classified_events", "reports"]
    store_decisions(reported, [Decision(event_id=other, same_as=third)])
    assert remade() == STAGES[1:]
    assert remade() == []


def test_a_changed_table_remakes_its_readers_and_a_lost_or_damaged_output_is_made_again(reported, week, remade):
    tables, folder, good = reported.tables, reported.reports.of(week.monday), report_bytes(reported, week)
    for table in (DATED_DOCUMENTS, CLUSTERS, CLASSIFIED_EVENTS, RANKINGS):
        tables.file(table, week.monday).write_bytes(b"PAR1 cut short")
    assert remade() == STAGES[:4]
    tables.file(CLUSTERS, week.monday).unlink()
    (reported.reports.root / "index.html").unlink()
    assert remade() == ["clusters"]
    assert (reported.reports.root / "index.html").exists()
    for damage in (
        lambda: (folder / "audit.csv").write_text("company\n"),
        (folder / "deck.pptx").unlink,
        tables.file(AUDIT, week.monday).unlink,
        tables.published.file(RANKINGS, week.monday).unlink,
        lambda: shutil.rmtree(folder),
    ):
        damage()
        assert remade(["reports"]) == ["reports"]
    assert report_bytes(reported, week) == good

    rows = tables.read(RAW_DOCUMENTS, week.monday)
    tables.write(RAW_DOCUMENTS, week.monday, [replace(row, title=f"{row.title} today") for row in rows])
    assert remade() == STAGES


def test_the_work_of_another_week_or_of_the_page_watch_remakes_the_stages(dof, daemon, reported, week, remade):
    dof("run", "--week", week.shifted(-1).label, home=reported)
    assert remade() == STAGES
    assert remade() == []
    signal = reported.tables.read(RANKINGS, week.monday)[0]
    with reported.ledger.write() as connection:
        record_report(connection, week.shifted(-1).monday, [], ["another event"])
    assert remade() == STAGES
    reported.tables.published.file(RANKINGS, week.shifted(-1).monday).unlink()
    assert remade() == STAGES

    earlier = week.shifted(-1).monday
    rows = reported.tables.read(DATED_DOCUMENTS, earlier)
    reported.tables.write(DATED_DOCUMENTS, earlier, [replace(row, title=f"{row.title} today") for row in rows])
    daemon.run("weekly_report", partition_key=str(earlier), asset_selection=[dg.AssetKey("clusters")])
    assert remade() == STAGES

    seen = {"url": "https://own.example/", "surface": "pricing", "subtype": "PRICE_INCREASE", "entity": "Pro"}
    change = PageEvent(
        event_id="c", cluster_id="c", subject_id=signal.subject_id, observed=week.shifted(1).monday, title="Up", **seen
    )
    with reported.ledger.write() as connection:
        add_events(connection, [change])
    assert remade()[0] == "classified_events"


def test_dating_is_not_skipped_while_the_llm_owes_a_date(reported, week, remade, llm_server):
    llm_server.configure(reported, max_failures=20)
    rows = reported.tables.read(RAW_DOCUMENTS, week.monday)
    reported.tables.write(RAW_DOCUMENTS, week.monday, [replace(row, stamps=()) for row in rows])
    llm_server.answer = lambda asked: llm_server.error(500)
    assert remade(STAGES[:1]) == remade(STAGES[:1]) == STAGES[:1]
    llm_server.answer = lambda asked: {}
    assert (remade(STAGES[:1]), remade(STAGES[:1])) == (STAGES[:1], [])


def test_new_code_remakes_its_stage(reported, remade, monkeypatch):
    versions = dg.AssetsDefinition.code_versions_by_key.fget

    def edited(asset):
        return {key: "edited" if key == dg.AssetKey("clusters") else old for key, old in versions(asset).items()}

    monkeypatch.setattr(dg.AssetsDefinition, "code_versions_by_key", property(edited))
    assert remade() == ["clusters"]


def test_a_stage_is_not_skipped_while_the_llm_owes_answers(dof, daemon, home, week, llm_server):
    def run():
        dof("run", "--week", week.label, home=home)
        return not_skipped(daemon), manifest(home, week)["counts"]["events_by_status"].get("pending", 0)

    llm_server.configure(home, max_failures=20)
    file = home.path / "settings.yaml"
    file.write_text(yaml.safe_dump(yaml.safe_load(file.read_bytes()) | {"report": {"max_unjudged": 1}}))
    llm_server.answer = lambda asked: llm_server.error(500)
    assert run()[1] > 0
    llm_server.answer = lambda asked: {}
    made, pending = run()
    assert ("classified_events" in made, pending) == (True, 0)
    assert run() == ([], 0)
    dof("rebuild", "--week", week.label, home=home)
    assert {"dated_documents", "classified_events"} <= set(run()[0])
