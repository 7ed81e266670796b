"""The weeks that a command line names."""

from dof_core.inputs.settings import Settings
from dof_core.model.errors import BadInput
from dof_core.model.week import Week
from dof_resources.home.calendar import last_complete_week


def chosen_weeks(settings: Settings, first: str | None, last: str | None = None) -> list[Week]:
    latest, zone = last_complete_week(settings.timezone), settings.timezone
    if last and not first:
        raise BadInput("--to needs --week, the first week of the range.")
    start = Week.parse(first, zone) if first else latest
    end = Week.parse(last, zone) if last else start
    if max(start, end) > latest:
        raise BadInput(f"Week {max(start, end).label} has not ended. The last complete week is {latest.label}.")
    if end < start:
        raise BadInput(f"--to {end.label} is before --week {start.label}. Swap them.")
    return list(start.through(end))
