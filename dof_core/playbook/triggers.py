"""Which trigger a signal means: by the kind of event, the account's side in it, its topic and the two headlines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import yaml

from dof_core.language.money import find_money
from dof_core.language.roles import posts_in
from dof_core.model.embedding import Embed, Vectors
from dof_core.model.rows import EMBEDDED, JudgedEvent
from dof_core.model.subjects import Subject
from dof_core.model.text import squeeze
from dof_core.playbook.topics import topic_of, topic_told, words_of
from dof_core.signals.embedded.labels import CATEGORY_OF, HEADS, SUBTYPES, roles_in
from dof_core.signals.embedded.passages import passages_of
from dof_core.signals.embedded.reading import Encode, read
from dof_core.signals.masked_titles import STAND_IN, TitleMasker
from dof_core.stories.stages import is_in_doubt

WEIGHTS = {
    "same_kind": 5.0,
    "same_side": 2.7,
    "likeness": 4.8,
    "beyond_plain": 3.6,
    "shares_detail": 0.1,
    "has_detail": 1.7,
    "has_other_detail": -6.5,
    "has_topic": -1.1,
    "topic_told": 4.6,
    "other_post": -4.6,
    "other_ending": -5.9,
    "strength": 0.6,
    "bias": -13.6,
}
"""Log-odds of a match, as `python -m training.trigger_weights` prints them."""
MATCH_FROM = 0.6
"""Above even odds, since a false fit takes a pick from a stronger signal."""

_MOST_HEADLINES = 4
_NEIGHBOURS = (
    ("acquisition", "merger"),
    ("divestiture", "spin_off"),
    ("alliance", "contract_win"),
    ("stake", "funding_round"),
    ("new_site", "capacity"),
    ("launch", "update"),
    ("job_cuts", "reorganisation"),
    ("breach", "outage"),
)
_PLAIN_HEADLINES_SAY = 5.0
"""How much a trigger's likeness to each subtype's plain headline counts beside the judge's reading of it."""


@dataclass(frozen=True, slots=True)
class _Trigger:
    meaning: Vectors
    plain_meaning: Vectors
    """Of the plainest headline of its kind."""
    topic: Vectors
    """A row for each of the topic's words."""
    kinds: Vectors
    """For each subtype, from 0 to 1."""
    sides: Vectors
    posts: frozenset[str]
    is_called_off: bool


class TriggerMatcher:
    def __init__(self, triggers: Sequence[str], embed: Embed, encode: Encode) -> None:
        self._embed, self._encode = embed, encode
        self._name = embed([STAND_IN])[0]
        self._plain = [self._meanings(_plain_headlines()[subtype]) for subtype in SUBTYPES]
        self._triggers = list(map(self._trigger, triggers, self._meanings(triggers)))

    def scores(self, signals: Sequence[JudgedEvent], masker: TitleMasker) -> Vectors:
        """For each signal and each trigger, the log-odds of a match."""
        return self.evidence(signals, masker) @ np.array(list(WEIGHTS.values()), np.float32)

    def evidence(self, signals: Sequence[JudgedEvent], masker: TitleMasker) -> Vectors:
        """By signal, trigger and weight."""
        titles = [masker.mask(signal.subject_id, signal.title) for signal in signals]
        meanings = self._meanings(titles)
        plainest = (meanings @ np.concatenate(self._plain).T).max(axis=1)
        kinds, sides = np.array(list(map(self._kind_and_side, signals, titles))).T
        read_as = np.array([self._read_as(signal, kind, masker) for signal, kind in zip(signals, kinds, strict=True)])
        posts = [set(posts_in(title)) for title in titles]
        is_called_off = np.array([is_in_doubt(title) for title in titles])
        words = [self._embed(words_of(*_headlines(s, masker), masker.mask(s.subject_id, s.evidence))) for s in signals]
        columns = []
        for trigger in self._triggers:
            likeness, detail = meanings @ trigger.meaning, 1 - trigger.meaning @ trigger.plain_meaning
            evidence = {
                "same_kind": read_as @ trigger.kinds,
                "same_side": trigger.sides[sides],
                "likeness": likeness,
                "beyond_plain": likeness - plainest,
                "shares_detail": likeness - meanings @ trigger.plain_meaning,
                "has_detail": detail,
                "has_other_detail": 0 if len(trigger.topic) else detail,
                "has_topic": bool(len(trigger.topic)),
                "topic_told": [topic_told(trigger.topic, story) for story in words],
                "other_post": [bool(trigger.posts) and trigger.posts.isdisjoint(named) for named in posts],
                "other_ending": is_called_off != trigger.is_called_off,
                "strength": [signal.strength for signal in signals],
                "bias": 1,
            }
            columns.append(np.stack(np.broadcast_arrays(*(np.asarray(evidence[name]) for name in WEIGHTS)), axis=1))
        return np.stack(columns, axis=1).astype(np.float32)

    def _trigger(self, text: str, meaning: Vectors) -> _Trigger:
        chances = self._chances(text)
        nearest = np.array([plain[(plain @ meaning).argmax()] for plain in self._plain])
        subtypes = chances["subtype"] * np.exp(_PLAIN_HEADLINES_SAY * nearest @ meaning)
        subtype = SUBTYPES[subtypes.argmax()]
        topic = topic_of(_without_sums(text), _plain_headlines()[subtype], self._embed)
        # Whoever seeks bids may be a seller or a customer, and only the kind of event tells which.
        sides = chances["role"] * np.isin(HEADS["role"], roles_in(CATEGORY_OF[subtype]))
        return _Trigger(
            meaning=meaning,
            plain_meaning=nearest[subtypes.argmax()],
            topic=self._embed(topic),
            kinds=np.sqrt((_nearness() * subtypes).max(axis=1) / subtypes.max()),
            sides=np.sqrt(sides / sides.max()),
            posts=frozenset(posts_in(text)),
            is_called_off=is_in_doubt(text),
        )

    def _kind_and_side(self, signal: JudgedEvent, title: str) -> tuple[int, int]:
        """The verdict's. A page change, a corrected event or a team's own subtype is read from its headline."""
        if signal.subtype in SUBTYPES and signal.role in HEADS["role"]:
            return SUBTYPES.index(signal.subtype), HEADS["role"].index(signal.role)
        chances = self._chances(title)
        return int(chances["subtype"].argmax()), int(chances["role"].argmax())

    def _read_as(self, signal: JudgedEvent, kind: int, masker: TitleMasker) -> Vectors:
        """The chance of each subtype, which shows the embedded judge's doubt. Any other's word is taken as it is."""
        if signal.judge != EMBEDDED or signal.decided_by:
            return np.asarray(np.arange(len(SUBTYPES)) == kind, np.float32)
        return np.asarray(np.mean([self._chances(title)["subtype"] for title in _headlines(signal, masker)], 0))

    def _chances(self, headline: str) -> dict[str, Vectors]:
        return read(passages_of(Subject(name=STAND_IN), headline), self._encode).chances

    def _meanings(self, texts: Sequence[str]) -> Vectors:
        """Without sums, and without the share of the stand-in's name, which every text has."""
        vectors = self._embed(list(map(_without_sums, texts)))
        vectors = vectors - np.outer(vectors @ self._name, self._name)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6), np.float32)


def _headlines(signal: JudgedEvent, masker: TitleMasker) -> list[str]:
    titles = list(dict.fromkeys((signal.title, *(copy.title for copy in signal.copies))))[:_MOST_HEADLINES]
    return [masker.mask(signal.subject_id, title) for title in titles]


def _without_sums(text: str) -> str:
    for money in reversed(find_money(text)):
        text = text[: money.start] + text[money.end :]
    return squeeze(text)


@cache
def _plain_headlines() -> dict[str, list[str]]:
    return dict(yaml.safe_load(files(__package__).joinpath("plain_headlines.yaml").read_bytes()))


@cache
def _nearness() -> Vectors:
    """Between any two subtypes: news seldom keeps neighbours apart as a trigger's writer would."""
    near = np.eye(len(SUBTYPES), dtype=np.float32)
    for one, other in ((SUBTYPES.index(a), SUBTYPES.index(b)) for a, b in _NEIGHBOURS):
        near[one, other] = near[other, one] = 0.8
    return near
