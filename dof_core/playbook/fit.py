"""Each signal's offering, how well it fits, and a line on the angle and whom to call."""

from collections.abc import Sequence
from dataclasses import replace

from dof_core.model.embedding import Embed
from dof_core.model.rows import JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.text import fold, sentence, squeeze
from dof_core.names.matcher import NameMatcher
from dof_core.playbook.buyers import new_buyer
from dof_core.playbook.file import Offering, Playbook
from dof_core.playbook.triggers import MATCH_FROM, TriggerMatcher
from dof_core.signals.embedded.reading import Encode
from dof_core.signals.masked_titles import TitleMasker
from dof_core.signals.ranking import is_ranked

DIRECT_FIT, CATEGORY_FIT = 2, 1
_WORK_AWARDED = {"alliance", "contract_win", "licence", "system_migration"}


def apply_playbook(
    events: Sequence[JudgedEvent], playbook: Playbook, accounts: Sequence[Subject], embed: Embed, encode: Encode
) -> list[JudgedEvent]:
    """An event whose `fit_by` is `llm` already holds that judge's word on the triggers, and keeps it."""
    signals = list(filter(is_ranked, events))
    triggered = _triggered([s for s in signals if s.fit_by != "llm"], playbook, accounts, embed, encode)
    competitors = NameMatcher(Subject(id=name, name=name) for name in playbook.competitors)
    fitted = {
        signal.event_id: _with_competitor(_with_fit(signal, playbook, triggered.get(signal.event_id)), competitors)
        for signal in signals
    }
    return [fitted.get(event.event_id) or without_fit(event) for event in events]


def without_fit(event: JudgedEvent) -> JudgedEvent:
    return replace(event, offering="", fit=0, angle="", competitor="", fit_by="", trigger="")


def _triggered(
    signals: Sequence[JudgedEvent], playbook: Playbook, accounts: Sequence[Subject], embed: Embed, encode: Encode
) -> dict[str, tuple[str, str]]:
    """For each signal that matches one, the offering and its trigger."""
    triggers = [(name, trigger) for name, offering in playbook.offerings.items() for trigger in offering.triggers]
    if not (triggers and signals):
        return {}
    matcher = TriggerMatcher([trigger for _, trigger in triggers], embed, encode)
    scored = zip(signals, matcher.scores(signals, TitleMasker(accounts)), strict=True)
    return {signal.event_id: triggers[int(row.argmax())] for signal, row in scored if row.max() >= MATCH_FROM}


def _with_fit(signal: JudgedEvent, playbook: Playbook, triggered: tuple[str, str] | None) -> JudgedEvent:
    if signal.fit_by == "llm" and signal.offering in playbook.offerings:
        angle = signal.angle or _angle(playbook.offerings[signal.offering], signal)
        return replace(signal, fit=DIRECT_FIT, angle=angle)
    signal = without_fit(signal)
    # The offering whose trigger matched has the first claim on a new buyer too.
    offerings = sorted(playbook.offerings.items(), key=lambda item: item[0] != (triggered and triggered[0]))
    for name, offering in offerings:
        if role := new_buyer(signal, offering.buyers):
            angle = _angle(offering, signal, f"the new {role}")
            return replace(signal, offering=name, fit=DIRECT_FIT, angle=angle, fit_by="buyer")
    if triggered:
        name, trigger = triggered
        angle = _angle(playbook.offerings[name], signal)
        return replace(signal, offering=name, fit=DIRECT_FIT, angle=angle, fit_by="trigger", trigger=trigger)
    for name, offering in offerings:
        if {signal.category, f"{signal.category}/{signal.subtype}"}.intersection(offering.categories):
            angle = _angle(offering, signal)
            return replace(signal, offering=name, fit=CATEGORY_FIT, angle=angle, fit_by="category")
    return signal


def _angle(offering: Offering, signal: JudgedEvent, whom: str = "") -> str:
    *others, last = offering.buyers or ("",)
    roles = f"the {', '.join(others)} or {last}" if others else last and f"the {last}"
    call = f"Call {whom or roles or f'the executive who leads this at {signal.company}'}"
    return " ".join(map(sentence, filter(None, (squeeze(offering.description), call))))


def _with_competitor(signal: JudgedEvent, competitors: NameMatcher) -> JudgedEvent:
    """Work that the account gave to a competitor. Where the account is the supplier, nobody has won anything of it."""
    if signal.subtype not in _WORK_AWARDED or signal.role == "supplier":
        return signal
    named = set().union(*map(competitors.named_in, (signal.title, *signal.counterparties)))
    if not (rivals := sorted(name for name in named if not fold(signal.company).startswith(fold(name)))):
        return signal
    won = f"A competitor's win: {rivals[0]} has this work."
    advice = signal.angle or "Ask what it leaves out, and when it comes up for renewal."
    return replace(signal, competitor=rivals[0], angle=f"{won} {advice}")
