"""Writes a small home with a reported week and two decisions, as `<the ledger's format>.zip` beside this file."""

import os
import shutil
import tempfile
from pathlib import Path

from dof_cli.runner import rebuild_week, run_week
from dof_core.catalog import RANKINGS
from dof_demo.home import write_home
from dof_demo.server import serve
from dof_demo.world import World
from dof_pipeline.review.decisions import import_review
from dof_resources.home.backup import write_backup
from dof_resources.ledger.formats import format_of
from dof_resources.runtime.keys import Keys
from dof_resources.runtime.progress import Silent


def write_old_home(scratch: Path) -> Path:
    world = World(accounts=2, weeks=2, styles=("rss", "listing"))
    home = write_home(world, scratch / "home", {"collect": {"browser": {"instances": 0}}})
    Keys.forget()
    with serve(world) as web:
        os.environ.update(web.environment)
        run_week(home, world.last_week)
    first, second, *_ = home.tables.read(RANKINGS, world.last_week.monday)
    rows = f"{first.event_id},reject,,Chloé\n{second.event_id},accept,5,Chloé\n"
    (sheet := scratch / "review.csv").write_text(f"Event ID,Decision,Strength,Analyst\n{rows}", encoding="utf-8")
    import_review(home, sheet)
    rebuild_week(home, world.last_week)
    for large in (home.path / "dagster", home.path / "reports" / "revisions"):
        shutil.rmtree(large)
    file = Path(__file__).with_name(f"{format_of(home.ledger_file)}.zip")
    write_backup(home, file, Silent())
    home.ledger.close()
    return file


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(f"Wrote {write_old_home(Path(folder))}")
