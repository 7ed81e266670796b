"""Whether a line names a plan."""

import re
from functools import lru_cache
from itertools import islice

from dof_core.language.money import find_money
from dof_core.language.wordlists import has, pattern
from dof_core.reading.dom.layout import Block, join_pieces

_QUANTITY = re.compile(
    r"^[\d<>+/]|%|^(?:unlimited|custom|free|advanced|basic|premium|standard|community|team) [a-z]", re.IGNORECASE
)
USUAL = 4
"""A usual name, such as Pro, scores above this where the page stresses it."""

_AUDIENCE = re.compile(r"for (\w+?)(?:(?<=ss)es|s)?|(\w+) for \w+", re.IGNORECASE)
_TAIL = re.compile(r"\s*[(:|–—]|\s-\s")


def plan_name(line: Block) -> str:
    """The name that the line holds, without a badge or a price beside it; or nothing."""
    if line.words > 12:
        return ""
    if (
        line.inner.level > 1
        and (audience := _AUDIENCE.fullmatch(line.text))
        and is_usual_name(audience[1] or audience[2])
    ):
        return line.text
    if len(line.pieces) == 1:
        return _name(line.text) or (line.text if line.inner.level > 1 and _is_long_name(line.text) else "")
    unbadged = [piece for piece in line.pieces if not _is_badge(piece.text.strip())]
    first = _name(join_pieces(unbadged[:1]))
    whole = _name(join_pieces(unbadged))
    return first if first and (not whole or (len(whole.split()) > 2 and has("plans.names", first))) else whole


def _is_long_name(text: str) -> bool:
    """A product's name with a usual one, in title case: "Velmora Cloud Apps for Business"."""
    named = [word for word in text.split() if word not in ("for", "with", "and", "&")]
    is_title_case = 2 < len(named) < 8 and all(word.isalnum() and not word.islower() for word in named)
    return is_title_case and has("plans.names", text) and not has("plans.never", " ".join(named))


def is_usual_name(name: str) -> bool:
    return pattern("plans.names").fullmatch(name.lower().removesuffix(" plan")) is not None


def name_score(line: Block) -> float:
    """0 where it is no name."""
    if line.zone in {"chrome", "teaser"} or not (name := plan_name(line)) or line.is_button:
        return 0
    is_hinted = any(has("plans.hints", box.classes) for box in islice(line.inner.outwards(), 2) if box.classes)
    stress = max(2 * (line.inner.level > 0), 1.5 * is_hinted, line.is_bold) + (is_hinted and line.inner.level > 0) / 2
    if not stress and (_QUANTITY.search(name) or (line.box.tag == "li" and line.box.start > _list_start(line))):
        return 0
    if pattern("plans.cycles").fullmatch(name):
        return 1.5 if line.inner.level else 0
    if name.lower().startswith("for "):
        return 0.4  # more often a subtitle than a name
    words = len(name.split())
    known = (
        3.5
        if pattern("plans.names").fullmatch(name)
        else 1.2 * has("plans.names", name) + name.lower().endswith(" plan")
    )
    return max(0.5 + stress + known - 0.7 * max(words - 2, 0) - (line.inner.level == 1) - 1.5 * name[0].isdigit(), 0.1)


def _list_start(line: Block) -> int:
    return line.box.parent.start if line.box.parent else 0


@lru_cache(maxsize=8192)
def _is_badge(text: str) -> bool:
    return has("plans.never", text) or text.lower() in {"new", "beta"}


@lru_cache(maxsize=8192)
def _name(text: str) -> str:
    if found := find_money(text):
        text = text[: found[0].start]
    elif text.endswith(":"):
        return ""
    name = _TAIL.split(text, maxsplit=1)[0].strip(" *†®™-,")
    name = re.sub(r"^\W+", "", name)
    if len(pattern("plans.cycles").findall(name)) > 1 or name.endswith((" at", " on", " is", " to", " with", " of")):
        return ""
    if not any(map(str.isalpha, name)) or len(name.split()) > 5 or len(name) > 40 or name.endswith((".", "?", "!")):
        return ""
    if pattern("plans.names").fullmatch(name):
        return name
    if has("plans.never", name) or pattern("plans.labels").fullmatch(name):
        return ""
    return "" if text.startswith("/") or "," in name or (name[0].islower() and " " in name) else name
