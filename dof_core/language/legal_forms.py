"""The legal forms that end a company's name."""

import re

from dof_core.language.wordlists import word_set

LEGAL_FORMS = word_set("legal_forms.short")
"""One lower-case word each."""
AMBIGUOUS_LEGAL_FORMS = word_set("legal_forms.also_words")
LEGAL_FORM = "|".join(map(re.escape, sorted(LEGAL_FORMS | word_set("legal_forms.long"), key=lambda f: (-len(f), f))))
"""A pattern for any of them, with or without stops. Match it in any case."""

AT_THE_END = re.compile(rf"(?:,? (?:&|and))?[, ]{{1,3}}(?:{LEGAL_FORM})\.?$", re.IGNORECASE)


def without_legal_form(name: str) -> str:
    while found := AT_THE_END.search(name, 1):
        name = name[: found.start()]
    return name
