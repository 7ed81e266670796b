"""What DOF learns from review: the labels decide a span's first two weeks, and its third is scored before and after.

    python -m benchmarks.learning SPAN_FOLDER HOME

HOME has run the span's weeks, with each headline at an address that ends in its id. It is copied, and stays as it is.
"""

import argparse
import csv
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from dof_core.catalog import CLASSIFIED_EVENTS, RANKINGS
from dof_resources.home import Home
from dof_resources.runtime.keys import Keys
from training.weeks import read_rows

COLUMNS = ("Event ID", "Decision", "Reason", "Category", "Strength")


class Labels:
    def __init__(self, span):
        events = read_rows(span / "events.jsonl.gz")
        self._events = {(e["company"], key): e for part in ("mentions", "reports") for e in events for key in e[part]}

    def of(self, event):
        """The labelled event that its headline tells or mentions, or else that most of its copies do."""
        first, *rest = (self._events.get((event.company, headline_id(one))) for one in (event, *event.copies))
        return first or max(filter(None, rest), key=rest.count, default=None)


def headline_id(copy):
    return copy.link.rstrip("/").rpartition("/")[2]


def decision(event, label, told):
    """The cells that an analyst who knows the labels fills in. `told` are the labelled events already accepted."""
    is_new = label and label["timing"] == "new" and label["id"] not in told
    if event.status == "rejected" and not (is_new and headline_id(event) in label["reports"]):
        return None
    if not is_new:
        return "reject", "not for us" if not label else "" if label["timing"] == "rumour" else "old news"
    told.add(label["id"])
    category = label["category"] if label["category"] != event.category else ""
    is_misrated = event.status == "rejected" or abs(label["strength"] - event.strength) > 1
    return "accept", "", category, label["strength"] if is_misrated else ""


def review(home, mondays, labels):
    rows, told = {}, set()
    for monday in mondays:
        events = home.tables.read(CLASSIFIED_EVENTS, monday)
        for event in sorted(events, key=lambda e: (e.status != "valid", e.status != "held", -e.origins)):
            if event.status in {"valid", "held", "rejected"} and (cells := decision(event, labels.of(event), told)):
                rows[event.event_id] = event.event_id, *cells
    with (sheet := home.path / "filled.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows.values()])
    command = [sys.executable, "-m", "dof_cli", "review", "import", sheet, "--home", home.path]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return len(rows)


def score(home, monday, labels, told_before):
    """A signal is right if it is a new event of its category, and no repeat."""
    count, told = Counter(), set(told_before)
    for signal in sorted(home.tables.read(RANKINGS, monday), key=lambda signal: not signal.pick):
        is_shown, label = signal.pick or signal.status == "valid", labels.of(signal)
        count.update(signals=is_shown, held=not is_shown, picks=signal.pick)
        if is_shown and label and label["timing"] == "new" and label["id"] not in told:
            told.add(label["id"])
            is_right = label["category"] == signal.category
            count.update(
                right=is_right, right_picks=is_right and signal.pick and signal.strength - label["strength"] < 2
            )
    share = count["right"] / count["signals"]
    return "{right} of {signals} signals right ({0:.3f}), {right_picks} of {picks} picks, {held} held".format(
        share, **count
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("span", type=Path)
    parser.add_argument("home", type=Path)
    options = parser.parse_args()
    Keys.forget()
    labels = Labels(options.span)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(shutil.copytree(options.home, Path(folder, "home")))
        *reviewed, third = home.reports.weeks()[:3]
        signals = (s for monday in reviewed for s in home.tables.read(RANKINGS, monday) if s.status == "valid")
        told = {label["id"] for label in map(labels.of, signals) if label}
        print(f"{options.span.name}, unreviewed: {score(home, third, labels, told)}")
        decisions = review(home, reviewed, labels)
        print(f"{options.span.name}, after {decisions} decisions: {score(Home(home.path), third, labels, told)}")


if __name__ == "__main__":
    main()
