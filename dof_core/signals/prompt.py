"""What the LLM is told when it judges. All that it knows of categories comes from the taxonomy."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import Field, create_model

from dof_core.inputs.taxonomy import Category, Taxonomy
from dof_core.model.text import squeeze
from dof_core.signals.steering import without_steering
from dof_core.signals.verdict import NONE, ROLES, Case, Verdict

MAX_HEADLINE = 300

_TASK = f"""\
You judge business news for a deal-origination team, which acts on the few real events at the companies it follows.
You are given one company and one document, perhaps with other outlets' headlines on the same story and the company's \
earlier signals. Say what the story reports about that company, from this material alone.

Rules
- The company is a direct party only if it, or a business it owns, acts or is acted on. Both sides of a deal are \
parties, the customer as much as the supplier. It is no party where it is named as a rival, backer, adviser, analyst, \
example or former employer, or where the name belongs to something else.
- The role is the company's side: buyer, seller or target in an acquisition; supplier, customer or partner in a \
partnership; investor or raiser in an investment; defendant or plaintiff in a dispute; otherwise self.
- Judge the main news, not the background or the boilerplate. Where two categories fit, take the headline's.
- The category is "{NONE}" for whatever no definition below covers. Unless one does, that includes share-price moves, \
analyst ratings, fund holdings, awards, rankings, event appearances, opinion, advice, market-research adverts and law \
firms' calls for plaintiffs.
- Timing is "announced" only for what is newly stated as decided or done. Talks, plans under study and unnamed \
sources are "rumour". Looking back at earlier news, or telling an earlier signal again, is "recap".
- Strength follows the facts and the category's guide, never the document's own praise. It is 1 for "{NONE}". \
A procedural step in a known deal is at most 3.
- The amount is the sum or count at stake in this event, never revenue, a market's size or a price per share.
- Evidence is the one sentence that best supports the verdict, copied letter for letter, with nothing left out. \
The headline may serve. Write counterparties and the amount as the document does. Never quote an earlier signal.
- Write in plain English, add no fact or link of your own, and leave empty what the document does not say.
- Confidence is the chance that a careful analyst would agree. Lower it where the document is thin or ambiguous."""

_NOTES = {
    "theme": f"This is a theme, not a company. Judge the event of whoever acts in the document, and name them in the "
    f'headline. The category is "{NONE}" where that event has nothing to do with the theme.',
    "investor": "This is an investor. It is a direct party where it or its funds invest, buy, sell or raise money.",
}


def judge_instructions(taxonomy: Taxonomy) -> str:
    categories = "\n".join(_describe(name, category) for name, category in taxonomy.categories.items())
    return f"{_TASK}\n\nCategories\n{categories}\n\nVerticals\n" + "\n".join(f"- {v}" for v in taxonomy.verticals)


def verdict_form(taxonomy: Taxonomy) -> type[Verdict]:
    """A verdict whose schema lists the taxonomy's names. Others still parse, for the validator to deal with."""

    def one_of(field: str, names: list[Any]) -> Any:
        return str, Field(description=Verdict.model_fields[field].description, json_schema_extra={"enum": names})

    return create_model(
        "Verdict",
        __base__=Verdict,
        category=one_of("category", [*taxonomy.categories, NONE]),
        role=one_of("role", list(ROLES)),
        vertical=one_of("vertical", list(taxonomy.verticals)),
    )


def as_shown(case: Case, characters: int) -> tuple[Case, bool]:
    """The case as a judge may see it, and whether it tried to tell the judge what to answer."""

    def each_text(case: Case, change: Callable[[str], str]) -> Case:
        others = tuple(replace(other, title=change(other.title)) for other in case.others)
        earlier = tuple(map(change, case.earlier))
        return replace(case, title=change(case.title), text=change(case.text), others=others, earlier=earlier)

    written = each_text(case, lambda text: text[:characters])
    shown = each_text(written, without_steering)
    return shown, shown != written


def case_context(case: Case) -> str:
    """What DOF itself knows. It stands outside the fence, where the document cannot forge it."""
    subject = case.subject
    facts = {
        "Company": subject.name,
        "Note": _NOTES.get(subject.kind, ""),
        "Also called": ", ".join(subject.aliases),
        "Ticker": subject.ticker,
        "Website": subject.website,
        "Usual vertical": subject.vertical,
        "Published": str(case.published or ""),
        "Source": "the company's own release or filing" if case.official else "a third party",
    }
    return "\n".join(f"{label}: {squeeze(fact)}" for label, fact in facts.items() if fact)


def case_document(case: Case) -> str:
    """What an answer may quote."""
    others = [f"{other.outlet}: {other.title[:MAX_HEADLINE]}" for other in case.others]
    return f"{case.title}\n\n{case.text}".strip() + _listed("Other headlines on the same story", others)


def case_material(case: Case) -> str:
    return case_document(case) + _listed("Earlier signals of the company", [one[:MAX_HEADLINE] for one in case.earlier])


def _listed(heading: str, lines: list[str]) -> str:
    return "\n- ".join([f"\n\n{heading}:", *lines]) if lines else ""


def _describe(name: str, category: Category) -> str:
    details = {
        "Subtypes": ", ".join(category.subtypes),
        "Strength": "; ".join(f"{level} = {guide}" for level, guide in sorted(category.strength.items())),
        "Examples": " | ".join(category.examples),
        "Usual opening": category.why_it_matters,
    }
    lines = [f"  {label}: {detail}" for label, detail in details.items() if detail]
    return "\n".join([f"- {name}: {category.definition}", *lines])
