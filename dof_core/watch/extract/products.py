"""The products that a page lists: its longest run of like headings that each name something."""

from collections import defaultdict

from dof_core.language.wordlists import has
from dof_core.model.text import squeeze
from dof_core.reading.dom.layout import Block, Layout
from dof_core.watch.content import Product

_LEAST = 2


def read_products(layout: Layout) -> tuple[Product, ...]:
    lists: dict[object, list[Block]] = defaultdict(list)
    for line in layout.blocks:
        if line.zone == "body" and _is_head(line):
            lists[line.box.shape, line.box.parent and line.box.parent.tag].append(line)
    best = max((_products(layout, heads) for heads in lists.values()), key=len, default=[])
    return tuple({product.key: product for product in best}.values()) if len(best) >= _LEAST else ()


def _is_head(line: Block) -> bool:
    is_entry = line.box.tag == "li" and line.inner.link is not None
    is_stressed = line.inner.level > 1 or line.is_bold or has("plans.hints", line.box.classes)
    return (is_entry or is_stressed) and line.index == line.box.start and not line.is_button


def _name(line: Block) -> str:
    """Names are capitalised throughout or very short; a slogan is neither."""
    name = (line.text if line.inner.level else squeeze(line.pieces[0].text)).strip(" :-–")
    words = name.split()
    if not 0 < len(words) <= 6 or name.endswith((".", "?", "!")) or has("page.generic", name):
        return ""
    lower = sum(word.islower() and len(word) > 3 for word in words)
    return name if any(map(str.isalpha, name)) and (lower == 0 or len(words) <= 3) else ""


def _products(layout: Layout, heads: list[Block]) -> list[Product]:
    cards = layout.cards(heads, reach=15)
    products = [
        Product(name, next((line.text for line in card if line is not head and line.words > 3), ""))
        for head, card in zip(heads, cards, strict=True)
        if (name := _name(head))
    ]
    return products if len(products) >= 0.6 * len(heads) else []
