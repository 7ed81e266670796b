"""A week's files. The same report gives the same bytes."""

from collections.abc import Callable
from functools import partial

from dof_core.render.report import Report

Begin = Callable[[Callable[[], bytes]], Callable[[], bytes]]
"""Starts a call, perhaps in another process, and gives the function that waits for its result."""


def render_files(report: Report, begin: Begin = lambda call: call) -> dict[str, bytes]:
    # Imported here, so that commands which write no report do not load the Office libraries.
    from dof_core.render.dashboard.page import render_dashboard
    from dof_core.render.deck.slides import render_deck
    from dof_core.render.figures import count_week
    from dof_core.render.handoff.crm import crm_table
    from dof_core.render.handoff.owner_digests import render_owner_digests
    from dof_core.render.sheets.review_sheet import review_tables
    from dof_core.render.sheets.table import write_csv
    from dof_core.render.sheets.tables import audit_table, page_changes_table, signals_table
    from dof_core.render.sheets.workbook import write_workbook

    # These two are half of the work.
    audit_book = begin(partial(write_workbook, [audit := audit_table(report)], report.week))
    review_book = begin(partial(write_workbook, review_tables(report), report.week))
    figures = count_week(report)
    files = {"deck.pptx": render_deck(report, figures), "dashboard.html": render_dashboard(report, figures)}
    tables = {"signals": signals_table(report)}
    if report.page_changes:
        tables["page_changes"] = page_changes_table(report)
    for name, table in tables.items():
        files[f"{name}.xlsx"] = write_workbook([table], report.week)
        files[f"{name}.csv"] = write_csv(table)
    files["audit.csv"] = write_csv(audit)
    files["crm.csv"] = write_csv(crm_table(report))
    files |= render_owner_digests(report, figures)
    return files | {"audit.xlsx": audit_book(), "review.xlsx": review_book()}
