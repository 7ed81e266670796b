"""Whether a few words are a person's name, or a job title."""

import re
from functools import lru_cache

from dof_core.language.wordlists import has, pattern, word_set

_ASIDE = re.compile(r"\([^()]*\)|[“\"][^“”\"]*[”\"]|[*†®™]")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’.-])*")
_GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}
_MAX_TITLE_WORDS = 22


@lru_cache(maxsize=8192)
def person_name(text: str, least_words: int = 2) -> str:
    """The name without honorifics and degrees, or nothing where the text is no name."""
    if len(text) > 70:
        return ""
    name, *suffixes = _ASIDE.sub(" ", text).strip(" ,:-–—|").split(",")
    if not all(_is_suffix(word) for suffix in suffixes for word in suffix.split()):
        return ""
    words = name.split()
    while len(words) > least_words and _bare(words[0].split("-")[0]) in word_set("people.honorifics"):
        del words[0]
    while len(words) > 2 and _bare(words[-1]) in word_set("people.degrees") and not words[-1].istitle():
        del words[-1]
    while len(words) > 2 and _bare(words[-1]) == "phd":
        del words[-1]
    if not least_words <= len(words) <= 5 or not all(map(_is_name_word, words)) or not words[0][0].isupper():
        return ""
    name = " ".join(words)
    if any(_bare(word) in word_set("people.never") for word in words[: max(len(words) - 1, 1)]):
        return ""
    if words[-1].islower() or has("roles.departments", name) or _has_role(words):
        return ""
    return " ".join([name, *(s.strip() for s in suffixes if _bare(s.strip()) in _GENERATIONS)])


@lru_cache(maxsize=8192)
def is_title(text: str) -> bool:
    """A job title, and not a sentence that mentions one."""
    words = text.split()
    if not words or len(words) > _MAX_TITLE_WORDS or "@" in text.replace(" @", ""):
        return False
    if has("people.sentence", text) or text.endswith(("?", "!")):
        return False
    return has("roles.jobs", text) or (len(words) <= 4 and has("roles.departments", text))


def ends_in_common_word(name: str) -> bool:
    """Street and To are family names, but more often the end of a heading."""
    return _bare(name.split()[-1]) in word_set("people.never")


def _has_role(words: list[str]) -> bool:
    """Dean and Head are also names."""
    return any(
        found[0].lower() not in word_set("people.also_names")
        for found in pattern("roles.jobs").finditer(" ".join(words))
    )


def _bare(word: str) -> str:
    return word.lower().replace(".", "")


def _is_suffix(word: str) -> bool:
    is_acronym = word.isupper() and len(word) <= 6 and not has("roles.jobs", word) and len(word) > 2
    return _bare(word) in word_set("people.degrees") or _bare(word) in _GENERATIONS or is_acronym


def _is_name_word(word: str) -> bool:
    if not _NAME_WORD.fullmatch(word):
        return False
    if word.endswith(".") and len(word) > 4 and word.count(".") == 1:
        return False
    return any(map(str.isupper, word[:4])) or word in word_set("people.particles")
