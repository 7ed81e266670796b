"""The words that the readers and rules go by. They are data, in the `words` folder."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@cache
def _file(name: str) -> Any:
    return yaml.load(files(__package__).joinpath("words", f"{name}.yaml").read_bytes(), _LOADER)


def _phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in listed.split(",")]


def _compile(listed: str) -> re.Pattern[str]:
    longest_first = sorted(_phrases(listed), key=len, reverse=True)
    options = (re.escape(p).replace(r"\*", r"\w{0,20}").replace(r"\ ", r"[\s_-]?") for p in longest_first)
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(options)})(?![^\W_])", re.IGNORECASE)


def _entry(path: str) -> Any:
    file, _, name = path.partition(".")
    return _file(file)[name]


@cache
def pattern(path: str) -> re.Pattern[str]:
    """The list `file.name` as whole words in any case. `*` stands for letters; a space also for a hyphen or nothing."""
    return _compile(_entry(path))


@cache
def word_set(path: str) -> frozenset[str]:
    return frozenset(_phrases(_entry(path)))


@cache
def patterns(path: str) -> dict[str, re.Pattern[str]]:
    return {label: _compile(listed) for label, listed in _entry(path).items()}


@cache
def labels(path: str) -> dict[str, str]:
    """Each phrase of a labelled list, in lower case, with its label."""
    return {phrase.lower(): label for label, listed in _entry(path).items() for phrase in _phrases(listed)}


def has(path: str, text: str) -> bool:
    return pattern(path).search(text) is not None


def label_of(path: str, text: str) -> str:
    """The first label whose list has a word in the text, or nothing."""
    return next((label for label, words in patterns(path).items() if words.search(text)), "")


def subtypes() -> dict[str, float]:
    """Every subtype, with its default importance."""
    return dict(_entry("events.subtypes"))
