"""Fills a verdict for each case, with no key and no network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dof_core.embedding import Embed, Vectors
from dof_core.names.forms import without_legal_form
from dof_core.signals.embedded import wording
from dof_core.signals.embedded.amounts import jobs_in, sum_in
from dof_core.signals.embedded.categories import Categories, Choice
from dof_core.signals.embedded.model import TIMINGS, Scores, load_model, softmax
from dof_core.signals.embedded.parties import counterparties, post_in
from dof_core.signals.embedded.passages import Passage, Passages, passages_of
from dof_core.signals.embedded.strength import strength_of
from dof_core.signals.embedded.words import SUBJECT
from dof_core.signals.verdict import NONE, Case, Timing, Verdict
from dof_core.taxonomy import Taxonomy, default_taxonomy

RULES_VERSION = 1
"""Raise it when a change of code alters verdicts, so that stored ones are made again."""

# Real feeds are noisier and less clear than the training set. `benchmarks.classifier` shows the effect of these two.
NOISE_BIAS = 0.6
TEMPERATURE = 1.15

PLAIN_TITLE = 0.9
"""A title read with this confidence is not worth the time that its lead would take."""
UNNAMED_CONFIDENCE = 0.5
_HAS_NO_OTHER_SIDE = {"expansion", "product", "restructuring", "financial"}
_HAS_NO_SUM = {"leadership", "product"}


@dataclass(frozen=True, slots=True)
class _Reading:
    choice: Choice
    scores: Scores
    vector: Vectors
    source: Passage
    """The title or the lead, whichever told more."""


class EmbeddedJudge:
    def __init__(self, taxonomy: Taxonomy, embed: Embed) -> None:
        self._taxonomy = taxonomy
        self._embed = embed
        self._model = load_model()
        self._bias = NOISE_BIAS * np.array([category == NONE for category, _ in self._model.labels], np.float32)
        self.version = f"embedded-{RULES_VERSION}-{self._model.version}"

    def judge(self, cases: Sequence[Case]) -> list[Verdict]:
        documents = [passages_of(case) for case in cases]
        readings = self._read([document.title for document in documents])
        leads = {
            place: document.lead
            for place, (case, document) in enumerate(zip(cases, documents, strict=True))
            if document.lead and _needs_lead(case, document, readings[place])
        }
        for place, by_lead in zip(leads, self._read(list(leads.values())), strict=True):
            readings[place] = self._together(cases[place], documents[place], readings[place], by_lead)
        return list(map(self._verdict, cases, documents, readings))

    @cached_property
    def _categories(self) -> Categories:
        return Categories(self._taxonomy, self._model, self._embed)

    def _read(self, passages: list[Passage]) -> list[_Reading]:
        vectors = self._embed([passage.line.for_embedding for passage in passages]) if passages else ()
        return [
            self._reading(self._model.read(passage.line, vector), vector, passage)
            for passage, vector in zip(passages, vectors, strict=True)
        ]

    def _reading(self, scores: Scores, vector: Vectors, source: Passage) -> _Reading:
        by_label = softmax((scores.labels + self._bias) / TEMPERATURE)
        return _Reading(self._categories.choose(by_label, vector), scores, vector, source)

    def _together(self, case: Case, document: Passages, title: _Reading, lead: _Reading) -> _Reading:
        """The lead counts for more where it announces something, or names a company that the title leaves out."""
        line = lead.source.line
        adds_company = not case.official and not document.is_in_title and SUBJECT in line.words
        is_vague = not title.source.line.events and line.has("announcement") and bool(line.events)
        weight = 0.7 if adds_company or is_vague else 0.35
        scores = Scores(
            labels=(1 - weight) * title.scores.labels + weight * lead.scores.labels,
            timings=(1 - weight) * title.scores.timings + weight * lead.scores.timings,
        )
        stronger = lead if weight > 0.5 else title
        return self._reading(scores, stronger.vector, stronger.source)

    def _verdict(self, case: Case, document: Passages, reading: _Reading) -> Verdict:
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
        details = {"timing": timing, "confidence": round(confidence, 3)} | self._details(case, document, reading)
        return verdict.model_copy(update=details)

    def _details(self, case: Case, document: Passages, reading: _Reading) -> dict[str, object]:
        choice, category = reading.choice, self._taxonomy.categories[reading.choice.category]
        lead = document.lead.written if document.lead else ""
        near = "\n".join((document.headline, lead, *document.sentences[:2]))
        money = None if choice.built_in in _HAS_NO_SUM else sum_in(near, or_valuation=choice.built_in == "acquisition")
        jobs = jobs_in(near) if choice.built_in in ("restructuring", "expansion", "") else None
        parties = []
        if choice.built_in not in _HAS_NO_OTHER_SIDE:
            parties = counterparties(case.subject, choice.built_in, document.headline, lead)
        said = reading.source.line.masked
        facts = {
            "company": without_legal_form(case.subject.name) if case.subject.kind != "theme" else "the company",
            "party": parties[0] if parties else "",
            "money": money.written if money else "",
            "jobs": jobs.written.lower()
            if jobs and not jobs.written[-1].isdigit() and "cuts" not in jobs.written.lower()
            else "",
            "post": post_in(near) if choice.built_in == "leadership" else "",
        }
        original = default_taxonomy().categories.get(choice.built_in)
        is_reworded = original is None or category.why_it_matters not in ("", original.why_it_matters)
        why = category.why_it_matters if is_reworded else wording.why_it_matters(choice.kind, said, facts)
        amount = jobs if jobs and (not money or choice.kind in ("job_cuts", "hiring")) else money
        return {
            "subtype": self._categories.subtype(choice, reading.vector),
            "strength": strength_of(choice.kind, category.strength, said, money, jobs),
            "counterparties": parties,
            "amount": amount.written if amount else "",
            "why_it_matters": why or f"It fits what the team looks for: {category.definition}",
        }


def _needs_lead(case: Case, document: Passages, title: _Reading) -> bool:
    may_hide_news = case.official and title.choice.category == NONE and document.lead and document.lead.line.events
    return bool(may_hide_news) or title.choice.chance < PLAIN_TITLE or not (case.official or document.is_in_title)


def _is_named(case: Case, document: Passages) -> bool:
    in_lead = document.lead is not None and SUBJECT in document.lead.line.masked
    return case.official or case.subject.kind == "theme" or document.is_in_title or in_lead


def _timing(case: Case, reading: _Reading) -> tuple[Timing, float]:
    """The timing, and the chance that it is on the right side of "announced"."""
    chances = softmax(reading.scores.timings)
    if case.official:
        # A company does not report rumours of itself.
        chances = np.array([chances[0] + chances[1], 0, chances[2]])
    if chances[0] >= 0.5:
        return "announced", float(chances[0])
    return TIMINGS[1 + int(chances[1:].argmax())], 1 - float(chances[0])


def _evidence(document: Passages, reading: _Reading) -> str:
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
