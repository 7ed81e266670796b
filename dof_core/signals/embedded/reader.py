"""Reads each document's category: by its title's words where they are plain, else by meaning and by its lead too."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dof_core.language.tokens import SUBJECT
from dof_core.model.embedding import Embed, Vectors
from dof_core.signals.embedded.categories import Categories, Choice
from dof_core.signals.embedded.features import Line
from dof_core.signals.embedded.model import Model, Scores, softmax
from dof_core.signals.embedded.passages import Passage, Passages
from dof_core.signals.verdict import NONE

# Real feeds are noisier and less clear than the training set. `benchmarks.classifier` measures the result.
NOISE_BIAS = 0.8
TEMPERATURE = 1.25
POST_BIAS = 1.0
"""More still for a newsroom's title that names no event: most are essays."""

PLAIN = 0.8
"""A reading this sure is not worth the time that an embedding or the lead would take."""
STRONGER, WEAKER = 0.7, 0.45
"""The weights of title and lead. They sum to more than one, since two readings that agree are surer than either."""


@dataclass(frozen=True, slots=True)
class Reading:
    choice: Choice
    scores: Scores
    vector: Vectors | None
    source: Passage
    """The title or the lead, whichever told more."""

    @property
    def is_plain(self) -> bool:
        is_timed = self.choice.category == NONE or softmax(self.scores.timings).max() >= PLAIN
        return bool(self.choice.chance >= PLAIN and is_timed)


class Reader:
    def __init__(self, model: Model, categories: Categories, embed: Embed) -> None:
        self._model, self._categories, self._embed = model, categories, embed
        self._is_noise = np.array([category == NONE for category, _ in model.labels], np.float32)

    def read(self, documents: Sequence[Passages]) -> list[Reading]:
        readings = self._read([document.title for document in documents])
        leads = {n: d.lead for n, d in enumerate(documents) if d.lead and _needs_lead(d, d.lead.line, readings[n])}
        for place, by_lead in zip(leads, self._read(list(leads.values())), strict=True):
            by_title = readings[place]
            if _lead_tells_more(documents[place].title.line, by_lead.source.line):
                readings[place] = self._together(by_lead, by_title)
            elif by_title.choice.category != NONE or by_title.source.line.events or _is_stated(by_lead):
                readings[place] = self._together(by_title, by_lead)
        return readings

    def _read(self, passages: list[Passage]) -> list[Reading]:
        weighed = [self._model.weigh_words(passage.line) for passage in passages]
        readings = [self._reading(self._model.read(words, None), None, passages[n]) for n, words in enumerate(weighed)]
        unsure = [n for n, read in enumerate(readings) if not read.is_plain or self._categories.need_meaning]
        vectors = self._embed([passages[n].line.for_embedding for n in unsure]) if unsure else ()
        for n, vector in zip(unsure, vectors, strict=True):
            readings[n] = self._reading(self._model.read(weighed[n], vector), vector, passages[n])
        return readings

    def _together(self, stronger: Reading, weaker: Reading) -> Reading:
        scores = Scores(
            labels=STRONGER * stronger.scores.labels + WEAKER * weaker.scores.labels,
            timings=STRONGER * stronger.scores.timings + WEAKER * weaker.scores.timings,
        )
        return self._reading(scores, stronger.vector, stronger.source)

    def _reading(self, scores: Scores, vector: Vectors | None, source: Passage) -> Reading:
        is_post = source.line.words[:2] == [SUBJECT, ":"] and not source.line.events
        logits = scores.labels + self._is_noise * (NOISE_BIAS + POST_BIAS * is_post)
        choice = self._categories.choose(softmax(np.asarray(logits / TEMPERATURE, np.float32)), vector)
        return Reading(choice, scores, vector, source)


def _needs_lead(document: Passages, lead: Line, by_title: Reading) -> bool:
    may_matter = by_title.choice.category != NONE or bool(lead.events or document.title.line.events)
    return (may_matter and not by_title.is_plain) or _lead_tells_more(document.title.line, lead)


def _lead_tells_more(title: Line, lead: Line) -> bool:
    """It names a company that the title leaves out, or announces an event under a vague title."""
    if SUBJECT not in title.words and SUBJECT in lead.words:
        return True
    is_vague = not title.events and all(cue.group != "noise" for cue in title.cues)
    return is_vague and bool(lead.events) and lead.has("announcement")


def _is_stated(reading: Reading) -> bool:
    """The model is sure of an event, and a phrase names it. Essays mention partners and releases in passing."""
    return reading.is_plain and any(cue.group == reading.choice.built_in for cue in reading.source.line.events)
