"""Versions of a page that cannot be believed, going by the last one that could."""

from collections.abc import Iterable
from dataclasses import dataclass

from dof_core.language.detect import language_of
from dof_core.watch.content import Content
from dof_core.watch.difference import Difference

_FEW = 3
_LOST = 0.5
_NEW_TEXT = 0.2
_MUCH, _NEARLY_ALL = 0.25, 0.8
_NOTICE_CHARS = 300


@dataclass(frozen=True, slots=True)
class Doubt:
    reason: str
    may_be_true: bool = False
    """If the page stays like this, it is what the page now is: a new baseline, with no event."""


def doubt_about(change: Difference) -> Doubt | None:
    old, new = change.old, change.new
    if _is_translated(change):
        return Doubt("the page was served in another language", may_be_true=True)
    if new.states_empty:
        return None
    has_shrunk = len(new.entities) < len(old.entities) or _length(new) < 0.9 * _length(old)
    if has_shrunk and old.closed and not new.closed:
        return Doubt("the page was cut short")
    if has_shrunk and new.loading and not old.loading:
        return Doubt("the page was still loading")
    # A job board or a feed that was read to its end is believed, however short.
    return _about_entities(change) or _about_text(change) if new.blocks or not new.entities else None


def _is_translated(change: Difference) -> bool:
    """Many templates declare one language for all their translations, so the changed words are read too."""
    old, new, text = change.old, change.new, change.text
    if old.language and new.language and old.language != new.language:
        return text.share >= _MUCH or len(change.people.altered) > 1
    names = {word for person in (*old.people, *new.people) for word in person.name.lower().split()}

    def without_names(texts: Iterable[str]) -> str:
        return " ".join(word for text in texts for word in text.lower().split() if word not in names)

    before, after = (without_names(block.text for block in side.blocks if block.is_body) for side in (old, new))
    is_rewritten = len(without_names(passage.text for passage in text.added)) > _NEARLY_ALL * len(after)
    return is_rewritten and language_of(before) != language_of(after)


def _about_entities(change: Difference) -> Doubt | None:
    old, new = change.old.entities, change.new.entities
    if not new and len(old) >= (_FEW if change.old.jobs else 2):
        # These pages are watched for their text too, and may well have lost their list for good.
        has_other_use = change.surface in {"about", "careers"}
        return Doubt(f"none of the {len(old)} entries listed before could be read", may_be_true=has_other_use)
    if change.old.items or len(old) - len(new) <= _FEW or len(new) > _LOST * len(old):
        return None
    if [entity.key for entity in new] == [entity.key for entity in old[: len(new)]]:
        return Doubt(f"only the first {len(new)} of {len(old)} entries were shown", may_be_true=True)
    if {entity.key for entity in old}.isdisjoint(entity.key for entity in new):
        return Doubt("the page was redesigned, and its entries could not be read", may_be_true=True)
    return None


def _about_text(change: Difference) -> Doubt | None:
    before, after = _length(change.old), _length(change.new)
    if change.new.entities or after >= _LOST * before:
        return None
    is_fragment = sum(len(passage.text) for passage in change.text.added) < _NEW_TEXT * after
    is_notice = after < _NOTICE_CHARS < _LOST * before
    return Doubt("most of the page's text was missing", may_be_true=True) if is_fragment or is_notice else None


def _length(content: Content) -> int:
    return sum(len(block.text) for block in content.blocks if block.is_body)
