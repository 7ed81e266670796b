import json
import shutil
from collections import Counter

import dagster as dg
import pytest
import yaml

from dof_core.catalog import CLASSIFIED_EVENTS, TABLES
from dof_core.model.urls import canonical_url
from dof_demo.faults import Faults
from dof_demo.home import write_home
from dof_tests.support.command_fixtures import manifest, report_bytes, report_rows


def tables_of(home, week):
    return {
        table.name: home.tables.read(table, week.monday)
        for table in TABLES
        if week.monday in home.tables.partitions(table)
    }


def test_a_week_is_found_dated_merged_and_shown_in_the_ui(reported, world, week):
    audit = report_rows(reported, week, "audit.csv")
    assert max(Counter((row["company"], canonical_url(row["url"])) for row in audit).values()) == 1
    rows = {canonical_url(row["url"]): row for row in audit}
    releases = [d for d in world.documents(kinds=("release",), start=week.monday, end=week.sunday) if d.dated]
    assert releases
    for release in releases:
        row = rows[canonical_url(release.url)]
        assert (row["window"], row["published"]) == ("in_window", release.day.isoformat())
    stories = {(release.story.key, rows[canonical_url(release.url)]["event_id"]) for release in releases}
    assert len(stories) == len(dict(stories)) == len({event_id for _, event_id in stories})
    assert manifest(reported, week)["status"] == "complete"

    with dg.DagsterInstance.from_config(str(reported.path / "dagster")) as instance:
        for name in ("raw_documents", "dated_documents", "clusters", "classified_events", "rankings", "reports"):
            made = instance.get_latest_materialization_event(dg.AssetKey(name)).asset_materialization
            assert made.partition == week.key
            assert made.metadata["dagster/row_count"].value > 0


def test_a_finished_week_again_asks_nobody_and_changes_nothing(dof, home, week, fictional_web, llm_server, monkeypatch):
    llm_server.configure(home)
    llm_server.answer = lambda asked: {"category": "acquisition"} if "category" in asked.schema["properties"] else {}
    dof("run", "--week", week.label, home=home)
    events = home.tables.read(CLASSIFIED_EVENTS, week.monday)
    assert {event.judge for event in events if event.status == "valid"} == {"anthropic"}
    assert manifest(home, week)["cost"]["dollars"] > 0
    before = tables_of(home, week), report_bytes(home, week), len(llm_server.asked)

    fictional_web.clear_requests()
    dof("run", "--week", week.label, home=home)
    assert not [visit for visit in fictional_web.requests() if fictional_web.world.document_at(visit.url)]
    assert (tables_of(home, week), report_bytes(home, week), len(llm_server.asked)) == before
    assert not (home.reports.root / "revisions").exists()

    monkeypatch.delenv("ANTHROPIC_API_KEY")  # An analyst's shell.
    settings = yaml.safe_load((home.path / "settings.yaml").read_bytes())
    (home.path / "settings.yaml").write_text(yaml.safe_dump(settings | {"llm": {"provider": "auto"}}))
    dof("rebuild", "--week", week.label, home=home)
    assert report_bytes(home, week) == before[1]


def test_every_table_is_rebuilt_from_the_ledger_alone(dof, reported, week, fictional_web):
    before = tables_of(reported, week), report_bytes(reported, week)
    reported.tables.published.file(CLASSIFIED_EVENTS, week.monday).write_bytes(b"PAR1 cut short")
    assert "dof rebuild" in dof("sql", "FROM classified_events", home=reported, expect=1).err
    shutil.rmtree(reported.tables_folder)
    fictional_web.clear_requests()
    dof("rebuild", "--week", week.label, home=reported)
    assert (tables_of(reported, week), report_bytes(reported, week)) == before
    assert not fictional_web.requests()


def test_small_parts_and_a_helper_process_give_the_same_tables_and_files(dof, reported, week, monkeypatch):
    before = tables_of(reported, week), report_bytes(reported, week)
    for size in (
        "dof_assets.weekly.dated_documents._DATED_AT_ONCE",
        "dof_assets.weekly.clusters._MERGED_AT_ONCE",
        "dof_pipeline.judging.verdicts._JUDGED_AT_ONCE",
        "dof_pipeline.publishing.publish._WORTH_A_HELPER",
    ):
        monkeypatch.setattr(size, 3)
    dof("rebuild", "--week", week.label, home=reported)
    assert (tables_of(reported, week), report_bytes(reported, week)) == before


def test_an_exported_week_replays_to_the_same_result(dof, reported, week, fictional_web, tmp_path):
    archive, other = tmp_path / "week.warc.gz", type(reported)(tmp_path / "other")
    dof("export", "--week", week.label, archive, home=reported)
    other.path.mkdir()
    shutil.copy(reported.path / "settings.yaml", other.path)
    fictional_web.clear_requests()
    dof("run", "--week", week.label, "--replay", archive, "--accounts", reported.path / "accounts.csv", home=other)
    assert not fictional_web.requests()
    for name in ("signals.csv", "audit.csv"):
        assert report_rows(other, week, name) == report_rows(reported, week, name)


def test_a_source_that_was_read_is_not_called_unused_once_it_is_turned_off(dof, world, week, fictional_web, tmp_path):
    reported = write_home(world, tmp_path / "news", {"collect": {"browser": {"instances": 0}}})
    dof("run", "--week", week.label, home=reported)

    def coverage():
        return json.loads((reported.reports.of(week.monday) / "manifest.json").read_bytes())["coverage"]

    before, file = coverage(), reported.path / "settings.yaml"
    settings = yaml.safe_load(file.read_bytes())
    assert "gdelt" not in before["sources_off"]
    settings["sources"]["gdelt"]["enabled"] = False
    file.write_text(yaml.safe_dump(settings))
    dof("rebuild", "--week", week.label, home=reported)
    assert coverage() == before


def test_one_failing_site_is_named_and_most_failing_fail_the_week(dof, home, world, week, fictional_web):
    fictional_web.set_faults(Faults(down={world.companies[0].host}))
    assert f"newsroom failed for {world.companies[0].name}" in dof("run", "--week", week.label, home=home).out
    with (home.path / "accounts.csv").open("a") as accounts:
        accounts.writelines(f"Gone {name},Technology,http://gone-{name}.example\n" for name in "abcde")
    earlier = week.shifted(-2)
    assert "of 9 accounts could not be reached" in dof("run", "--week", earlier.label, home=home, expect=1).err
    assert not home.reports.of(earlier.monday).exists()


@pytest.mark.parametrize(
    ("words", "files", "message"),
    [
        (["--week", "2026-W60"], {}, "'2026-W60' is not a week"),
        (["--week", "2099-01-05"], {}, "has not ended"),
        (["--week", "2026-W52", "--to", "2026-W50"], {}, "is before"),
        (["--accounts", "absent.csv"], {}, "absent.csv cannot be read"),
        (["--replay", "absent.warc.gz"], {}, "absent.warc.gz"),
        ([], {"accounts.csv": "company,vertical\n,Retail\n"}, "accounts.csv, row 2: the company's name is"),
        ([], {"settings.yaml": "timzone: UTC\n"}, "settings.yaml, line 1: unknown key 'timzone'"),
    ],
)
def test_bad_input_is_refused_before_any_work(dof, home, fictional_web, words, files, message):
    for name, text in files.items():
        (home.path / name).write_text(text)
    assert message in dof("run", *words, home=home, expect=2).err
    assert not fictional_web.requests()
    assert not (home.path / "dagster").exists()
