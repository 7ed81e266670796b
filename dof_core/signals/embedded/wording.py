"""The sentences of a verdict. They state only what the judge is sure of."""

import re
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files

import yaml

from dof_core.inputs.taxonomy import Category, default_taxonomy
from dof_core.language.display import counted, plain
from dof_core.model.subjects import Subject
from dof_core.names.forms import without_legal_form
from dof_core.signals.embedded.lines import DEFINED_TERM
from dof_core.signals.embedded.passages import MAX_SENTENCE, Passages
from dof_core.signals.verdict import SourceDocument
from dof_core.stories.stages import is_in_doubt

MAX_HEADLINE = 200
MAX_SUMMARY = 600
SURE_NOISE = 0.9

_BLANK = re.compile(r"\{(\w+)\}")
_TICKER = re.compile(r" ?\((?:NYSE|NASDAQ|Nasdaq\w*|LSE|LON|TSX|ASX|NSE|OTC\w*|Euronext) ?:[^)]{1,30}\)")


@dataclass(frozen=True, slots=True, kw_only=True)
class SureFacts:
    """A fact that is in doubt is empty."""

    company: str
    subtype: str = ""
    role: str = ""
    party: str = ""
    money: str = ""


def headline(subject: Subject, passages: Passages, kind: str = "") -> str:
    """The cleaned title, led by the company where it does not name it. A form has no title but its Item's caption."""
    title = _TICKER.sub("", passages.title.text) or next(iter(passages.sentences), "")
    if passages.item:
        about = _book()["filed"].get(kind) or f"files a report on {title[:80].partition(';')[0].lower()}"
        return f"{without_legal_form(subject.name)} {about} (Form 8-K, Item {passages.item})"
    if subject.kind != "theme" and not passages.title_names_subject:
        title = f"{without_legal_form(subject.name)}: {title}"
    return plain(f"{title.rstrip('.… ')}…" if passages.is_cut_short else title, MAX_HEADLINE)


def summary(passages: Passages) -> str:
    """The lead and, if it fits, the sentence after it; the headline where there is no text."""
    if passages.lead is None:
        return plain(passages.title.text, MAX_SUMMARY)
    lead = passages.lead.text
    at = passages.sentences.index(lead)
    both = " ".join(passages.sentences[at : at + 2])
    fits = len(both) <= MAX_SUMMARY * 2 // 3 and both.endswith((".", "!")) and lead.endswith((".", "!"))
    return plain(DEFINED_TERM.sub("", _TICKER.sub("", both if fits else lead)), MAX_SUMMARY)


def evidence(source: SourceDocument, passages: Passages) -> str:
    """The lead where it is about the company, since it says more than a title."""
    if passages.lead and (passages.lead.names_subject or source.official or not source.title.strip()):
        return passages.lead.text
    return source.title.strip()[:MAX_SENTENCE]


def why_it_matters(category: Category, built_in: str, facts: SureFacts, title: str) -> str:
    """A line that the team wrote for the category outranks the built-in ones."""
    original = default_taxonomy().categories.get(built_in)
    if original is None or category.why_it_matters not in ("", original.why_it_matters):
        return category.why_it_matters or f"It fits what the team looks for: {category.definition}"
    is_off = built_in in ("acquisition", "investment", "partnership") and is_in_doubt(title)
    known = asdict(facts) | {"money": facts.money.replace(" B", " b").replace(" M", " m")}
    for key in ("abandoned" * is_off, f"{facts.subtype} {facts.role}", facts.subtype, f"{built_in} {facts.role}"):
        for line in _book()["why"].get(key, ()):
            if all(known[name] for name in _BLANK.findall(line)):
                filled = str(line.format_map(known)).replace("s's ", "s' ")
                return "The" + filled[3:] if filled.startswith("the ") else filled
    return original.why_it_matters


def why_a_signal(kind: str, copies: int, *, is_capped: bool) -> str:
    reason = f"Read as {kind.replace('_', ' ')} news, from {counted(copies, 'copy', 'copies')}."
    return reason + " A higher strength would need more proof." * is_capped


def why_no_signal(noise: str, chance: float, *, is_left_out: bool) -> str:
    if is_left_out:
        return "It fits no one category of the taxonomy."
    return str(_book()["noise"][noise]) if chance >= SURE_NOISE else "No event of the company was found in it."


@cache
def _book() -> dict[str, dict[str, list[str] | str]]:
    return dict(yaml.safe_load(files(__package__).joinpath("wording.yaml").read_bytes()))
