"""Reports that the tests of several files share."""

import shutil
import subprocess
from dataclasses import replace

import pytest

from benchmarks.sample_reports import sample_report
from dof_core.signals.ranking import rank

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
