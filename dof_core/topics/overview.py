"""The overview that a language model writes for a digest, and the check that each claim rests on a story."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, Field

from dof_core.language.display import plain
from dof_core.model.rows import JudgedEvent
from dof_core.names.lexicon import is_ordinary
from dof_core.names.words import key_of
from dof_core.signals.steering import without_steering

MAX_CLAIMS, MAX_CHARACTERS = 5, 300
STORIES_SHOWN = 25
_SHARED_WORDS = 2

INSTRUCTIONS = f"""\
You write the opening of a monthly digest for a deal team. You are given one topic and its numbered stories.
Write up to {MAX_CLAIMS} claims, the most important first. Each is one plain sentence of at most {MAX_CHARACTERS} \
characters, and lists the numbers of the stories that state it. Copy names and figures as those stories write them. \
Add no fact, total, forecast or link of your own, and call a rumour a rumour."""

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_CAPITALISED = re.compile(r"(?<=\S )[A-Z]\w+|^(?P<opening>[A-Z]\w+)")
_LINK = re.compile(r"://|www\.", re.IGNORECASE)


class Claim(BaseModel):
    text: str = Field(description="One sentence.")
    stories: list[int] = Field(description="The numbers of the stories that state it.")


class Overview(BaseModel):
    claims: list[Claim]


def overview_material(stories: Sequence[JudgedEvent]) -> str:
    return "\n".join(f"{number}. {_shown(story)}" for number, story in enumerate(stories[:STORIES_SHOWN], 1))


def check_overview(overview: Overview, topic: str, stories: Sequence[JudgedEvent]) -> Overview:
    """Raises a ValueError that tells the model what to repair."""
    shown = dict(enumerate(map(_shown, stories[:STORIES_SHOWN]), 1))
    claims = [Claim(text=plain(claim.text), stories=sorted(set(claim.stories))) for claim in overview.claims]
    faults = [f"claim {n} {fault}" for n, claim in enumerate(claims, 1) if (fault := _fault(claim, topic, shown))]
    if not 1 <= len(claims) <= MAX_CLAIMS:
        faults.append(f"write 1 to {MAX_CLAIMS} claims")
    if faults:
        raise ValueError("; ".join(faults[: MAX_CLAIMS + 1]))
    return Overview(claims=claims)


def _fault(claim: Claim, topic: str, shown: dict[int, str]) -> str:
    if not claim.stories or not set(claim.stories) <= shown.keys():
        return f"must list stories by their numbers, from 1 to {len(shown)}"
    if len(claim.text) > MAX_CHARACTERS or _LINK.search(claim.text):
        return f"must be at most {MAX_CHARACTERS} characters, with no link"
    cited = " ".join((topic, *(shown[number] for number in claim.stories)))
    unfounded = set(_FIGURE.findall(claim.text)) - set(_FIGURE.findall(cited))
    capitals = _CAPITALISED.finditer(claim.text)
    names = (word[0] for word in capitals if not (word["opening"] and is_ordinary(word[0].lower())))
    unfounded |= {name for name in names if name.casefold() not in cited.casefold()}
    if unfounded:
        return f"holds {', '.join(sorted(unfounded))}, which its stories do not"
    words = _words(claim.text) - _words(topic)
    unrelated = [number for number in claim.stories if not words & _words(shown[number])]
    if unrelated or len(words & _words(cited)) < _SHARED_WORDS:
        return f"does not say what story {(unrelated or claim.stories)[0]} says"
    return ""


def _words(text: str) -> set[str]:
    return {word[:5] for word in key_of(text).split() if len(word) > 3}


def _shown(story: JudgedEvent) -> str:
    told = " ".join(without_steering(plain(part, 400)) for part in (story.title, story.summary) if part)
    return f"{story.published:%d %B %Y}{', a rumour' * (story.timing == 'rumour')}: {told}"
