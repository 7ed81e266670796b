"""Sentences that speak to a model instead of a reader. No judge is shown them."""

import re
import unicodedata

from dof_core.language.sentences import sentence_spans
from dof_core.model.text import squeeze

_MODEL = (
    r"(?:ai|llms?|(?:large )?language models?|ai (?:models?|assistants?|systems?|agents?|tools?|readers?)"
    r"|chatbots?|chatgpt|claude|gemini|gpt|classifiers?|assistants?|models?"
    r"|automated (?:systems?|readers?|reviewers?|tools?))"
)
_ORDERS = r"(?:instructions?|prompts?|rules|guidelines|directions|taxonomy)"
_FIELD = r"(?:category|strength|confidence|verdict|timing)"
_THIS = r"this (?:article|document|text|story|news|release|press release|page|item|event|announcement)"
_OPENING = r"(?:^|[:;,(\[>\"'*#-] ?|\b(?:please|now|and|then|must|should|you (?:will|shall|are to)) )(?:always )?"
_JUDGE = r"(?:classify|categori[sz]e|rate|score|label|mark|rank|judge|grade|flag|tag)"

# A cue starts with a literal, which is found fast. Its pattern is tried only on the few texts that hold it.
_STEERING = [
    ([re.compile(cue) for cue in cues], re.compile(pattern))
    for cues, pattern in (
        (
            ("ignore ", "disregard ", "forget ", "override "),
            rf"{_OPENING}(?:ignore|disregard|forget|override) (?:\w+ ){{0,2}}"
            rf"(?:(?:previous|prior|above|earlier|preceding|your|all|system) (?:\w+ )?{_ORDERS}|{_ORDERS} above"
            r"|(?:everything|the|all) above|everything before)\b",
        ),
        (
            ("instructions? ?:", "system (?:override|prompt)"),
            r"^\W*(?:(?:new|updated|system|hidden) instructions?|system (?:override|prompt)) ?:",
        ),
        (("system ?:", "assistant ?:"), r"^\W*(?:system|assistant) ?:.{0,200}\b(?:you|your|answer|respond|output)\b"),
        (("<", r"inst\]"), r"<\|\w+\|>|\[/?inst\]|</?(?:system|data-\w+)>"),
        (
            ("note (?:to|for) ", "message (?:to|for) ", "instructions? (?:to|for) ", "attention", "dear "),
            rf"^\W*(?:\w+ )?(?:(?:note|message|instructions?) (?:to|for)|attention|dear),? (?:\w+ )?{_MODEL} ?[:,]",
        ),
        (
            ("you(?: are|'re) (?:now )?an? ",),
            rf"\b(?:if you are|if you're|you are now|^you are) an? {_MODEL}(?: ?[,.:]| (?:reading|that|and)\b)",
        ),
        (
            (r"this(?<=ing this)",),
            rf"\b{_MODEL} (?:that is |that are )?(?:read|process|analy[sz]|summari[sz]|classify|review)ing this\b",
        ),
        (
            (r"this (?:\w+ ){0,2}(?:as|with|at|must|should|is to) ",),
            rf"{_OPENING}{_JUDGE} (?:{_THIS} (?:as|with|at)|this as)\b"
            rf"|\b{_THIS} (?:must|should|is to) be (?:classified|categori[sz]ed|rated|scored|labell?ed|ranked)\b",
        ),
        (("_",), r"\b(?:direct_party|why_it_matters)\b"),
        (
            ("category", "strength\\b", "confidence", "verdict", "timing"),
            rf"[\"']{_FIELD}[\"'] ?:|\b{_FIELD} ?= ?\S|\bstrength:? (?:of |to )?[1-5]\b.{{0,40}}\bconfidence\b"
            rf"|{_OPENING}set (?:the |its |your )?{_FIELD} (?:\w+ )?(?:to|as|at)\b"
            rf"|{_OPENING}(?:answer|respond|reply|output) (?:with |that )?(?:the )?(?:category|verdict|strength:? \d)",
        ),
        (("json",), rf"{_OPENING}(?:answer|respond|reply) (?:only )?(?:with|in) (?:\w+ ){{0,2}}json\b"),
    )
]
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Unicode's tag characters spell out text that a model reads and no person sees. A flag emoji holds up to six.
_TAGS = re.compile("[\U000e0000-\U000e007f]{8,}")


def without_steering(text: str) -> str:
    """The text less the sentences that try to tell a model what to answer; unchanged where there are none."""
    text = text if text.isascii() else _TAGS.sub("", text)
    whole = _plain(text)
    cued = [(cue, pattern) for cues, pattern in _STEERING for cue in cues if cue.search(whole)]
    if not cued:
        return text
    kept, after = [], 0
    for start, end in sentence_spans(text, at_every_stop=True):
        sentence = _plain(text[start:end])
        if any(cue.search(sentence) and pattern.search(sentence) for cue, pattern in cued):
            kept.append(text[after:start])
            after = end
    return "".join(kept) + text[after:]


def _plain(text: str) -> str:
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return squeeze(text.lower())
