"""Parts of an article that were taken for something else, and are set exactly like its other paragraphs."""

from collections import Counter

from dof_core.reading.dom import roles
from dof_core.reading.dom.layout import Box, Layout

_LEVELS = 4
_GAP_BLOCKS = 20
_SURE_CHARS = 300

_Setting = tuple[tuple[str, str], ...]


def rejoin_strays(layout: Layout, kept: list[int], prose: list[int], start: int, end: int) -> int:
    """Frees those that looked like teasers, and gives the article's end once those past its box are counted in."""
    blocks = layout.blocks
    settings: Counter[_Setting] = Counter()
    for at in kept:
        if prose[at]:
            settings[setting_of(blocks[at].box)] += prose[at]
    own, chars = next(iter(settings.most_common(1)), ((), 0))
    if chars < _SURE_CHARS or not any(name for _, name in own[:2]):
        return end
    for at in range(start, len(blocks)):
        box = blocks[at].box
        if at >= end and (at > end + _GAP_BLOCKS or box.tag == "h1"):
            break
        if at < end and box.tag == "p" and box.within == roles.OTHER_STORIES and setting_of(box) == own:
            box.within = 0
        elif at >= end and prose[at] and not box.within and setting_of(box) == own:
            end = at + 1
    return end


def setting_of(box: Box) -> _Setting:
    """The tag and first class of a box and of those around it."""
    levels: list[tuple[str, str]] = []
    above: Box | None = box
    while above and len(levels) < _LEVELS:
        levels.append((above.tag, above.classes.partition(" ")[0]))
        above = above.parent
    return tuple(levels)
