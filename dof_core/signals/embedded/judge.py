"""Fills a verdict for each case, with no key and no network."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.model.embedding import Embed
from dof_core.model.rows import EMBEDDED
from dof_core.model.subjects import Subject
from dof_core.model.versions import code_version
from dof_core.names.forms import without_legal_form
from dof_core.reading.dates.datetext import parse_date
from dof_core.signals.embedded import details, wording
from dof_core.signals.embedded.categories import Categories
from dof_core.signals.embedded.evidence import Testimony, Witness, likeliest
from dof_core.signals.embedded.labels import CATEGORY_OF, SUBTYPES
from dof_core.signals.embedded.passages import parts_of
from dof_core.signals.embedded.reading import Encode, read
from dof_core.signals.embedded.strength import strength_of
from dof_core.signals.languages import foreign_language
from dof_core.signals.verdict import NONE, Case, SourceDocument, Unread, Verdict
from dof_core.stories.stages import is_procedural

REPORTED = 0.4
"""A copy this likely to report an event gives it its category."""
REFERRED_TO = 0.75
"""Where none does, copies this likely to refer to one make it a recap."""
WORTH_REVIEW, OWN_WORTH_REVIEW = 0.33, 0.3
"""An event less likely than this is not worth an analyst's time. The company's own documents are fewer."""
DOUBTED = "Too little in it shows a new event."
PROCEDURAL_STRENGTH = 4
"""The most for a deal's clearance or vote, even where the deal itself is not known."""
SURE = 0.8
"""Only what is this likely is put into words."""
UNNAMED_CONFIDENCE = 0.5
"""An article whose opening never names the company may still use a brand of it, so an analyst should look."""
UNREAD_WORTH = 0.2
"""A headline in another language is fetched after likely events, and before comment."""

_HAS_NO_OTHER_SIDE = {"expansion", "product", "restructuring", "financial", "capital_raise"}
_DEALS_OF = {"buyer": ("acquisition", "merger"), "seller": ("divestiture", "spin_off")}
"""The model names a deal as its headline does, so the buyer in "Acme sells its mills to Orvik" has a divestiture."""
_HAS_NO_SUM = {"leadership", "product", "results", "guidance"}
_HAS_JOBS = {"restructuring", "expansion", ""}
_RULES = (
    "signals.embedded", "signals.verdict", "signals.languages", "language", "names", "reading.filings", "reading.dates",
    "stories.copies", "stories.stages",
)  # fmt: skip


def judge_version() -> str:
    return f"{EMBEDDED}-{code_version(*(f'dof_core.{part}' for part in _RULES))}"


class Worth(NamedTuple):
    """The judge's word on a headline alone."""

    merit: float
    """How much it deserves one of the week's few fetches, from 0 to 1."""
    kind: str
    """The kind of event, with its other party."""
    confidence: float = 0


class EmbeddedJudge:
    def __init__(self, taxonomy: Taxonomy, encode: Encode, embed: Embed) -> None:
        self._taxonomy, self._encode, self._embed = taxonomy, encode, embed

    def __reduce__(self) -> tuple[object, ...]:
        return EmbeddedJudge, (self._taxonomy, self._encode, self._embed)

    def judge(self, cases: Sequence[Case]) -> list[Verdict | Unread]:
        return [self._verdict(case) for case in cases]

    def worth(self, subject: Subject, title: str) -> Worth:
        if isinstance(testimony := self.testimony(Case(subject, title, "")), Unread):
            return Worth(UNREAD_WORTH, "")
        reading, reports = testimony.witnesses[0].reading, testimony.witnesses[0].reports
        strength = float(reading.chances["strength"] @ np.arange(1, 6))
        worth = reports.sum() * (0.4 + 0.6 * reading.chance("timing", "announced")) * (1 + strength) / 6
        subtype = SUBTYPES[int(reading.chances["subtype"].argmax())]
        party = next((phrase.text.lower().split()[0] for phrase in reading.phrases("party")), "")
        return Worth(float(worth), subtype if subtype == "results" else f"{subtype} {party}", testimony.confidence)

    def testimony(self, case: Case) -> Testimony | Unread:
        languages = {source: foreign_language(source.title, source.text) for source in case.sources}
        if all(languages.values()):
            return Unread(languages[case.sources[0]])
        return Testimony([self._witness(case.subject, source) for source, tongue in languages.items() if not tongue])

    @cached_property
    def _categories(self) -> Categories:
        return _categories_of(self._taxonomy, self._encode, self._embed)

    def _witness(self, subject: Subject, source: SourceDocument) -> Witness:
        """A filing with several Items is heard on the weightiest."""
        parts = parts_of(subject, source.title, source.text, official=source.official)
        readings = [read(passages, self._encode) for passages in parts]
        witnesses = [Witness(source, reading, *self._categories.chances(reading)) for reading in readings]
        return max(witnesses, key=lambda w: w.reports.max() ** 2 * (w.reading.chances["strength"] @ np.arange(2, 7)))

    def _verdict(self, case: Case) -> Verdict | Unread:
        if isinstance(testimony := self.testimony(case), Unread):
            return testimony
        shown = details.plainest(testimony)
        passages, reported = shown.reading.passages, float(testimony.reports.max())
        is_named = (
            case.official
            or case.subject.kind == "theme"
            or any(line.names_subject for witness in testimony.witnesses for line in witness.reading.passages.lines)
        )
        any_event = max(float(witness.reports.sum()) for witness in testimony.witnesses)
        noise = likeliest(testimony.chances("noise", weights=np.ones_like(testimony.reports)))
        verdict = Verdict(
            direct_party=is_named or passages.lead is None,
            category=NONE,
            subtype="",
            role="self",
            vertical=case.subject.vertical,
            strength=1,
            timing="announced",
            counterparties=[],
            amount="",
            headline=wording.headline(case.subject, passages),
            summary=wording.summary(passages),
            why_it_matters="",
            news_date="",
            evidence=wording.evidence(shown.source, passages),
            reason=wording.why_no_signal(
                *noise, is_left_out=reported < 0.5 < shown.reading.chance("telling", "report")
            ),
            confidence=round(min(1 - min(any_event, 1), 0.99), 3),
        )
        if reported < REPORTED and (testimony.reports + testimony.mentions).max() < REFERRED_TO:
            return verdict.model_copy(update={"direct_party": verdict.direct_party and noise[0] != "bystander"})
        timing, certainty = likeliest(testimony.timings)
        if reported < REPORTED:
            timing, certainty = "recap", 1 - reported
        elif testimony.timings["announced"] < 0.5 and timing == "announced":
            timing, certainty = likeliest(testimony.timings | {"announced": 0})
        if timing == "announced" and testimony.confidence < (OWN_WORTH_REVIEW if case.official else WORTH_REVIEW):
            return verdict.model_copy(
                update={"reason": DOUBTED, "confidence": round(1 - (testimony.confidence + reported) / 2, 3)}
            )
        confidence = testimony.confidence if timing == "announced" else max(certainty, 1 - testimony.confidence)
        confidence = round(min(confidence, 0.99 if is_named or passages.lead is None else UNNAMED_CONFIDENCE), 3)
        fields = self._particulars(case.subject, testimony, shown)
        return verdict.model_copy(update=fields | {"timing": timing, "confidence": confidence})

    def _particulars(self, subject: Subject, testimony: Testimony, shown: Witness) -> dict[str, object]:
        """Fields of `Verdict`, by name."""
        key = self._categories.keys[testimony.category]
        category, inherited = self._taxonomy.categories[key], self._categories.inherited_by(key)
        # Where the user's own words won the event, the built-in subtypes say nothing of it.
        is_built_in = sum(map(testimony.chances("subtype").__getitem__, inherited)) >= 0.2
        subtype, subtype_chance = likeliest(testimony.chances("subtype", inherited)) if is_built_in else ("", 0.0)
        family = CATEGORY_OF.get(subtype, "")
        role, role_chance = ("customer", 1.0) if subtype == "tender" else details.role(testimony, shown, family)
        if deals := [name for name in _DEALS_OF.get(role, ()) if name in inherited]:
            subtype, subtype_chance = likeliest(testimony.chances("subtype", deals))
        money = details.sum_at_stake(testimony) if _HAS_NO_SUM.isdisjoint((family, subtype)) else None
        jobs = details.jobs_at_stake(testimony) if family in _HAS_JOBS else None
        named = details.parties(testimony, "person" if family == "leadership" else "party")
        named = named if _HAS_NO_OTHER_SIDE.isdisjoint((family, subtype)) else []
        claimed, strength = strength_of(testimony, subtype, category.strength, money, jobs)
        passages = shown.reading.passages
        if family == "acquisition" and is_procedural(passages.title.text):
            claimed = strength = min(strength, PROCEDURAL_STRENGTH)
        # A name that the headline lacks, or gives as an owner, may be someone else in the story.
        party = named[0] if len(named) == 1 and _stands_alone(named[0].text, passages.title.text) else None
        facts = wording.SureFacts(
            company=without_legal_form(subject.name) if subject.kind != "theme" else "the company",
            subtype=subtype if subtype_chance >= SURE else "",
            role=role if role_chance >= SURE else "",
            party=party.text if party and party.chance >= SURE else "",
            money=money.text if money and money.chance >= SURE else "",
        )
        stamp = parse_date(passages.dateline, "dateline") if passages.dateline else None
        reason = wording.why_a_signal(facts.subtype or key, len(testimony.witnesses), is_capped=strength < claimed)
        return {
            "category": key,
            "subtype": self._categories.subtype(key, subtype, shown.reading),
            "role": role,
            "strength": strength,
            "counterparties": [phrase.text for phrase in named],
            "amount": money.text if money else jobs.written if jobs else "",
            "headline": wording.headline(subject, passages, facts.subtype or key),
            "why_it_matters": wording.why_it_matters(category, family, facts, passages.title.text),
            "news_date": stamp.day.isoformat() if stamp else "",
            "reason": reason,
        }


@lru_cache(maxsize=4)
def _categories_of(taxonomy: Taxonomy, encode: Encode, embed: Embed) -> Categories:
    """A worker process is sent the judge anew with each task."""
    return Categories(taxonomy, encode, embed)


def _stands_alone(name: str, title: str) -> bool:
    return any(re.search(rf"\b{re.escape(word)}\b(?!['’]s?\W)", title) for word in name.split()[-1:] + name.split()[:1])
