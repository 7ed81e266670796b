"""The sentences of a verdict that are not quoted from the document."""

import re
from functools import cache
from importlib.resources import files

import yaml

from dof_core.language.display import plain
from dof_core.model.subjects import Subject
from dof_core.names.forms import without_legal_form
from dof_core.signals.embedded.passages import Passages

MAX_HEADLINE = 200
MAX_SUMMARY = 600

_BLANK = re.compile(r"\{(\w+)\}")
_TICKER = re.compile(r" ?\((?:NYSE|NASDAQ|Nasdaq\w*|LSE|LON|TSX|ASX|NSE|OTC\w*|Euronext) ?:[^)]{1,30}\)")


def headline(subject: Subject, passages: Passages) -> str:
    """The cleaned title, led by the company where it does not name it."""
    title = _TICKER.sub("", passages.headline) or next(iter(passages.sentences), "")
    if subject.kind != "theme" and not passages.is_in_title:
        title = f"{without_legal_form(subject.name)}: {title}"
    return plain(title, MAX_HEADLINE)


def summary(passages: Passages) -> str:
    """The lead and, if it fits, the sentence after it; the headline where there is no text."""
    if passages.lead is None:
        return plain(passages.headline, MAX_SUMMARY)
    at = passages.sentences.index(passages.lead.written)
    both = " ".join(passages.sentences[at : at + 2])
    fits = (
        len(both) <= MAX_SUMMARY * 2 // 3 and both.endswith((".", "!")) and passages.lead.written.endswith((".", "!"))
    )
    return plain(_TICKER.sub("", both if fits else passages.lead.written), MAX_SUMMARY)


def why_it_matters(kind: str, said: str, facts: dict[str, str]) -> str:
    """The first line for this subtype whose wording matches and whose blanks the facts can fill."""
    for entry in _book()["why"].get(kind, ()):
        pattern, _, line = entry.rpartition(" => ")
        if re.search(pattern, said, re.IGNORECASE) and all(facts.get(name) for name in _BLANK.findall(line)):
            filled = str(line.format_map(facts)).replace("s's ", "s' ")
            return "The" + filled[3:] if filled.startswith("the ") else filled
    return ""


def noise_reason(kind: str) -> str:
    return str(_book()["noise"][kind])


@cache
def _book() -> dict[str, dict[str, list[str] | str]]:
    return dict(yaml.safe_load(files(__package__).joinpath("wording.yaml").read_bytes()))
