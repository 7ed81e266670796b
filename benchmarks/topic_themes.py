"""Themes by meaning, on model-written and model-labelled headlines that lack the theme's phrases.

A hash of the theme's name splits them; the threshold was chosen on the `tuning` part alone.
"""

from collections.abc import Sequence
from pathlib import Path

import yaml

from benchmarks.scores import half
from dof_core.inputs.settings.topics import TopicSettings
from dof_core.model.subjects import Subject
from dof_core.topics.themes import closeness
from dof_resources.embedder import Embedder


def scored(part: str) -> list[tuple[float, bool]]:
    """Each headline's closeness and its label."""
    embed, rows = Embedder().embed, []
    for name, case in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items():
        if half(name) == part:
            theme = Subject(id=name, name=name, kind="theme", queries=tuple(case["queries"]))
            rows += [
                (closeness(theme, headline, embed), label == "about")
                for label in ("about", "not")
                for headline in case[label]
            ]
    return rows


def report(_: Sequence[int]) -> None:
    least = TopicSettings().theme_similarity
    for part in ("tuning", "held out"):
        rows = scored(part)
        about = sum(is_about for *_, is_about in rows)
        taken = [is_about for cosine, is_about in rows if cosine >= least]
        print(f"{part}: {sum(taken)} of {about} found; {taken.count(False)} of {len(rows) - about} wrongly")
