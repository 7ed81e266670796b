"""The judge, measured against the analysts' decisions on a home's own weeks."""

from collections import Counter
from functools import partial

from dof_core.catalog import CLUSTERS
from dof_core.model.errors import BadInput
from dof_core.review.precedence import decided
from dof_core.review.scores import measures_of, tally
from dof_core.signals.ranking import rank
from dof_pipeline.judging.events import OpenCases, judge_events
from dof_pipeline.judging.verdicts import judge_cases
from dof_pipeline.review.applying import decisions_in_force
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home
from dof_resources.runtime.progress import Silent


def score_reviewed_weeks(home: Home) -> dict[str, float | int]:
    """Every week with a decision in it. Stored verdicts are used, so no LLM is asked."""
    _, by_event = decisions_in_force(home.ledger)
    judge, settings = partial(judge_cases, home, progress=Silent(), stored_only=True), home.settings.report
    counts: Counter[str] = Counter()
    for monday in home.tables.partitions(CLUSTERS):
        events = home.tables.read(CLUSTERS, monday)
        if any(event.status == "open" and event.event_id in by_event for event in events):
            subjects = subjects_of_week(home.ledger, monday)
            judged = judge_events(OpenCases(home.ledger, home.tables, home.settings, monday, subjects, events), judge)
            reviewed = [decided(event, by_event.get(event.event_id, ()), home.taxonomy) for event in judged]
            unreviewed = rank(judged, home.taxonomy.verticals, settings, subjects)
            counts += tally(unreviewed, reviewed, settings.picks_per_vertical) + Counter(weeks=1)
    if not counts:
        raise BadInput("No week has been reviewed yet. Fill in a week's review.xlsx, and run `dof review import`.")
    return {"weeks": counts["weeks"], "picks": counts["picks"], "signals": counts["signals"], **measures_of(counts)}
