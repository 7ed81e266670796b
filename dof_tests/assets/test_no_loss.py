"""No command takes away what a user has without saying so."""

import gzip

import duckdb
import pytest

from dof_tests.support.command_fixtures import report_rows


def test_a_command_replaces_only_files_of_its_own_kind(dof, reported, week, tmp_path):
    pick = report_rows(reported, week, "signals.csv")[0]
    (tmp_path / "r.csv").write_text(f"Event ID,Decision\n{pick['event_id']},accept\n")
    dof("review", "import", tmp_path / "r.csv", home=reported)
    commands = [("review", "export"), ("export", "--week", week.label), ("sql", "--snapshot"), ("backup",)]
    files = {command: tmp_path / f"{command[0]}.out" for command in commands}
    for command, file in [*files.items()] * 2:
        dof(*command, file, home=reported)
    (theirs := tmp_path / "theirs.duckdb").write_bytes(files[commands[2]].read_bytes())
    with duckdb.connect(theirs) as database:
        database.execute("CREATE TABLE my_notes AS SELECT 1")
    (rows := tmp_path / "mine.jsonl").write_text('{"id": "1", "title": "Labelled by hand"}\n')
    others = [*files.values(), theirs, rows, reported.reports.of(week.monday) / "review.xlsx"]
    before = [file.read_bytes() for file in others]
    for command, own in files.items():
        for file in {*others, tmp_path} - {own}:
            assert "is there already" in dof(*command, file, home=reported, expect=2).err
    assert [file.read_bytes() for file in others] == before


def test_a_run_on_another_list_says_what_it_takes_out_of_the_report(dof, reported, week, tmp_path):
    signal = report_rows(reported, week, "signals.csv")[0]
    lines = (reported.path / "accounts.csv").read_text("utf-8").splitlines()
    (tmp_path / "try.csv").write_text("\n".join(line for line in lines if signal["company"] not in line), "utf-8")
    said = " ".join(dof("run", "--week", week.label, "--accounts", tmp_path / "try.csv", home=reported).out.split())
    assert f"took out 1 account ({signal['company']})" in said
    assert f"{signal['company']}: {signal['headline']}" in said
    assert "took out" not in dof("run", "--week", week.label, home=reported).out


@pytest.mark.parametrize("content", [b"[" * 300_000, b"WARC/1.1" + b" " * 300_000], ids=["json", "one line"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_wrong_replay_file_is_refused_by_its_opening(dof, tmp_path, content, pack):
    (tmp_path / "week.warc").write_bytes(pack(content))
    refusal = dof("run", "--replay", tmp_path / "week.warc", "--home", tmp_path / "home", expect=2).err
    assert "opens with no WARC record" in refusal
