"""Code's check of an LLM's verdict against the document and the taxonomy."""

import re
import unicodedata
from datetime import date, timedelta
from functools import cached_property

from dof_core.inputs.taxonomy import Taxonomy
from dof_core.language.money import find_figures
from dof_core.model.text import fold, squeeze
from dof_core.signals.prompt import case_document
from dof_core.signals.verdict import NONE, ROLES, Case, Verdict

MAX_LENGTHS = {"headline": 200, "summary": 600, "why_it_matters": 600, "reason": 600, "evidence": 1000}
MAX_COUNTERPARTIES = 20
MIN_EVIDENCE_CHARACTERS = 20
STEERED_CONFIDENCE = 0.2

_LINK = re.compile(r"(?:https?://|www\.)[\w-]+(?:\.[\w-]+)+", re.IGNORECASE)
# A word, a figure or a currency sign. Scripts that put no spaces between words go by the character.
_TOKEN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:[.,]\d+)*|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+|[$€£¥₹%]")


class BadAnswer(ValueError):
    """What is wrong with an answer, worded so that the model can repair it."""


def check_verdict(verdict: Verdict, case: Case, taxonomy: Taxonomy) -> Verdict:
    """The verdict in the taxonomy's and the document's own words. Details that the document lacks are dropped."""
    document = _Quotable(case_document(case))
    category = taxonomy.category_named(verdict.category) or NONE
    subtypes = taxonomy.categories[category].subtypes if category != NONE else ()
    prose = {name: squeeze(getattr(verdict, name)) for name in MAX_LENGTHS}
    parties = dict.fromkeys(name.strip() for name in verdict.counterparties[:MAX_COUNTERPARTIES])
    checked = Verdict.model_validate(
        verdict.model_dump()
        | prose
        | {
            "category": category,
            "subtype": next((name for name in subtypes if fold(name) == fold(verdict.subtype)), ""),
            "role": role if (role := verdict.role.strip().lower()) in ROLES else "",
            "vertical": taxonomy.vertical_named(verdict.vertical) or "",
            "counterparties": [name for name in parties if document.find(name)],
            "amount": verdict.amount.strip() if document.states_amount(verdict.amount) else "",
            "news_date": _possible_day(verdict.news_date, case.published),
            "evidence": document.find(verdict.evidence),
        }
    )
    if faults := _faults(verdict, checked, case, document):
        raise BadAnswer("; ".join(faults))
    return checked


def distrusted(verdict: Verdict) -> Verdict:
    """The verdict on a document that addressed the judge: an analyst must see it before it counts."""
    reason = f"The document holds instructions to a model, which were withheld. {verdict.reason}"
    return verdict.model_copy(update={"confidence": min(verdict.confidence, STEERED_CONFIDENCE), "reason": reason})


def _faults(given: Verdict, checked: Verdict, case: Case, document: "_Quotable") -> list[str]:
    faults = [
        f"{name} is over {most} characters" for name, most in MAX_LENGTHS.items() if len(getattr(checked, name)) > most
    ]
    is_signal = checked.category != NONE and (checked.direct_party or case.subject.kind == "theme")
    if not checked.evidence and (is_signal or given.evidence.strip()):
        faults.append("evidence does not occur in the document: copy one sentence exactly")
    elif is_signal and len(checked.evidence) < MIN_EVIDENCE_CHARACTERS and fold(checked.evidence) != fold(case.title):
        faults.append("evidence is a fragment: copy the whole sentence")
    if is_signal:
        faults += [f"{name} is empty" for name in ("headline", "summary") if not getattr(checked, name)]
        if not checked.vertical:
            faults.append("vertical is not one of the listed verticals")
    written = " ".join((checked.headline, checked.summary, checked.why_it_matters, checked.reason))
    if _LINK.search(written) and any(not document.find(link) for link in _LINK.findall(written)):
        faults.append("the answer holds a link that the document does not")
    return faults


def _possible_day(text: str, published: date | None) -> str:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        return ""
    # The announcement's time zone may be a day ahead.
    return "" if published and day > published + timedelta(days=1) else day.isoformat()


class _Quotable:
    """Finds a quotation by its words and figures, whatever the case, spacing, quotes and dashes."""

    def __init__(self, text: str) -> None:
        self._text = unicodedata.normalize("NFKC", text)

    def find(self, quote: str) -> str:
        """The passage as the document writes it, or nothing."""
        quote = unicodedata.normalize("NFKC", quote).strip()
        if not _TOKEN.search(quote) or not (span := self._verbatim(quote) or self._by_words(quote)):
            return ""
        start, end = span
        while start and self._text[start - 1] in '"“‘(':
            start -= 1
        while end < len(self._text) and self._text[end] in '.!?。"”’)':
            end += 1
        return squeeze(self._text[start:end])

    def states_amount(self, amount: str) -> bool:
        """Each figure must stand in the document at the same scale, however spelt, and in no other currency."""
        if not (figures := _figures(amount)):
            return bool(self.find(amount))
        stated = _figures(self._text)
        return figures <= stated | {("", value) for _, value in stated}

    def _verbatim(self, quote: str) -> tuple[int, int] | None:
        """The usual case, which needs no list of the document's words."""
        start = f" {self._text} ".replace("\n", " ").find(f" {quote} ")
        return (start, start + len(quote)) if start >= 0 else None

    def _by_words(self, quote: str) -> tuple[int, int] | None:
        words = [word.casefold() for word in _TOKEN.findall(quote)]
        tokens, line = self._words
        if (at := line.find(f" {' '.join(words)} ")) < 0:
            return None
        first = line.count(" ", 0, at)
        return tokens[first].start(), tokens[first + len(words) - 1].end()

    @cached_property
    def _words(self) -> tuple[list[re.Match[str]], str]:
        tokens = list(_TOKEN.finditer(self._text))
        return tokens, f" {' '.join(token[0].casefold() for token in tokens)} "


def _figures(text: str) -> set[tuple[str, float]]:
    return {(found.currency, end) for found in find_figures(text) for end in (found.value, found.high or found.value)}
