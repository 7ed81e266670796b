"""What is worth an alert, and its words. An alert is plain text, and its key makes it go out once."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from dof_core.inputs.settings.alerts import KINDS, AlertKind, AlertRule
from dof_core.inputs.taxonomy import NO_VERTICAL, Taxonomy
from dof_core.language.display import counted, day_text, plain, safe_link
from dof_core.language.wordlists import subtypes
from dof_core.model.hashing import digest
from dof_core.model.owners import owners_of
from dof_core.model.rows import Signal
from dof_core.model.subjects import Subject
from dof_core.model.text import fold, nearest
from dof_core.watch.rows import PageEvent

MAX_FOLDED = 25
_MAX_LINE = 2_100
_MAX_HEADLINE = 500
_CLOSING_ROOM = 40
_MENTION = re.compile(r"@(?=[\w&!])")
# A title is not escaped on its way to every service, as a body is.
_NO_MARKUP = str.maketrans("<>[]", "‹›()")
_SIGNAL_FIELDS = (
    "event_id company crm_id owner vertical category subtype strength role counterparties amount amount_usd summary "
    "why_it_matters evidence offering fit angle competitor note verification confidence late rank pick provisional "
    "standing shared_with headline_only"
)
_NOUNS = dict(zip(KINDS, ("failed run", "check", "report", "rule alert", "spike"), strict=True))


@dataclass(frozen=True, slots=True, kw_only=True)
class Alert:
    key: str
    kind: AlertKind
    title: str
    lines: tuple[str, ...] = ()
    day: date | None = None
    """The day or week that it is about."""
    signals: tuple[dict[str, Any], ...] = ()
    """The fields of the signals that it tells of, for a webhook."""
    destination: str = ""
    """A rule's own; empty for the team's channels."""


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
    title = f"{counted(len(picks), 'pick')}{_for(monday)}"
    return Alert(key=key, kind="picks", title=title, lines=lines, day=monday, signals=tuple(map(_fields, picks)))


def signal_matches(
    rules: Sequence[AlertRule], signals: Iterable[Signal], subjects: Sequence[Subject] = ()
) -> list[Alert]:
    """One alert for each valid signal and each destination whose rules ask for it."""
    matcher = _RuleMatcher([rule for rule in rules if not rule.is_for_pages], subjects)
    return [
        replace(alert, day=s.published, signals=(_fields(s),))
        for s in signals
        if s.status == "valid"
        for alert in _rule_alerts(
            s.event_id,
            f"{s.company}: {s.category}",
            _signal_line(s),
            matcher.matching(s, s.strength, categories=s.category, verticals=s.vertical, offerings=s.offering),
        )
    ]


def page_matches(
    rules: Sequence[AlertRule], events: Iterable[PageEvent], subjects: Sequence[Subject] = ()
) -> list[Alert]:
    """The same for each change, however often it was observed."""
    matcher = _RuleMatcher([rule for rule in rules if rule.is_for_pages], subjects)
    verticals = {subject.id: subject.vertical or NO_VERTICAL for subject in subjects}
    return [
        replace(alert, day=e.observed)
        for e in events
        if not e.duplicate_of
        for alert in _rule_alerts(
            e.event_id,
            f"{e.company}: {e.subtype}",
            f"{e.title} {_link(e.url)}",
            matcher.matching(e, e.importance, page_subtypes=e.subtype, verticals=verticals.get(e.subject_id, "")),
        )
    ]


def spike(topic: str, day: date, volume: int, usual: float) -> Alert:
    line = f"{counted(volume, 'story', 'stories')} for {day_text(day)}, against {usual:.1f} as a rule."
    return Alert(key=f"spike:{digest(topic, day)}", kind="spike", title=f"A spike in {topic}", lines=(line,), day=day)


def rule_problems(
    rules: Sequence[AlertRule], taxonomy: Taxonomy, subjects: Sequence[Subject], offerings: Collection[str] = ()
) -> list[str]:
    """The names in the rules that nothing can ever match."""
    companies = [subject.name for subject in subjects]
    return [
        f"The alert rule '{rule.name}' names the unknown {noun} '{name}'"
        + (f"; the nearest is '{nearest(name, known)}'." if known else ".")
        for rule in rules
        for noun, names, known in (
            ("account", rule.accounts, companies),
            ("owner", rule.owners, sorted({name for s in subjects for name in (s.owner, s.owner_email) if name})),
            ("vertical", rule.verticals, [*taxonomy.verticals, NO_VERTICAL]),
            ("offering", rule.offerings, offerings),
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


class _RuleMatcher:
    def __init__(self, rules: Sequence[AlertRule], subjects: Sequence[Subject]) -> None:
        self._conditions = [
            (rule, {name: set(map(fold, names)) for name, names in rule if names and isinstance(names, tuple)})
            for rule in rules
        ]
        self._owners = {
            account.id: {fold(account.owner), fold(owner.email)}
            for owner in owners_of(subjects)
            for account in owner.accounts
        }

    def matching(self, event: Signal | PageEvent, weight: float, **facts: str) -> list[AlertRule]:
        """`facts` are named as the rules' lists are."""
        values = {name: {fold(value)} for name, value in (facts | {"accounts": event.company}).items()}
        values["owners"] = self._owners.get(event.subject_id, set())
        return [
            rule
            for rule, conditions in self._conditions
            if weight >= (rule.min_strength or rule.min_importance or 0)
            and all(wanted & values[name] for name, wanted in conditions.items())
        ]


def _rule_alerts(event_id: str, title: str, line: str, rules: Sequence[AlertRule]) -> list[Alert]:
    key = f"rule:{event_id}"
    names: dict[str, list[str]] = defaultdict(list)
    for rule in rules:
        names[rule.destination].append(rule.name)
    return [
        Alert(key=key, kind="rule", title=title, lines=(line, f"Rule: {', '.join(some)}"), destination=to)
        for to, some in names.items()
    ]


def _fields(signal: Signal) -> dict[str, Any]:
    told = {"headline": signal.headline or signal.title, "published": str(signal.published), "url": signal.link}
    return {name: getattr(signal, name) for name in _SIGNAL_FIELDS.split()} | told


def _signal_line(event: Signal) -> str:
    facts = [event.company, event.category, f"strength {event.strength}", event.verification.replace("_", " ")]
    facts += [f"fits {event.offering}"] * bool(event.fit)
    facts += ["provisional"] * (event.status == "held") + ["late"] * event.late
    facts += ["headline only"] * event.headline_only
    return f"{plain(event.headline or event.title, _MAX_HEADLINE)} ({', '.join(facts)}) {_link(event.link)}"


def _link(url: str) -> str:
    return safe_link(url).replace("@", "%40")


def _for(monday: date | None) -> str:
    return f" for the week of {day_text(monday)}" if monday else ""


def _unknown(names: Sequence[str], known: Collection[str]) -> list[str]:
    folded = set(map(fold, known)) if names else set()
    return [name for name in names if fold(name) not in folded]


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
