"""Reports that the tests of several files share."""

import shutil
import subprocess
from dataclasses import replace

import pytest

from benchmarks.sample_reports import sample_report
from dof_core.model.subjects import Subject
from dof_core.reconcile.health import coverage_finding
from dof_core.signals.ranking import rank
from dof_core.topics.rows import TopicVolume

HOSTILE = [
    "Velmora opens\x0bnew depot",
    "Velmora renews fleet\x00 lease\x1b",
    "=1+1 offer returns for small shippers",
    "+12% parcel volume in November",
    "-3 days: customs wait falls at Port Ansel",
    "\t@SUM(A1:A9)",
    '</script><script>window.hacked = 1</script><img src="x" onerror="window.hacked = 1"><!--',
    "<r><t>rich</t></r>",
    "A_x0041_ & B \ud800 \uffff \u202eevil",
]
SHOWN = [
    "Velmora opens new depot",
    "Velmora renews fleet lease",
    *HOSTILE[2:5],
    "@SUM(A1:A9)",
    *HOSTILE[6:8],
    "A_x0041_ & B evil",
]


def with_events(report, events):
    return replace(report, events=events, signals=rank(events, report.taxonomy.verticals, report.settings))


def eventful_report():
    """A week with something for every part of the dashboard. The first account has a whole story."""
    report = sample_report(accounts=80, events=200, urls=700)
    first, sister, *others = report.subjects
    accounts = [replace(first, ticker="VLMX"), replace(sister, parent=first.name), *others]
    topic = Subject(id="theme-cooling", name="Liquid cooling", kind="theme", group="Data centres")
    own = {"subject_id": first.id, "company": first.name, "vertical": first.vertical}
    moved = [next(event for event in report.events if event.status == status) for status in ("held", "valid")]
    events = [replace(event, **own) if event in moved else event for event in report.events]
    rumour = replace(
        report.history[0],
        subject_id=first.id,
        timing="rumour",
        pick=False,
        title="It eyes a rival",
        counterparties=("Blue River",),
    )
    coverage = [
        replace(row, state="failed", reason=f"{row.subject_id}.example answered {503 if n % 2 else 404}.")
        if row.source == "newsroom" and n < 69 * 3
        else replace(row, state="quiet", reason="")
        for n, row in enumerate(report.coverage)
    ]
    lines = {"before": "Ana Ruiz, CFO\nBen Okafor, CIO", "after": "Ana Ruiz, CEO\nBen Okafor, CIO"}
    changes = [replace(change, review=("low_confidence",) * (n < 4)) for n, change in enumerate(report.page_events)]
    changes[0] = replace(changes[0], subject_id=first.id, company=first.name, **lines)
    volume = TopicVolume(
        subject_id=topic.id, topic=topic.name, kind="theme", topic_group=topic.group, day=report.week.monday
    )
    spike = replace(volume, stories=30, compared=30, usual=2.0, spike=True, new_spike=True, sources=("gdelt",))
    return replace(
        with_events(report, events),
        subjects=[*accounts, topic],
        history=[rumour, *report.history[1:]],
        coverage=coverage,
        page_events=changes,
        volumes=[spike],
        topic_events=[replace(report.picks[0], event_id="story", subject_id=topic.id, kind="theme")],
        warnings=[*coverage_finding(coverage, 1).warnings, *(f"This is warning {n}." for n in range(2, 7))],
    )


def with_text(texts, link="javascript:window.hacked=1"):
    """A report of one pick for each text, which stands in every field that comes from outside."""
    report = sample_report(
        accounts=len(texts), events=40, urls=0, past_weeks=2, past_signals=9, page_changes=len(texts)
    )
    valid = [event for event in report.events if event.status == "valid"]
    fields = ("company", "owner", "title", "headline", "summary", "why_it_matters", "evidence", "amount", "subtype")
    subjects = [replace(subject, name=text, owner=text) for subject, text in zip(report.subjects, texts, strict=True)]
    events = [
        replace(
            event,
            **dict.fromkeys(fields, subject.name),
            subject_id=subject.id,
            vertical=subject.vertical,
            link=link,
            counterparties=(subject.name,),
            copies=tuple(replace(copy, link=link, outlet=subject.name) for copy in event.copies),
        )
        for event, subject in zip(valid, subjects, strict=False)
    ]

    def each(rows, *names, **same):
        return [replace(row, **dict.fromkeys(names, text), **same) for row, text in zip(rows, texts, strict=False)]

    return replace(
        with_events(report, events),
        subjects=subjects,
        audit=each(report.audit, "company", "title", "reason", url=link),
        coverage=each(report.coverage, "company", "reason", state="failed"),
        page_events=each(report.page_events, "company", "title", "summary", "before", "after", url=link),
        history=each(report.history, "title", link=link),
        warnings=texts,
    )


def through_libreoffice(path, extension):
    """The file as LibreOffice saves it."""
    if not (program := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    out, profile = path.parent / "saved", (path.parent / "profile").as_uri()
    command = [program, f"-env:UserInstallation={profile}", "--headless", "--convert-to", extension, "--outdir", out]
    subprocess.run([*command, path], check=True, capture_output=True, timeout=300)
    return (out / f"{path.stem}.{extension}").read_bytes()
