"""The daily passes that a team would have made by the time the demo's week is reported."""

from datetime import timedelta

from dof_demo.server import FictionalWeb
from dof_pipeline.subjects import current_subjects
from dof_pipeline.watch.daily import watch_pages
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent

WATCHING = {
    "watch": {"enabled": True, "surfaces": ["leadership", "pricing", "products", "locations", "jobs", "legal_terms"]}
}
_ACCOUNTS = 16
"""Those after them have the slow and broken sites, which the news already shows."""


def watch_last_week(home: Home, web: FictionalWeb) -> None:
    """One look on the eve of the week, which is the baseline, and one on its last day."""
    week, today = web.world.last_week, web.world.today
    watched = {company.website for company in web.world.companies[:_ACCOUNTS]}
    subjects = [subject for subject in current_subjects(home) if subject.website in watched]
    for midnight in (week.start, week.end):
        evening = midnight - timedelta(hours=2)
        web.move_to(evening.date())
        watch_pages(home, subjects, evening, Silent())
    web.move_to(today)
