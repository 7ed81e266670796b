"""What the copies say of a signal beyond its category: who, how much, and which of them says it most plainly."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dof_core.language.jobs import JobCount, jobs_in
from dof_core.names.words import key_of
from dof_core.signals.embedded.evidence import MAJOR_OUTLET, Testimony, Witness, likeliest
from dof_core.signals.embedded.labels import roles_in
from dof_core.signals.embedded.reading import Phrase

SURE_SUM = 0.6
SAME_SUM = 1.15
MAX_PARTIES = 4
PLAIN_WORDS = 16
"""A longer headline has mostly added comment."""

"""Looked for in the source's title, since cleaning takes the dots off."""
_NEVER_ALONE = {"acquisition", "partnership", "investment"}
_IT = r"@ (?:(?:agree[sd] )?to |will )?"
_STATED_BY = {
    "seller": rf"{_IT}(?:sell|divest|offload)s?\b(?! itself| - off)",
    "buyer": rf"{_IT}(?:buys|acquires?)\b|^[^@]*\bsells? (?!itself)[^@]+ to @(?! ' )",
    "customer": rf"{_IT}(?:awards|selects|chooses)\b",
    "investor": rf"{_IT}invests?\b",
    "plaintiff": rf"{_IT}sues\b",
    "defendant": rf"{_IT}pays?\b",
}


def role(testimony: Testimony, shown: Witness, family: str) -> tuple[str, float]:
    """The company's side and its chance. A plain verb after its name outranks the model, which can mix up the sides."""
    roles = [name for name in roles_in(family) if name != "self" or family not in _NEVER_ALONE]
    title = shown.reading.passages.title.masked
    stated = [name for name in roles if name in _STATED_BY and re.search(_STATED_BY[name], title)]
    return likeliest(testimony.chances("role", stated or roles))


def plainest(testimony: Testimony) -> Witness:
    """The copy that best reports the event by its headline: no question, comment or round-up, if there is another."""

    def plainness(place: int) -> float:
        witness = testimony.witnesses[place]
        title, source = witness.reading.passages.title, witness.source
        merit = testimony.reports[place] * (0.5 + 0.5 * witness.reading.chance("timing", likeliest_timing))
        merit += 0.15 * (source.official or bool(source.text)) + 0.05 * (source.tier <= MAJOR_OUTLET)
        merit -= 0.2 * ("?" in title.text) + 0.3 * witness.reading.passages.is_cut_short
        return float(merit - 0.005 * max(len(title.words) - PLAIN_WORDS, 0) - 0.001 * place)

    likeliest_timing = max(testimony.timings, key=testimony.timings.__getitem__)
    return testimony.witnesses[max(range(len(testimony.witnesses)), key=plainness)]


def sum_at_stake(testimony: Testimony) -> Phrase | None:
    """The sum that most copies mark, if one of them is sure of it."""
    sums = [(phrase, weight) for phrase, weight in _marked(testimony, "sum") if phrase.chance >= SURE_SUM]

    def support(phrase: Phrase) -> float:
        usd = phrase.usd or 0
        return sum(
            other.chance * weight for other, weight in sums if usd / SAME_SUM <= (other.usd or 0) <= usd * SAME_SUM
        )

    return max((phrase for phrase, _ in sums), key=support, default=None)


def jobs_at_stake(testimony: Testimony) -> JobCount | None:
    lines = (line for witness, _ in _reporting(testimony) for line in witness.reading.passages.lines)
    return next(filter(None, (jobs_in(line.text) for line in lines)), None)


def parties(testimony: Testimony, kind: str) -> list[Phrase]:
    """Organisations or people, the best supported first, each once and by its fullest name."""
    spellings: dict[str, list[tuple[Phrase, float]]] = defaultdict(list)
    for phrase, weight in sorted(_marked(testimony, kind), key=lambda marked: -len(marked[0].text)):
        words = set(key_of(phrase.text).split())
        whole = next((key for key in spellings if words <= set(key.split())), key_of(phrase.text))
        spellings[whole].append((phrase, weight))
    support = {key: sum(phrase.chance * weight for phrase, weight in found) for key, found in spellings.items() if key}
    best = sorted(support, key=lambda key: -support[key])[:MAX_PARTIES]
    kept = [[phrase for phrase, _ in spellings[key]] for key in best if support[key] >= 0.3 * support[best[0]]]
    return [next((phrase for phrase in found if phrase.chance >= 0.8), found[-1]) for found in kept]


def _reporting(testimony: Testimony) -> list[tuple[Witness, float]]:
    weighed = zip(testimony.witnesses, testimony.reports.tolist(), strict=True)
    kept = [(witness, chance) for witness, chance in weighed if chance >= 0.6 * testimony.reports.max()]
    return sorted(kept, key=lambda one: -one[1])


def _marked(testimony: Testimony, kind: str) -> Iterator[tuple[Phrase, float]]:
    return ((phrase, weight) for witness, weight in _reporting(testimony) for phrase in witness.reading.phrases(kind))
