"""What rules alone can tell from a headline, before anything is fetched or judged."""

from dof_core.language.cues import Cue, find_cues
from dof_core.language.tokens import words_of

MAX_TITLE = 400

_WEIGHTS = {
    "acquisition": 0.8,
    "restructuring": 0.7,
    "leadership": 0.7,
    "investment": 0.65,
    "partnership": 0.6,
    "expansion": 0.6,
    "regulatory": 0.6,
    "financial": 0.5,
    "product": 0.5,
}
_NO_CUE = 0.25

# These borrow the words of real events (buys, lawsuit, results), so those words do not save them.
_ALWAYS_DROPPED = {"law_firm": "law-firm notice", "market_advert": "market-research advert"}
_DROPPED_WITHOUT_EVENT = {
    "fund_holding": "stock chatter",
    "rating": "stock chatter",
    "stock_chatter": "stock chatter",
    "round_up": "eventless",
    "preview": "eventless",
    "award": "eventless",
    "shopping": "eventless",
    "guide": "eventless",
}


def screen(title: str) -> str | None:
    """The reason to drop a headline unread, if it is plainly no signal. Doubt keeps it."""
    return _reason_to_drop(find_cues(words_of(title[:MAX_TITLE])))


def importance(title: str) -> float:
    """From 0 to 1: how early this headline deserves a fetch or a model's time."""
    words = words_of(title[:MAX_TITLE])
    cues = find_cues(words)
    if _reason_to_drop(cues):
        return 0.0
    score = max((_WEIGHTS.get(cue.group, _NO_CUE) for cue in cues), default=_NO_CUE) + 0.2 * ("MONEY" in words)
    doubts = {cue.kind for cue in cues if cue.group in ("noise", "timing")} | ({"?"} & set(words))
    return round(score * 0.75 ** len(doubts), 3)


def _reason_to_drop(cues: list[Cue]) -> str | None:
    noise = [cue for cue in cues if cue.group == "noise"]
    for cue in noise:
        if cue.kind in _ALWAYS_DROPPED:
            return _ALWAYS_DROPPED[cue.kind]
    for cue in cues:
        if cue.group in _WEIGHTS and not any(_explains(other, cue) for other in noise):
            return None
    for cue in noise:
        reason = _DROPPED_WITHOUT_EVENT.get(cue.kind)
        # One word, such as "podcast", is too little to call a headline eventless.
        if reason and (cue.end - cue.start > 1 or reason != "eventless"):
            return reason
    return None


def _explains(noise: Cue, event: Cue) -> bool:
    """Whether an event's words are only those of the noise: "buys 300 shares", "to announce results"."""
    return noise.kind in ("fund_holding", "rating", "preview") and noise.start < event.end and event.start < noise.end
