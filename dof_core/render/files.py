"""A week's files. The same report gives the same bytes."""

from dof_core.model.week import Week
from dof_core.render.dashboard.page import render_dashboard
from dof_core.render.deck.slides import render_deck
from dof_core.render.figures import count_week
from dof_core.render.handoff.crm import crm_table
from dof_core.render.handoff.owner_digests import render_owner_digests
from dof_core.render.report import Report
from dof_core.render.sheets.review_sheet import review_tables
from dof_core.render.sheets.table import OutputTable, write_csv
from dof_core.render.sheets.tables import audit_table, page_changes_table, signals_table
from dof_core.render.sheets.workbook import write_workbook


def render_files(report: Report) -> dict[str, bytes]:
    figures = count_week(report)
    return {
        "deck.pptx": render_deck(report, figures),
        "dashboard.html": render_dashboard(report, figures),
        **_both_formats("signals", signals_table(report), report.week),
        **(_both_formats("page_changes", page_changes_table(report), report.week) if report.page_changes else {}),
        **_both_formats("audit", audit_table(report), report.week),
        "crm.csv": write_csv(crm_table(report)),
        **render_owner_digests(report, figures),
        "review.xlsx": write_workbook(review_tables(report), report.week),
    }


def _both_formats(stem: str, table: OutputTable, week: Week) -> dict[str, bytes]:
    return {f"{stem}.xlsx": write_workbook([table], week), f"{stem}.csv": write_csv(table)}
