"""Versions of a page that cannot be believed, going by the last one that could."""

from dataclasses import dataclass

from dof_core.watch.content import Content, Entity
from dof_core.watch.difference import Difference

_FEW = 3
_LOST = 0.5
_NEW_TEXT = 0.2


@dataclass(frozen=True, slots=True)
class Doubt:
    reason: str
    may_be_true: bool = False
    """If the page stays like this, it is what the page now is: a new baseline, with no event."""


def doubt_about(change: Difference) -> Doubt | None:
    old, new = change.old, change.new
    if new.states_empty:
        return None
    kept = len({entity.key for entity in old.entities} & {entity.key for entity in new.entities})
    has_shrunk = len(new.entities) < len(old.entities) or _length(new) < 0.9 * _length(old)
    if has_shrunk and old.closed and not new.closed:
        return Doubt("the page was cut short", may_be_true=True)
    if has_shrunk and new.loading and not old.loading:
        return Doubt("the page was still loading")
    if not new.entities and len(old.entities) >= (_FEW if old.jobs else 2):
        return Doubt(
            f"none of the {len(old.entities)} entries listed before could be read",
            old.evidence == "html" and change.surface in {"about", "careers"},
        )
    if not new.blocks:
        return None
    if not old.items and kept == len(new.entities) and _is_opening(new.entities, old.entities):
        return Doubt(f"only the first {kept} of {len(old.entities)} entries were shown", may_be_true=True)
    if not old.items and len(old.entities) >= 2 * _FEW and not kept and len(new.entities) <= _LOST * len(old.entities):
        return Doubt("the page was redesigned, and its entries could not be read", may_be_true=True)
    brought = sum(len(passage.text) for passage in change.text.added)
    if (
        not new.entities
        and _length(new) < _LOST * _length(old)
        and (brought < _NEW_TEXT * _length(new) or _length(new) < 300 < _LOST * _length(old))
    ):
        return Doubt("most of the page's text was missing", may_be_true=True)
    return None


def _length(content: Content) -> int:
    return sum(len(block.text) for block in content.blocks if block.is_body)


def _is_opening(shown: tuple[Entity, ...], whole: tuple[Entity, ...]) -> bool:
    """As when the rest of a list had not loaded yet."""
    is_much_shorter = len(whole) - len(shown) > _FEW and len(shown) <= _LOST * len(whole)
    return is_much_shorter and [entity.key for entity in shown] == [entity.key for entity in whole[: len(shown)]]
