"""A week's signals in order, by the home's taxonomy, settings, playbook and account list."""

from collections.abc import Sequence
from datetime import date

from dof_core.model.rows import JudgedEvent, Signal
from dof_core.signals.ranking import rank
from dof_pipeline.subjects import subjects_of_week
from dof_resources.home import Home


def rank_week(home: Home, monday: date, events: Sequence[JudgedEvent]) -> list[Signal]:
    accounts = [subject for subject in subjects_of_week(home.ledger, monday) if subject.kind == "account"]
    min_strength = home.playbook.min_strength if home.playbook else 1
    return rank(events, home.taxonomy.verticals, home.settings.report, accounts, min_strength)
