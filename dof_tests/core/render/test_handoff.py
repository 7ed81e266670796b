import csv
import io
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from benchmarks.sample_reports import sample_report
from dof_core.inputs.settings.report import ReportSettings
from dof_core.model.owners import owners_of
from dof_core.model.subjects import Subject
from dof_core.render.figures import count_week
from dof_core.render.handoff.crm import crm_table
from dof_core.render.handoff.owner_digests import render_owner_digests
from dof_core.render.sheets.table import write_csv
from dof_tests.support.report_fixtures import HOSTILE, with_events, with_text


def crm_rows(report):
    return list(csv.DictReader(io.StringIO(write_csv(crm_table(report)).decode())))


def with_ids(prefix):
    report = sample_report()
    ids = {subject.id: f"{prefix}{n:05}" for n, subject in enumerate(report.subjects)}
    events = [replace(event, crm_id=ids[event.subject_id]) for event in report.events]
    return replace(with_events(report, events), subjects=[replace(s, crm_id=ids[s.id]) for s in report.subjects])


def test_salesforce_ids_give_tasks_and_hubspot_ids_notes():
    report = with_ids("001Dn00000")
    pick, task = report.picks[0], crm_rows(report)[0]
    assert (task["WhatId"], task["Subject"], task["Priority"]) == (pick.crm_id, pick.headline, "High")
    assert (task["Status"], task["ActivityDate"]) == ("Not Started", "2027-01-01")
    assert pick.link in task["Description"]
    note = crm_rows(report := with_ids("9"))[0]
    assert (note["Record ID"], note["Activity date"]) == (report.picks[0].crm_id, str(pick.published))
    assert note["Note body"].startswith(pick.headline)


def test_outside_text_stays_text_in_a_note_a_task_and_a_digest():
    report = with_text([*HOSTILE, "=" + "long " * 200])
    assert all(len(row["Subject"]) <= 255 and row["Subject"][0] not in "=+-@" for row in crm_rows(report))
    notes = crm_rows(replace(report, settings=ReportSettings(crm="hubspot")))
    assert all("<" not in row["Note body"].replace("<br>", "") for row in notes)
    for page in render_owner_digests(report, count_week(report)).values():
        assert not LexborHTMLParser(page).css("script, img, style, link, a")


def test_owners_are_told_apart_by_address_and_get_safe_file_names():
    listed = [("Ana Ruiz", "ana@x.example"), ("ana ruiz", ""), ("Li", "a@x.example"), ("Li", "b@x.example")]
    listed += [("../../Ben", ""), ("", "")]
    owners = owners_of([Subject(name=str(n), owner=name, owner_email=to) for n, (name, to) in enumerate(listed)])
    assert [len(owner.accounts) for owner in owners] == [2, 1, 1, 1]
    files = [owner.digest_file for owner in owners]
    assert (files[0], files[3], len(set(files))) == ("owners/ana-ruiz.html", "owners/ben.html", 4)
