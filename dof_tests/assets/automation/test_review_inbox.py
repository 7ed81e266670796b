import os
from datetime import date

from dof_core.model.errors import DofError
from dof_pipeline.review import inbox
from dof_tests.support.command_fixtures import report_rows


def drop(home, name, event_id, decision):
    home.review_inbox.mkdir(exist_ok=True)
    (sheet := home.review_inbox / name).write_text(f"Event ID,Decision\n{event_id},{decision}\n")
    os.utime(sheet, (0, len([*home.review_inbox.glob("*.csv")])))


def signals(home, week):
    return [row["event_id"] for row in report_rows(home, week, "signals.csv")]


def test_a_sheet_that_was_moved_gets_its_rebuild_whatever_becomes_of_later_ones(daemon, reported, week, monkeypatch):
    from dof_assets.automation import tasks

    first, second, third, *_ = signals(reported, week)
    drop(reported, "good.csv", first, "reject")
    drop(reported, "bad.csv", second, "perhaps")
    drop(reported, "unlucky.csv", third, "reject")
    import_review = inbox.import_review

    def locked_at_the_last(home, file):
        if file.name == "unlucky.csv":
            raise DofError("The ledger is locked.")
        return import_review(home, file)

    with monkeypatch.context() as patch:
        patch.setattr(inbox, "import_review", locked_at_the_last)
        (importing,) = daemon.tick_and_run("review_inbox")
    told = importing.get_step_failure_events()[0].event_specific_data.error.message
    assert "bad.csv was refused" in told
    assert "The ledger is locked" in told
    assert "perhaps" in next(reported.review_inbox.glob("refused/*.txt")).read_text()
    assert [sheet.name for sheet in inbox.waiting_sheets(reported.review_inbox)] == ["unlucky.csv"]

    (lock := reported.reports.of(week.monday) / "~$review.xlsx").touch()
    assert [run.success for run in daemon.tick_and_run("review_inbox")] == [True, False]
    lock.unlink()
    assert [run.success for run in daemon.tick_and_run("review_inbox")] == [True]
    assert not {first, third} & set(signals(reported, week))
    assert second in signals(reported, week)

    drop(reported, "again.csv", second, "reject")
    daemon.tick_and_run("review_inbox")
    lock.touch()
    assert [run.success for run in daemon.tick_and_run("review_inbox")] == [False]
    assert "is open in a spreadsheet program" in daemon.tick("review_inbox").skip_message
    lock.unlink()
    monkeypatch.setattr(tasks, "LONGEST_WAIT_MINUTES", 0)
    assert [run.success for run in daemon.tick_and_run("review_inbox")] == [True]
    assert second not in signals(reported, week)

    drop(reported, "typo.csv", second, "perhaps")
    assert [run.success for run in daemon.tick_and_run("review_inbox")] == [False]
    told = daemon.tick("review_inbox").skip_message
    assert "typo.csv was refused" in told
    assert "perhaps" in told


def test_a_debt_outlives_a_rebuild_that_began_before_it_and_passes_to_the_next_week(tmp_path):
    owed, weeks = inbox.OwedRebuilds(tmp_path), [date(2026, 12, day) for day in (7, 14, 21)]
    owed.add(weeks[:1])
    begun = owed.debts()[weeks[0]]
    owed.add(weeks[:1])
    owed.settle(weeks[0], begun, weeks)
    assert list(owed.debts()) == weeks[:2]
    for week in weeks:
        assert min(owed.debts()) == week
        owed.settle(week, owed.debts()[week], weeks)
    assert not owed.debts()
