"""Real headlines from the side of a name for which nobody labelled them. The teacher does."""

import random
import re
from pathlib import Path

from dof_core.model.subjects import Subject
from dof_core.names.lexicon import is_given_name, is_nationality, is_ordinary
from dof_core.names.vocabulary import PLACES
from dof_core.signals.embedded.lines import model_input
from dof_core.signals.embedded.passages import passages_of
from training.judge.examples import Example, marks_of
from training.weeks import read_spans

_CAPITALISED = re.compile(r"(?<![\w$(:])[A-Z][a-z][A-Za-z]{2,}")


def unlabelled_examples(folder: Path) -> list[Example]:
    chance, examples = random.Random(0), {}
    for row in (row for span in read_spans(folder) for row in span.headlines.values()):
        labelled = " ".join(row["companies"]).lower()
        if names := [name for name in _names_in(row["title"]) if name.lower() not in labelled]:
            name = chance.choice(names[:2])
            lines = passages_of(Subject(name=name, id=name, vertical=""), row["title"], row["text"]).lines
            if lines[0].names_subject:
                group = min(row["companies"], default=name)
                examples[model_input(lines)] = Example(lines, {}, marks_of(lines, {}), False, group)
    return list(examples.values())


def _names_in(title: str) -> list[str]:
    """Capitalised words that are no English word, place or given name. Most are companies."""
    words = {word: word.lower() for word in _CAPITALISED.findall(title)}
    return [
        word
        for word, key in words.items()
        if not (is_ordinary(key) or is_nationality(key) or is_given_name(key) or key in PLACES)
    ]
