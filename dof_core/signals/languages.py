"""Whether a document is in a language that the trained models cannot read. They know English alone."""

import re
from functools import lru_cache

from dof_core.language.detect import ENGLISH, language_of
from dof_core.names.lexicon import is_ordinary

OPENING = 600
PLAINLY_ENGLISH = 0.6
HARDLY_ENGLISH = 0.4
SLIGHT_LEAD = 4.0

_WORD = re.compile(r"[^\W\d_]{3,}")


@lru_cache(maxsize=4_096)
def foreign_language(title: str, text: str = "") -> str:
    """Its ISO code, or nothing for English."""
    sample = f"{title[:OPENING]} {text[:OPENING]}"
    words = _WORD.findall(sample)
    if not words or _english_share(words) >= PLAINLY_ENGLISH:
        return ""
    # Capitals mark names, unless nearly every word has one.
    common = [word for word in words if word.islower()]
    is_odd = 4 * len(common) >= len(words) and _english_share(common) < HARDLY_ENGLISH
    language = language_of(sample, SLIGHT_LEAD) if is_odd else language_of(sample)
    return "" if language == ENGLISH else language


def _english_share(words: list[str]) -> float:
    return sum(is_ordinary(word.lower()) for word in words) / len(words)
