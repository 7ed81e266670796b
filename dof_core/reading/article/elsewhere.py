"""An article's text from other sources, for pages on which the text that was found is doubtful."""

import json
import re

from dof_core.model.text import fold, squeeze
from dof_core.reading.article.markdown import escape_line
from dof_core.reading.dom import roles
from dof_core.reading.dom.facts import json_objects
from dof_core.reading.dom.html import Tree
from dof_core.reading.dom.layout import Layout
from dof_core.reading.text import words
from dof_core.reading.titles import HEADLINE_WORDS

_SHORT_CHARS = 400
_ARTICLE_CHARS = 500
_MAX_BYTES = 1_000_000
_PUSH = re.compile(r'self\.__next_f\.push\(\[1,(".*")\]\)')
_TEXT_ROW = re.compile(rb"[0-9a-f]:T([0-9a-f]{1,8}),")


def second_opinion(tree: Tree, layout: Layout, title: str, markdown: str) -> str:
    """trafilatura's reading where DOF's is short or not about the title, and trafilatura's is neither. Else DOF's.

    It is several times slower, and more often keeps other stories, so it is not asked about every page.
    """
    is_short = len(markdown) < _SHORT_CHARS
    is_off_topic = not is_short and _share_of(title, markdown) < 0.25
    if not (is_short or is_off_topic) or len(tree.raw_html) > _MAX_BYTES:
        return markdown
    # Where DOF found some text, it has also told the furniture rightly.
    furniture = roles.COMMENTS if is_off_topic else roles.FURNITURE
    barred = {b.text for b in layout.blocks if b.linked * 2 > len(b.text) or (markdown and b.box.within & furniture)}
    rest = sum(len(block.text) - block.linked for block in layout.blocks if block.text not in barred)
    if markdown and rest <= len(markdown) + _SHORT_CHARS:
        return markdown
    import trafilatura

    read = (
        trafilatura.extract(
            tree.raw_html.decode(errors="replace"), fast=True, include_comments=False, include_tables=False
        )
        or ""
    )
    lines = (line for line in map(squeeze, read.splitlines()) if line and line != title)
    text = "\n\n".join(escape_line(line) for line in lines if line.removeprefix("- ") not in barred)
    is_fuller = is_short and len(text) > 2 * len(markdown) and _share_of(markdown, text) > 0.8
    is_on_topic = is_off_topic and _share_of(title, text) > 0.6
    return text if len(text) >= _ARTICLE_CHARS and (is_fuller or is_on_topic) else markdown


def carried_article(tree: Tree, title: str) -> str:
    """The HTML that a framework carries as JSON beside the page's title, for its scripts to show."""
    bodies = [""]
    for thing in json_objects(tree, "application/json") if (key := fold(title)) else ():
        texts = [text for text in thing.values() if isinstance(text, str)]
        if any(len(text) < 2 * len(title) and fold(text) == key for text in texts):
            bodies += [text for text in texts if text.count("</p>") > 1]
    return max(bodies, key=len) or _streamed_article(tree, title)


def _streamed_article(tree: Tree, title: str) -> str:
    """Next.js streams each long text as a row of its own, away from the title. With several, none is sure."""
    pushes = (_PUSH.fullmatch(script.text()) for script in tree.tags("script"))
    try:
        stream = "".join(json.loads(push[1]) for push in pushes if push).encode(errors="replace")
    except ValueError:
        return ""
    texts, end = set(), 0
    while row := _TEXT_ROW.search(stream, end):
        end = row.end() + int(row[1], 16)
        if end <= len(stream) and (text := stream[row.end() : end].strip()).startswith(b"<"):
            texts.add(text.decode(errors="replace"))
    articles = [text for text in texts if text.count("</p>") > 1]
    is_sure = len(articles) == 1 and len(title.split()) >= HEADLINE_WORDS and _share_of(title, articles[0]) > 0.6
    return articles[0] if is_sure else ""


def _share_of(part: str, text: str) -> float:
    """Of the part's longer words, by their first letters. All of it, where it has too few to tell."""
    stems, lower = {word[:5] for word in words(part) if len(word) > 3}, text.lower()
    return sum(stem in lower for stem in stems) / len(stems) if len(stems) > 2 else 1
