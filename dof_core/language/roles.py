"""Job titles: which post one names, how senior it is, and whether two are the same."""

import re

from dof_core.language.wordlists import has, label_of, labels, patterns, word_set

_WORD = re.compile(r"[^\W_]+")
_LINKS = {"and", "of", "the", "for"}
_VICE = re.compile(r"vice[ -]president", re.IGNORECASE)

TITLE_WORDS = word_set("roles.title_words") | {word for word in labels("roles.posts") if " " not in word}
"""The lower-case words of which executives' titles are made."""


def posts_in(text: str) -> list[str]:
    """The top posts that it names, such as `ceo` for "chief executive"."""
    return [post for post, titles in patterns("roles.posts").items() if titles.search(text)]


def rank_of(title: str) -> str:
    """`chief_executive`, `officer`, `executive`, or nothing."""
    return "" if has("roles.not_executive", title) else label_of("roles.ranks", _VICE.sub("vp", title))


def title_words(title: str, other: str = "") -> frozenset[str]:
    """A title's words, in any order. Words whose initials the `other` title writes become those initials."""
    words, others = _words(title), _words(other)
    for short in others:
        for start in range(len(words) - len(short) + 1) if 1 < len(short) < 6 and short not in words else ():
            if "".join(word[0] for word in words[start : start + len(short)]) == short:
                words[start : start + len(short)] = [short]
                break
    return frozenset(words)


def same_title(one: str, other: str) -> bool:
    return title_words(one, other) == title_words(other, one)


def _words(title: str) -> list[str]:
    title = re.sub(r"\([A-Z]{2,5}\)", "", title.replace(".", "")).casefold()
    for full, others in patterns("roles.spellings").items():
        title = others.sub(full, title)
    return [word for word in _WORD.findall(title) if word not in _LINKS]
