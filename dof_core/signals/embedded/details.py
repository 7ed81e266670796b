"""What a verdict says of a signal beyond its category: who, how much, how strong, and why it matters."""

from functools import partial

from dof_core.inputs.taxonomy import Category, default_taxonomy
from dof_core.language.amounts import Amount, jobs_in, sum_in
from dof_core.model.subjects import Subject
from dof_core.names.forms import without_legal_form
from dof_core.reading.dates.datetext import parse_date
from dof_core.signals.embedded import wording
from dof_core.signals.embedded.categories import Choice
from dof_core.signals.embedded.parties import counterparties
from dof_core.signals.embedded.passages import Passages
from dof_core.signals.embedded.posts import post_in
from dof_core.signals.embedded.reader import Reading
from dof_core.signals.embedded.strength import strength_of

_HAS_NO_OTHER_SIDE = {"expansion", "product", "restructuring", "financial", "capital_raise"}
_HAS_NO_SUM = {"leadership", "product"}
_HAS_JOBS = {"restructuring", "expansion", ""}


def details_of(subject: Subject, document: Passages, reading: Reading, category: Category) -> dict[str, object]:
    """Fields of `Verdict`, by name."""
    choice, said = reading.choice, reading.source.line.masked
    sentences = [document.lead.written, *document.sentences[:3]] if document.lead else []
    opening = "\n".join((document.headline, *sentences))
    money = _money(choice, document.headline, "\n".join(sentences))
    jobs = jobs_in(opening) if choice.built_in in _HAS_JOBS else None
    parties = []
    if _HAS_NO_OTHER_SIDE.isdisjoint((choice.built_in, choice.kind)):
        parties = counterparties(subject, choice.built_in, document.headline, sentences)
    facts = {
        "company": without_legal_form(subject.name) if subject.kind != "theme" else "the company",
        "party": parties[0] if parties else "",
        "money": money.written.replace(" B", " b").replace(" M", " m") if money else "",
        "jobs": jobs.written.lower() if jobs and jobs.written.lower().endswith(("jobs", "roles", "positions")) else "",
        "post": post_in(opening) if choice.built_in == "leadership" else "",
    }
    amount = jobs if jobs and (not money or choice.kind in ("job_cuts", "hiring")) else money
    stamp = parse_date(document.dateline, "dateline") if document.dateline else None
    return {
        "strength": strength_of(choice.kind, category.strength, said, money, jobs),
        "counterparties": parties,
        "amount": amount.written if amount else "",
        "why_it_matters": _why(choice, category, said, facts),
        "news_date": stamp.day.isoformat() if stamp else "",
    }


def _money(choice: Choice, headline: str, prose: str) -> Amount | None:
    if choice.built_in in _HAS_NO_SUM:
        return None
    find = partial(sum_in, or_valuation=choice.built_in == "acquisition")
    return find(headline) or find(prose, in_prose=True)


def _why(choice: Choice, category: Category, said: str, facts: dict[str, str]) -> str:
    """A line that the team wrote for the category outranks the built-in ones."""
    original = default_taxonomy().categories.get(choice.built_in)
    if original is None or category.why_it_matters not in ("", original.why_it_matters):
        return category.why_it_matters or f"It fits what the team looks for: {category.definition}"
    return wording.why_it_matters(choice.kind, said, facts)
