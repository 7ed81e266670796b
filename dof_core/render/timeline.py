"""An account's entries over the weeks, as its panel and its brief list them."""

from dof_core.language.display import label
from dof_core.render import wording
from dof_core.signals.insights import PastSignal

SIGNALS, RUMOURS, HELD, CHANGES = SECTIONS = ("Signals", "Rumours", "Held for review", "Page changes")


def section_of(entry: PastSignal) -> str:
    if entry.is_rumour:
        return RUMOURS
    return {"held": HELD, "open": CHANGES}.get(entry.status, SIGNALS)


def about(entry: PastSignal) -> str:
    """`Leadership, strength 4`, or `Pricing page`."""
    if entry.status == "open":
        return f"{label(entry.category)} page"
    return label(entry.category) + f", strength {entry.strength}" * bool(entry.strength)


def marks(entry: PastSignal) -> list[str]:
    return ["Pick"] * entry.pick + [mark for mark in wording.cautions(entry) if mark != HELD]
