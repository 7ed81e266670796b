"""Rebuild the lists of given names and surnames from Faker: `python -m training.names.people` (needs `faker`)."""

import gzip
import json
from importlib import import_module
from pathlib import Path

from dof_core.names import lexicon
from dof_core.names.words import key_of

LOCALES = ("en_US", "en_GB", "en_IE", "en_IN", "de_DE", "fr_FR", "it_IT", "es_ES")


def names_in(attribute: str, locales: tuple[str, ...]) -> str:
    """A foreign name that is also an English word is left out."""
    names = {
        key
        for locale in locales
        for key in map(key_of, getattr(import_module(f"faker.providers.person.{locale}").Provider, attribute))
        if key.isalpha() and len(key) > 2 and (locale == "en_US" or not lexicon.is_ordinary(key))
    }
    return " ".join(sorted(names))


if __name__ == "__main__":
    lists = {"given": names_in("first_names", LOCALES), "surnames": names_in("last_names", LOCALES[:2])}
    Path(lexicon.__file__).with_name("people.json.gz").write_bytes(gzip.compress(json.dumps(lists).encode(), mtime=0))
