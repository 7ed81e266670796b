"""The language of a text."""

from functools import cache
from typing import Any

ENGLISH = "en"
CLEAR_LEAD = 14.0
"""In log-likelihood. Latin words can make a short English headline look foreign by nearly this much."""
MAX_CHARACTERS = 1_000

# Those in which business news is written. Rare ones are mostly mistaken English.
_LANGUAGES = "ar bg cs da de el en es fa fi fr he hi hr hu id it ja ko nl no pl pt ro ru sk sl sv th tr uk vi zh"


def language_of(text: str, lead: float = CLEAR_LEAD) -> str:
    """An ISO 639-1 code. It is English unless another language leads that by `lead`."""
    words = text[:MAX_CHARACTERS].split()
    # Names say nothing of the language around them.
    common = [word for word in words if not word[0].isupper() and any(map(str.isalpha, word))]
    is_title_case = 4 * len(common) < len(words)
    scores: dict[str, float] = dict(_identifier().rank(" ".join(words if is_title_case else common).lower()))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores[ENGLISH] >= lead else ENGLISH


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    whole = LanguageIdentifier.from_model_file(MODEL_FILE)
    whole.set_languages(_LANGUAGES.split())
    # It would keep the weights of a hundred other languages, in every process.
    weights = whole.nb_ptc, whole.nb_pc, whole.nb_classes
    return LanguageIdentifier(*weights, whole.tk_nextmove, whole.tk_output, tk_row=whole.tk_row)
