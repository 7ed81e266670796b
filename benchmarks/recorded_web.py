"""Whole runs over recorded real sites: is each post `in_window` in the audit of its own week?

python -m benchmarks.recorded_web FOLDER PERIOD FIRST LAST
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

from dof_core.model.urls import canonical_url
from dof_core.model.week import Week


def in_window(home: Path, week: Week) -> set[tuple[Week, str]]:
    with (home / "reports" / week.key / "audit.csv").open(encoding="utf-8-sig", newline="") as file:
        return {(week, canonical_url(row["url"])) for row in csv.DictReader(file) if row["window"] == "in_window"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, kind in (("folder", Path), ("period", str), ("first", Week.parse), ("last", Week.parse)):
        parser.add_argument(name, type=kind)
    parser.add_argument("--home", type=Path, help="Keep the run's home here.")
    given = parser.parse_args()
    stem, weeks = given.folder / given.period, list(given.first.through(given.last))
    posts = [json.loads(line) for line in Path(f"{stem}.posts.jsonl").read_bytes().splitlines()]
    recorded = {canonical_url(post["url"]): Week.containing(date.fromisoformat(post["date"])) for post in posts}

    with tempfile.TemporaryDirectory() as scratch:
        home, started = given.home or Path(scratch), time.perf_counter()
        options = {"home": home, "replay": f"{stem}.warc.gz", "accounts": f"{stem}.accounts.csv"}
        options |= {"week": given.first.key, "to": given.last.key}
        command = [sys.executable, "-m", "dof_cli", "run", *(f"--{name}={value}" for name, value in options.items())]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - started
        found = {(week, url) for each in weeks for week, url in in_window(home, each) if url in recorded}

    true = {(week, url) for url, week in recorded.items() if week in weeks}
    right = len(found & true)
    print(f"{len(weeks)} weeks in {seconds:.0f} s: recall {right}/{len(true)}, precision {right}/{len(found)}")
    for label, cases in (("missed", true - found), ("misplaced", found - true)):
        for week, url in sorted(cases):
            print(f"  {label} in {week.label}: {url}")


if __name__ == "__main__":
    main()
