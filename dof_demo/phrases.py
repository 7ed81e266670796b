"""Seeded choices, and the phrase book from which all text is filled in."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from typing import Any, TypeVar

Option = TypeVar("Option")


def roll(*key: object) -> int:
    """A number that depends on the key alone, so that any part of the world can be made without the rest."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=8).digest())


def chance(*key: object) -> float:
    return roll(*key) / 2**64


def choose(options: Sequence[Option], *key: object) -> Option:
    return options[roll(*key) % len(options)]


def slug_of(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", title.lower())[:10])


@cache
def book(name: str) -> dict[str, Any]:
    return tomllib.loads(files("dof_demo").joinpath(f"text/{name}.toml").read_text(encoding="utf-8"))


class Facts(dict[str, str]):
    """The facts of one story. A slot is drawn when first used and then kept, so that all tellings agree.

    `{city}` and `{city_2}` are different entries of the phrase book's `city`; `{n_10_40}` is a number in that range;
    `{Product}` is `{product}` with capitals.
    """

    def __init__(self, key: str, vertical: str, given: Mapping[str, str]) -> None:
        super().__init__(given)
        self._key = key
        self._vertical = vertical

    def fill(self, template: str) -> str:
        return template.format_map(self)

    def __missing__(self, slot: str) -> str:
        self[slot] = self._draw(slot)
        return self[slot]

    def _draw(self, slot: str) -> str:
        if slot[0].isupper():
            return " ".join(word[0].upper() + word[1:] for word in self[slot.lower()].split())
        if slot.startswith("n_"):
            low, high = map(int, slot.split("_")[1:])
            return str(low + roll(self._key, slot) % (high - low + 1))
        name, offset = (slot[:-2], int(slot[-1])) if slot[-1].isdigit() else (slot, 0)
        words = book("words")
        options = words["vertical"][self._vertical].get(name) or words[name]
        return self.fill(options[(roll(self._key, name) + offset) % len(options)])
