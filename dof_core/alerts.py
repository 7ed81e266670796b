"""What is worth an alert, and its words. An alert is plain text, and its key makes it go out once."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches

from dof_core.inputs.settings.alerts import KINDS, AlertKind, AlertRule
from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.display import counted, day_text, plain, safe_link
from dof_core.language.wordlists import subtypes
from dof_core.model.hashing import digest
from dof_core.model.rows import JudgedEvent, Signal
from dof_core.model.subjects import Subject
from dof_core.model.text import fold
from dof_core.watch.rows import PageEvent

MAX_FOLDED = 25
_MAX_LINE = 2_100
_MAX_HEADLINE = 200
_CLOSING_ROOM = 40
_MENTION = re.compile(r"@(?=[\w&!])")
# A title is not escaped on its way to every service, as a body is.
_NO_MARKUP = str.maketrans("<>[]", "‹›()")
_NOUNS = dict(zip(KINDS, ("failed run", "check", "report", "rule alert", "spike"), strict=True))


@dataclass(frozen=True, slots=True, kw_only=True)
class Alert:
    key: str
    kind: AlertKind
    title: str
    lines: tuple[str, ...] = ()
    day: date | None = None
    """The day or week that it is about."""


def run_failed(run_id: str, cause: str, monday: date | None = None) -> Alert:
    lines = (cause, f"Run {run_id}. Finished work is kept, and running it again goes on from there.")
    return Alert(key=f"run:{run_id}", kind="run_failed", title=f"A run failed{_for(monday)}", lines=lines, day=monday)


def check_failed(check: str, finding: str, monday: date | None = None, *, blocking: bool) -> Alert:
    """The same finding on a re-run is the same alert."""
    title = f"The check {check} {'failed' if blocking else 'warns'}{_for(monday)}"
    return Alert(key=f"check:{digest(title, finding)}", kind="check", title=title, lines=(finding,), day=monday)


def week_picks(monday: date, signals: Iterable[Signal]) -> Alert:
    """A rebuild alerts again only if it picks other events."""
    picks = sorted((signal for signal in signals if signal.pick), key=lambda pick: (pick.vertical, pick.rank))
    lines = tuple(f"{pick.vertical}: {_signal_line(pick)}" for pick in picks) or ("No signal was strong enough.",)
    key = f"picks:{digest(monday, *sorted(pick.event_id for pick in picks))}"
    return Alert(key=key, kind="picks", title=f"{counted(len(picks), 'pick')}{_for(monday)}", lines=lines, day=monday)


def signal_matches(rules: Sequence[AlertRule], events: Iterable[JudgedEvent]) -> list[Alert]:
    """One alert for each valid signal that any rule asks for."""
    wishes = [_Wish(rule, rule.categories, rule.min_strength) for rule in rules if not rule.is_for_pages]
    return [
        _match(event.event_id, f"{event.company}: {event.category}", _signal_line(event), names, event.published)
        for event in events
        if event.status == "valid" and (names := _matching(wishes, event.company, event.category, event.strength))
    ]


def page_matches(rules: Sequence[AlertRule], events: Iterable[PageEvent]) -> list[Alert]:
    """One alert for each change that any rule asks for, however often it was observed."""
    wishes = [_Wish(rule, rule.page_subtypes, rule.min_importance) for rule in rules if rule.is_for_pages]
    return [
        _match(e.event_id, f"{e.company}: {e.subtype}", f"{e.title} {_link(e.url)}", names, e.observed)
        for e in events
        if not e.duplicate_of and (names := _matching(wishes, e.company, e.subtype, e.importance))
    ]


def spike(topic: str, day: date, volume: int, usual: float) -> Alert:
    line = f"{counted(volume, 'story', 'stories')} for {day_text(day)}, against {usual:.1f} as a rule."
    return Alert(key=f"spike:{digest(topic, day)}", kind="spike", title=f"A spike in {topic}", lines=(line,), day=day)


def rule_problems(rules: Sequence[AlertRule], taxonomy: Taxonomy, subjects: Sequence[Subject]) -> list[str]:
    """The names in the rules that nothing can ever match."""
    companies = [subject.name for subject in subjects]
    return [
        f"The alert rule '{rule.name}' names the unknown {noun} '{name}'{_nearest(name, known)}."
        for rule in rules
        for noun, names, known in (
            ("account", rule.accounts, companies),
            ("category", rule.categories, list(taxonomy.categories)),
            ("page subtype", rule.page_subtypes, list(subtypes())),
        )
        for name in _unknown(names, known)
    ]


def one_message(alerts: Sequence[Alert], room: int) -> tuple[str, list[str]]:
    """A title and lines that fit in `room` bytes of JSON. Urgent and recent alerts come first and keep their detail."""
    if len(alerts) == 1:
        return _inert(alerts[0].title).translate(_NO_MARKUP), _fitting(alerts[0].lines, room)
    ordered = sorted(alerts, key=lambda a: (KINDS.index(a.kind), -(a.day or date.max).toordinal(), a.title, a.key))
    titles = _fitting([alert.title for alert in ordered], room // 2, MAX_FOLDED)
    room -= _size(titles)
    lines = []
    for title, alert in zip(titles, ordered, strict=False):
        lines.append(title)
        detail = [f"– {_inert(line)}" for line in alert.lines]
        if title == _inert(alert.title) and _size(detail) <= room:
            lines += detail
            room -= _size(detail)
    tally = Counter(alert.kind for alert in ordered)
    return ", ".join(counted(number, _NOUNS[kind]) for kind, number in tally.items()), lines


class _Wish:
    def __init__(self, rule: AlertRule, kinds: Sequence[str], least: float | None) -> None:
        self.name, self.least = rule.name, least or 0
        self.accounts, self.kinds = set(map(fold, rule.accounts)), set(map(fold, kinds))


def _matching(wishes: Sequence[_Wish], company: str, kind: str, weight: float) -> list[str]:
    company, kind = fold(company), fold(kind)
    return [
        wish.name
        for wish in wishes
        if weight >= wish.least and company in (wish.accounts or {company}) and kind in (wish.kinds or {kind})
    ]


def _match(event_id: str, title: str, line: str, rules: Sequence[str], day: date) -> Alert:
    return Alert(key=f"rule:{event_id}", kind="rule", title=title, lines=(line, f"Rule: {', '.join(rules)}"), day=day)


def _signal_line(event: JudgedEvent) -> str:
    facts = [event.company, event.category, f"strength {event.strength}", event.verification.replace("_", " ")]
    facts += ["provisional"] * (event.status == "held") + ["late"] * event.late
    return f"{plain(event.headline or event.title, _MAX_HEADLINE)} ({', '.join(facts)}) {_link(event.link)}"


def _link(url: str) -> str:
    return safe_link(url).replace("@", "%40")


def _for(monday: date | None) -> str:
    return f" for the week of {day_text(monday)}" if monday else ""


def _unknown(names: Sequence[str], known: Collection[str]) -> list[str]:
    folded = set(map(fold, known)) if names else set()
    return [name for name in names if fold(name) not in folded]


def _nearest(name: str, known: Collection[str]) -> str:
    return "".join(f"; the nearest is '{near}'" for near in get_close_matches(name, known, n=1, cutoff=0))


def _inert(text: str) -> str:
    """One line that calls nobody: chat services act on `@everyone` even in plain text."""
    return _MENTION.sub("@\u200b", plain(text, _MAX_LINE))


def _fitting(lines: Sequence[str], room: int, most: int | None = None) -> list[str]:
    kept: list[str] = []
    for line in map(_inert, lines[:most]):
        room -= _size([line])
        if kept and room < _CLOSING_ROOM:
            break
        kept.append(line)
    return kept if len(kept) == len(lines) else [*kept, f"… and {len(lines) - len(kept):,} more"]


def _size(lines: Iterable[str]) -> int:
    return sum(len(json.dumps(line)) for line in lines)
