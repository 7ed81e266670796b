"""What a rule is given, and what it answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.language.display import counted
from dof_core.watch.difference import Difference


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    significance: float
    settings: WatchSettings
    weekly_additions: Sequence[int] = ()
    """Jobs added in each earlier week that was watched."""
    added_this_week: int = 0
    """Jobs added in the six days before this change."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    subtype: str
    title: str
    """What was seen, never what it may mean."""
    entity: str = ""
    """Empty for a change to the whole page."""
    summary: str = ""
    before: str = ""
    after: str = ""
    entities: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    magnitude: float = 0.0
    from_text: bool = False
    """It rests on a difference of text, not on extracted entities."""


Rule = Callable[[Difference, Context], Iterable[Finding]]


def text_finding(subtype: str, what: str, change: Difference, context: Context) -> Finding:
    """A change to the whole page, with its sections named."""
    text = change.text
    where = f": {', '.join(text.sections[:3])}" if text.sections else ""
    sections = f" Sections: {'; '.join(text.sections)}." if text.sections else ""
    return Finding(
        subtype=subtype,
        title=f"{what}{where}",
        summary=f"A change of about {counted(text.words, 'word')} was detected.{sections}",
        before="\n".join(passage.text for passage in text.removed),
        after="\n".join(passage.text for passage in text.added),
        entities=text.sections,
        magnitude=context.settings.importance.text_factor * text.share,
        from_text=True,
    )
