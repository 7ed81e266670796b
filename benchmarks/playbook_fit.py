"""Precision and recall of the starter playbooks' fit on real events.

    python -m benchmarks.playbook_fit SPAN_FOLDER... [--errors]

Each new event of a span is judged by the embedded judge from its reports, and then matched. An event that the judge
rejects fits nothing, and counts against recall. "Signals" are the events that the judge finds valid.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

import yaml

from dof_core.model.rows import Copy, Event
from dof_core.playbook.file import STARTERS, Offering, Playbook, read_playbook, starter_playbook
from dof_core.signals.outcome import judged
from dof_core.signals.verdict import Case, SourceDocument
from dof_pipeline.judging.verdicts import judge_cases
from dof_pipeline.playbook import with_playbook
from dof_resources.home import Home
from dof_resources.runtime.keys import Keys
from dof_resources.runtime.progress import Silent
from training.weeks import read_accounts, read_rows

COPIES = 6
LABELS = yaml.safe_load(Path(__file__).with_name("playbook_labels.yaml").read_bytes())


def playbook_named(name, taxonomy):
    """A starter, or the playbook whose one trigger this is."""
    if name in STARTERS:
        return read_playbook(starter_playbook(name), name, taxonomy)
    return Playbook(offerings={"Only": Offering(triggers=(name,))})


def judged_events(home, span, accounts):
    headlines = {row["id"]: row for row in read_rows(span / "headlines.jsonl.gz")}
    cases = {}
    for event in read_rows(span / "events.jsonl.gz"):
        if event["timing"] == "new" and event["reports"]:
            first, *rest = (headlines[key] for key in event["reports"][:COPIES])
            others = tuple(SourceDocument(row["title"], official=bool(row["own"]), origin=row["host"]) for row in rest)
            told = first["title"], first["text"], date.fromisoformat(first["published"][:10]), bool(first["own"])
            cases[event["id"].rpartition("-")[2]] = Case(accounts[event["company"]], *told, others=others)
    rows = []
    for (number, case), judgement in zip(cases.items(), judge_cases(home, list(cases.values()), Silent()), strict=True):
        about = {"subject_id": case.subject.id, "company": case.subject.name, "published": case.published}
        copies = tuple(Copy(url="", link="", title=s.title, outlet="", published=None, origin="") for s in case.sources)
        event = Event(event_id=number, title=case.title, link="", copies=copies, **about)
        rows.append(judged(event, case.subject, judgement, home.settings.report))
    return rows


def scores(count):
    found = count["right"]
    precision, recall = found / max(found + count["false"], 1), found / max(found + count["missed"], 1)
    return f"precision {precision:.3f}, recall {recall:.3f} ({found + count['missed']} fits)"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("spans", nargs="+", type=Path)
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    Keys.forget()
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for span in options.spans:
            accounts, totals = read_accounts(span.parent), defaultdict(Counter)
            events = judged_events(home, span, accounts)
            for name, numbers in LABELS[span.name].items():
                fits = set(numbers.split())
                for event in with_playbook(
                    home.embedder.embed, playbook_named(name, home.taxonomy), list(accounts.values()), events
                ):
                    if event.fit or event.event_id in fits:
                        result = "missed" if not event.fit else "right" if event.event_id in fits else "false"
                        groups = [name, "all starters", *["all starters, signals"] * (event.status == "valid")]
                        for group in groups if name in STARTERS else ["single triggers"]:
                            totals[group][result] += 1
                        if options.errors and result != "right":
                            print(f"  {result} [{event.status} {event.subtype}] {event.title} | {event.trigger}")
            for group, count in sorted(totals.items()):
                print(f"{span.name} {group}: {scores(count)}")


if __name__ == "__main__":
    main()
