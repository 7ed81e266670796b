"""Fills a verdict for each case, with no key and no network."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.tokens import SUBJECT
from dof_core.model.embedding import Embed
from dof_core.signals.embedded import wording
from dof_core.signals.embedded.categories import Categories, Choice
from dof_core.signals.embedded.details import details_of
from dof_core.signals.embedded.model import TIMINGS, load_model, softmax
from dof_core.signals.embedded.passages import Passages, passages_of
from dof_core.signals.embedded.reader import Reader, Reading
from dof_core.signals.verdict import NONE, Case, Timing, Verdict

RULES_VERSION = 1
"""Raise it when a change of code alters verdicts, so that stored ones are made again."""

UNNAMED_CONFIDENCE = 0.5
"""An article whose opening never names the company may still use a brand of it, so an analyst should look."""


class EmbeddedJudge:
    def __init__(self, taxonomy: Taxonomy, embed: Embed) -> None:
        self._taxonomy = taxonomy
        self._embed = embed
        self._model = load_model()
        self.version = f"embedded-{RULES_VERSION}-{self._model.version}"

    def __reduce__(self) -> tuple[object, ...]:
        """Another process reads the weights for itself."""
        return EmbeddedJudge, (self._taxonomy, self._embed)

    def judge(self, cases: Sequence[Case]) -> list[Verdict]:
        documents = [passages_of(case) for case in cases]
        readings = Reader(self._model, self._categories, self._embed).read(documents)
        return list(map(self._verdict, cases, documents, readings))

    @cached_property
    def _categories(self) -> Categories:
        return Categories(self._taxonomy, self._model, self._embed)

    def _verdict(self, case: Case, document: Passages, reading: Reading) -> Verdict:
        choice = reading.choice
        is_named = _is_named(case, document)
        verdict = Verdict(
            direct_party=choice.kind != "bystander" and (is_named or document.lead is None),
            category=choice.category,
            subtype="",
            vertical=case.subject.vertical,
            strength=1,
            timing="announced",
            counterparties=[],
            amount="",
            headline=wording.headline(case.subject, document),
            summary=wording.summary(document),
            why_it_matters="",
            news_date="",
            evidence=_evidence(document, reading),
            reason=_reason(choice, by_title=reading.source is document.title),
            confidence=round(min(choice.chance, 0.99), 3),
        )
        if choice.category == NONE:
            return verdict
        timing, certainty = _timing(case, reading)
        confidence = min(choice.chance * certainty, 0.99 if is_named or document.lead is None else UNNAMED_CONFIDENCE)
        subtype = self._categories.subtype(choice, reading.vector)
        details = details_of(case.subject, document, reading, self._taxonomy.categories[choice.category])
        return verdict.model_copy(
            update={"timing": timing, "confidence": round(confidence, 3), "subtype": subtype} | details
        )


def _is_named(case: Case, document: Passages) -> bool:
    in_lead = document.lead is not None and SUBJECT in document.lead.line.masked
    return case.official or case.subject.kind == "theme" or document.is_in_title or in_lead


def _timing(case: Case, reading: Reading) -> tuple[Timing, float]:
    """The timing, and the chance that it is on the right side of "announced"."""
    chances = softmax(reading.scores.timings)
    if case.official:
        # A company does not report rumours of itself.
        chances = np.array([chances[0] + chances[1], 0, chances[2]])
    if chances[0] >= 0.5:
        return "announced", float(chances[0])
    return TIMINGS[1 + int(chances[1:].argmax())], 1 - float(chances[0])


def _evidence(document: Passages, reading: Reading) -> str:
    """The lead where it states the event, since it says more than a title."""
    lead = document.lead
    if lead and (reading.source is lead or any(cue.group == reading.choice.built_in for cue in lead.line.events)):
        return lead.written
    return document.title.written or (lead.written if lead else "")


def _reason(choice: Choice, *, by_title: bool) -> str:
    where = "headline" if by_title else "lead"
    if not choice.built_in:
        return f"The {where} is close to the taxonomy's description of {choice.category}."
    if choice.built_in == NONE:
        return wording.noise_reason(choice.kind)
    left_out = ", which the taxonomy leaves out" if choice.category == NONE else ""
    return f"The {where} reads as {choice.kind.replace('_', ' ')} news{left_out}."
