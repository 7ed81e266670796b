"""Text about a page change says what was seen, not what it may mean."""

from dof_core.language.display import clipped
from dof_core.language.wordlists import label_of, patterns


def overstates(text: str) -> bool:
    return bool(label_of("events.rewrites", text))


def worded(text: str, limit: int) -> str:
    for instead, words in patterns("events.rewrites").items():
        text = words.sub(instead, text)
    return clipped(text, limit)
