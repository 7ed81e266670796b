"""Which blocks of a page are its article."""

import re
from collections.abc import Iterator
from itertools import accumulate

from dof_core.reading.article.strays import rejoin_strays, setting_of
from dof_core.reading.dom import roles
from dof_core.reading.dom.facts import PageFacts
from dof_core.reading.dom.furniture import settle_article
from dof_core.reading.dom.layout import HEADINGS, Block, Box, Layout
from dof_core.reading.text import without_markup

_PROSE_CHARS = 50
_NAMED_SHARE = 0.65
_BODY_SHARE = 0.85
_ABOVE_HEADLINE = 0.4
"""What prose above the headline counts for."""
_SENTENCE_END = tuple('.!?:"”’»“)。！？…।')
_STRUCTURED = frozenset(("li", "td", "th", "pre", "dd", "dt"))
_PROMPT = re.compile(
    r"\W{0,3}(?:(?:read|see) (?:more|also|next)|also (?:read|see|on)|related(?: \w+)?|more|recommended|watch|"
    r"lesen sie (?:auch|mehr)|mehr zum thema|auch interessant|(?:à )?lire aussi|lee también|leggi anche|leia também|"
    r"photos?|image(?: source)?|foto|фото|bild(?:rechte|quelle)?|(?:photo |image )?credits?|tags?|filed under)\s*[:|>»]"
    r"|(?:advert(?:isement|ising)?|anzeige|werbung|publicité|publicidad|sponsored|share|tweet|print|comments?|tags|"
    r"share (?:this|on)(?: \w+)?|(?:story|article) continues.{0,30}|loading|don.t miss|subscribe|read more|"
    r"(?:table of )?contents(?: hide)?|\d+ min(?:ute)?s?\.? read)\W*$"
    r"|(?:sign up|subscribe) (?:for|to|now|here|today)\b|click here\b|©|copyright (?:©|\d{4})"
    r"|follow (?:\S+ ){1,6}on (?:twitter|facebook|instagram|linkedin|x\b)",
    re.IGNORECASE,
)
_CHANNEL = re.compile(r"newsletter|mailing list|whatsapp|telegram|google news", re.IGNORECASE)
_INVITATION = re.compile(
    r"\b(?:sign(?:ing)? up|subscrib(?:e|ing)\b|(?:join|follow) (?:us|our)|abonnier(?:en?|t)|anmelden|abonnez|inscrivez|"
    r"suscr[ií]b[ea]|iscriviti)",
    re.IGNORECASE,
)
_INVITATION_CHARS = 400
_AFTERWORD = re.compile(
    r"(?:related|recommended|similar|popular|latest|recent|more|other) (?:\w+ ){0,2}"
    r"(?:articles|posts|stories|news|content|releases|reading|resources|coverage)\W*$"
    r"|about the authors?\W*$|über (?:den autor|die autorin)\W*$"
    r"|you (?:may|might) also|more from |read next|leave a (?:reply|comment)|(?:\d+ )?(?:comments?|responses?)\W*$"
    r"|(?:ähnliche|weitere) (?:artikel|beiträge|meldungen)|das könnte sie auch|articles similaires|sur le même sujet",
    re.IGNORECASE,
)
_CONTAINERS = frozenset(("body", "div", "article", "section", "main", "td", "form", "center"))
_OPENERS = HEADINGS | {"td", "th", "pre"}


def find_article(layout: Layout, headline: int | None, facts: PageFacts) -> list[int]:
    """The positions of the article's blocks. Also settles `within` on every box."""
    prose = [_prose(block) for block in layout.blocks]
    settle_article(layout, prose, headline)
    home = _home(layout, prose, headline)
    start = headline + 1 if headline is not None and _heads(headline, home, prose) else home.start
    heading = layout.blocks[headline].box if headline is not None else None
    while start < home.end and layout.blocks[start].box is heading and heading.tag in HEADINGS:
        start += 1
    kept = [at for at in range(start, home.end) if at != headline and _belongs(layout, at, prose)]
    end = rejoin_strays(layout, kept, prose, start, home.end)
    kept = _trim(layout, [at for at in range(start, end) if at != headline and _belongs(layout, at, prose)], prose)
    return _lead(layout, headline, kept[0], facts) + kept if kept and headline is not None else kept


def _prose(block: Block) -> int:
    """How many characters of running text it has."""
    size = len(block.text)
    own = size - block.linked - block.extras
    if own * 2 < size or block.box.tag in HEADINGS:
        return 0
    if block.text[size // 2] > "\u2e80":
        own *= 2  # a character of Chinese, Japanese or Korean says more
    if own >= 2 * _PROSE_CHARS:
        return own
    is_sentence = block.text.endswith(_SENTENCE_END)
    return own if is_sentence and own >= 25 else own // 2 if own >= _PROSE_CHARS else 0


def _heads(headline: int, home: Box, prose: list[int]) -> bool:
    """Whether the text follows it. Some pages repeat the title at the end, in a box for sharing."""
    before, after = sum(prose[home.start : headline]), sum(prose[headline : home.end])
    return home.start <= headline < home.end and after > before * _ABOVE_HEADLINE


def _gains(layout: Layout, prose: list[int], headline: int | None) -> Iterator[float]:
    """What each block says for or against the box that holds it."""
    seen: set[str] = set()
    for at, block in enumerate(layout.blocks):
        if block.box.within:
            yield -3.0
        elif prose[at] and block.text not in seen:
            seen.add(block.text)
            yield prose[at] * (_ABOVE_HEADLINE if at < (headline or 0) else 1.0)
        elif block.linked * 2 > len(block.text):
            yield -12.0
        else:
            yield len(block.text) / 2 if block.box.tag in _STRUCTURED else -3.0


def _home(layout: Layout, prose: list[int], headline: int | None) -> Box:
    """The box with the most prose and the least of anything else."""
    sums = [0.0, *accumulate(_gains(layout, prose, headline))]

    def gain(box: Box) -> float:
        return sums[box.end] - sums[box.start]

    home = max(reversed(layout.boxes), key=gain)
    total = gain(home)
    if total <= 0:
        return layout.boxes[0]
    # A box within it that has nearly all of that prose is the body; the rest is what surrounds a body.
    for box in layout.boxes:
        is_inside = home.start <= box.start and box.end <= home.end and box.end - box.start > 1
        if (
            is_inside
            and box.tag in _CONTAINERS
            and gain(box) >= total * (_NAMED_SHARE if box.role & roles.BODY else _BODY_SHARE)
        ):
            home = box
    while home.parent and (home.tag not in _CONTAINERS or home.end - home.start == 1):
        home = home.parent
    return home


def _belongs(layout: Layout, at: int, prose: list[int]) -> bool:
    block = layout.blocks[at]
    size = len(block.text)
    if block.box.within or block.extras * 1.25 > size or (size < 250 and _PROMPT.match(block.text)):
        return False
    if block.linked and size < _INVITATION_CHARS and _CHANNEL.search(block.text) and _INVITATION.search(block.text):
        return False
    if block.linked > 0.8 * size:
        return (
            _in_table(block.box)
            or block.text.startswith(("http", "www."))
            or (block.box.tag in HEADINGS and at + 1 < len(prose) and prose[at + 1] > 100 and size < 50)
        )
    return True


def _in_table(box: Box) -> bool:
    return box.tag in {"td", "th"} and box.end - box.start == 1


def _trim(layout: Layout, kept: list[int], prose: list[int]) -> list[int]:
    """Without the labels before the text starts and after it ends."""
    blocks = layout.blocks
    firsts = {blocks[at].text: at for at in reversed(kept)}
    kept = [at for at in kept if prose[at] < 80 or firsts[blocks[at].text] == at]
    kept = _before_afterword(blocks, kept, prose)
    solid = [index for index, at in enumerate(kept) if prose[at]]
    if not solid:
        return kept
    first, last = solid[0], solid[-1]
    while first and (
        blocks[kept[first - 1]].box.tag in _OPENERS
        or blocks[kept[first]].continues
        or _is_in_body(blocks[kept[first - 1]])
    ):
        first -= 1
    while last + 1 < len(kept) and _carries_on(blocks[kept[last + 1]], kept[last + 1] - kept[last]):
        last += 1
    while blocks[kept[last]].box.tag in HEADINGS:
        last -= 1
    return kept[first : last + 1]


def _before_afterword(blocks: list[Block], kept: list[int], prose: list[int]) -> list[int]:
    """A heading such as "Related news" ends the article, unless the same run of paragraphs goes on after it."""
    labels = [at for at in kept if _is_afterword_label(blocks, at)][:10]
    for label in labels:
        before = [at for at in kept if at < label and prose[at]]
        after = [at for at in kept if at > label and prose[at]]
        settings = {setting_of(blocks[at].box) for at in before if blocks[at].box.tag == "p"}
        goes_on = sum(prose[at] > 120 and setting_of(blocks[at].box) in settings for at in after) > 1
        if not goes_on and sum(prose[at] for at in before) > min(250, sum(prose[at] for at in after) / 2):
            kept = [at for at in kept if at < label]
            break
    return [at for at in kept if at not in labels]


def _is_afterword_label(blocks: list[Block], at: int) -> bool:
    """Above a quotation, "More from the statement:" is part of the text."""
    if len(blocks[at].text) >= 50 or not _AFTERWORD.match(blocks[at].text):
        return False
    around_next = (box for block in blocks[at + 1 : at + 2] for box in (block.box, block.box.parent))
    return not (blocks[at].text.endswith(":") and any(box and box.tag == "blockquote" for box in around_next))


def _is_in_body(block: Block) -> bool:
    box = block.box.parent if block.box.tag != "li" or not block.box.parent else block.box.parent.parent
    return block.box.tag in {"p", "li"} and bool(box and box.role & roles.BODY) and len(block.text) > 25


def _carries_on(block: Block, step: int) -> bool:
    return step <= 2 and (
        block.continues or block.box.tag in _STRUCTURED or block.box.tag in HEADINGS or block.box.tag == "p"
    )


def _lead(layout: Layout, headline: int, first: int, facts: PageFacts) -> list[int]:
    """What is told between the headline and the body. In a release with long legal notes, that is the news itself."""
    described = without_markup((facts.meta.get("og:description") or facts.meta.get("description", ""))[:600])[:40]
    openings = {layout.blocks[first].text[:40]}
    found = []
    for at in range(headline + 1, min(first, headline + 25)):
        block = layout.blocks[at]
        box, text = block.box, block.text
        if box.within or len(text) < 25 or (block.linked + block.extras) * 2 > len(text) or text[:40] in openings:
            continue
        is_named = (box.role | (box.parent.role if box.parent else 0)) & roles.LEAD and len(text) >= _PROSE_CHARS
        is_told = text.endswith(_SENTENCE_END) and (box.tag == "p" or len(text) > 100)
        is_point = box.tag == "li" and not block.linked and len(text.split()) > 4
        if (is_named or is_told or is_point or (described and text.startswith(described))) and not _PROMPT.match(text):
            openings.add(text[:40])
            found.append(at)
    return found
