"""The names of the months, in every form that a date uses."""

from functools import cache

from dof_core.language.wordlists import labels


def month_number(word: str) -> int | None:
    return _numbers().get(_fold(word))


@cache
def _numbers() -> dict[str, int]:
    names = labels("gazetteer.months") | labels("months.spellings")
    return {_fold(name): int(number) for name, number in names.items()}


def _fold(word: str) -> str:
    """Turkish capitals lose the difference between i and ı, and a Hebrew date prefixes its month with "in"."""
    return word.lower().replace("ı", "i").replace("\u0307", "").removeprefix("ב")
