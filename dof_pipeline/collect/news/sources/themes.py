"""Whether a document is about a theme."""

from functools import lru_cache

from dof_core.inputs.settings.topics import TopicSettings
from dof_core.model.embedding import Embed
from dof_core.model.subjects import Subject
from dof_core.names.matcher import NameMatcher
from dof_core.topics.file import MAX_TOPICS
from dof_core.topics.themes import closeness


def is_about_theme(settings: TopicSettings, embed: Embed, theme: Subject, title: str, text: str = "") -> bool:
    """By one of its phrases or, failing that, by the headline's meaning."""
    if _phrases_of(theme).names(theme, title, text):
        return True
    least = settings.theme_similarity
    return bool(title) and least < 1 and closeness(theme, title, embed) >= least


@lru_cache(maxsize=MAX_TOPICS)
def _phrases_of(theme: Subject) -> NameMatcher:
    return NameMatcher([theme])
