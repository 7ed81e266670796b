from dataclasses import replace

from dof_cli.summary import show_week
from dof_core.catalog import RANKINGS
from dof_tests.support.command_fixtures import report_bytes, report_rows


def test_a_playbook_is_tried_without_publishing_and_then_changes_the_picks(dof, reported, week):
    def picks():
        return {row["event_id"]: row for row in report_rows(reported, week, "signals.csv") if row["pick"]}

    assert "no starter playbook" in dof("init", "--playbook", "plumbing", home=reported, expect=2).err
    before, published = picks(), report_bytes(reported, week)
    playbook = reported.path / "playbook.yaml"
    playbook.write_text("offerings:\n  Results:\n    categories: [finance]\n")
    for command in (("playbook", "try"), ("rebuild", "--week", week.label), ("run", "--week", week.label)):
        assert "playbook.yaml, line 3" in dof(*command, home=reported, expect=2).err

    playbook.write_text("offerings:\n  Launches:\n    categories: [product, financial]\n    buyers: CMO\n")
    shown = dof("playbook", "try", home=reported).out
    assert report_bytes(reported, week) == published
    dof("rebuild", "--week", week.label, home=reported)
    new = [row for key, row in picks().items() if key not in before]
    assert new
    assert f"{len(new)} in, {len(new)} out" in shown
    assert all(row["standing"].startswith("Fits Launches.") and "CMO" in row["angle"] for row in new)


def test_a_week_whose_signals_are_all_too_weak_is_not_called_a_week_without_signals(reported, week, capsys):
    signals = reported.tables.read(RANKINGS, week.monday)
    reported.tables.published.write(RANKINGS, week.monday, [replace(signal, pick=False) for signal in signals])
    show_week(reported.reports, reported.tables, week)
    assert "No signal was strong enough" in capsys.readouterr().out
