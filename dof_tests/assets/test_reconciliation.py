import io
from dataclasses import replace
from importlib import import_module

import dagster as dg
import polars as pl

from dof_core.catalog import RANKINGS
from dof_pipeline.publishing import publish
from dof_pipeline.reconcile import RECONCILED
from dof_resources.storage import report_folder
from dof_resources.storage.tables import Tables
from dof_tests.support.command_fixtures import report_bytes


def test_a_row_lost_at_any_stage_fails_the_run_and_keeps_the_last_report(dof, reported, week, monkeypatch):
    good, write = report_bytes(reported, week), Tables.store
    for lossy in RECONCILED:

        def losing_a_row(self, table, partition, content, lossy=lossy):
            if table == lossy:
                pl.read_parquet(content)[1:].write_parquet(shorter := io.BytesIO())
                content = shorter.getvalue()
            write(self, table, partition, content)

        monkeypatch.setattr(Tables, "store", losing_a_row)
        failure = dof("rebuild", "--week", week.label, home=reported, expect=1).err
        assert f"do not reconcile. {lossy.name}:" in failure
        assert " lost, such as " in failure
        assert report_bytes(reported, week) == good


def without_one(rows):
    return dict(list(rows.items())[1:]) if isinstance(rows, dict) else rows[1:]


# Where each stage's own code hands its rows on, before anything is written.
INSIDE = {
    "raw_documents": ("dof_resources.ledger.collection.inventory", "links_at"),
    "dated_documents": ("dof_pipeline.dating", "_with_reported"),
    "clusters": ("dof_pipeline.merging.events", "_identify"),
    "classified_events": ("dof_assets.weekly.classified_events", "judge_events"),
    "rankings": ("dof_assets.weekly.rankings", "rank_week"),
    "audit": ("dof_pipeline.publishing.report", "audit_of"),
}


def test_a_row_lost_inside_any_stage_fails_the_run(dof, reported, week, monkeypatch):
    good = report_bytes(reported, week)
    assert INSIDE.keys() > {table.name for table in RECONCILED}
    for stage, (module, name) in INSIDE.items():
        whole = getattr(import_module(module), name)
        with monkeypatch.context() as patch:
            patch.setattr(import_module(module), name, lambda *a, whole=whole, **k: without_one(whole(*a, **k)))
            failure = dof("rebuild", "--week", week.label, home=reported, expect=1).err
        assert f"do not reconcile. {stage}:" in failure
        assert " lost, such as " in failure
        assert report_bytes(reported, week) == good


def test_a_signal_lost_on_its_way_to_the_files_fails_the_run(dof, reported, week, monkeypatch):
    gather = publish.gather_report
    monkeypatch.setattr(publish, "gather_report", lambda *a: replace(report := gather(*a), signals=report.signals[1:]))
    failure = dof("rebuild", "--week", week.label, home=reported, expect=1).err
    assert "do not reconcile. the report's rankings:" in failure


def test_a_damaged_file_is_never_published(dof, reported, week, monkeypatch):
    good, write = report_bytes(reported, week), report_folder.write_whole
    damages = {
        "audit.csv": lambda content: content[: content.rindex(b"\n", 0, -2)],
        "signals.xlsx": lambda content: content[: len(content) // 2],
        "deck.pptx": lambda content: b"",
    }
    for name, damage in damages.items():

        def damaging(file, content, name=name, damage=damage):
            write(file, damage(content) if file.name == name else content)

        monkeypatch.setattr(report_folder, "write_whole", damaging)
        assert f"do not reconcile. {name}:" in dof("rebuild", "--week", week.label, home=reported, expect=1).err
        assert report_bytes(reported, week) == good


def test_reports_run_alone_verify_their_inputs_and_the_check_sees_later_damage(definitions, reported, week):
    def run(*assets):
        return definitions.resolve_job_def("weekly_report").execute_in_process(
            {"resources": {"home": {"config": {"path": str(reported.path)}}}},
            partition_key=week.key,
            asset_selection=list(map(dg.AssetKey, assets)),
            raise_on_error=False,
        )

    assert run("reports").success
    reported.tables.write(RANKINGS, week.monday, reported.tables.read(RANKINGS, week.monday)[1:])
    assert not run("reports").success
    folder = reported.reports.of(week.monday)
    assert report_folder.damaged_files(folder) == []
    (folder / "audit.csv").write_text("company\n")
    assert report_folder.damaged_files(folder) == ["audit.csv"]
