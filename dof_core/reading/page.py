"""One page, HTML or PDF, to its title, Markdown and candidate dates."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from dof_core.model.dates import Stamp
from dof_core.reading.article.body import find_article
from dof_core.reading.article.elsewhere import carried_article, second_opinion
from dof_core.reading.article.headline import find_headline
from dof_core.reading.article.markdown import to_markdown
from dof_core.reading.article.walls import find_wall
from dof_core.reading.dates.datetext import site_date_style
from dof_core.reading.dates.in_url import url_stamp
from dof_core.reading.dates.ladder import is_possible
from dof_core.reading.dates.shown import shown_stamps
from dof_core.reading.dates.stated import carried_stamp, edit_days, is_restamped, stated_stamps
from dof_core.reading.dom import roles
from dof_core.reading.dom.facts import read_facts
from dof_core.reading.dom.html import Tree, cut_short, parse_html
from dof_core.reading.dom.walk import lay_out
from dof_core.reading.filings import is_filing, read_filing
from dof_core.reading.pdf import is_pdf, read_pdf
from dof_core.reading.problems import Problem

# A page with less text may carry its article in JSON, for a script to show.
_STUB_CHARS = 200


@dataclass(frozen=True, slots=True)
class Page:
    title: str = ""
    markdown: str = ""
    """The article without its title."""
    stamps: tuple[Stamp, ...] = ()
    """Candidates for `ladder.choose_date`."""
    stated_url: str = ""
    language: str = ""
    problem: Problem | None = None


def read_page(body: bytes, url: str, content_type: str = "", *, seen_on: date | None = None) -> Page:
    """A page that cannot be read has a `problem`, and no text. A shell keeps the title and dates of its head."""
    if is_pdf(body):
        pdf = read_pdf(body, url)
        if isinstance(pdf, Problem):
            return Page(problem=pdf)
        return Page(pdf.title, pdf.markdown, _possible((*pdf.stamps, url_stamp(url)), seen_on))
    if is_filing(url):
        filing = read_filing(body, content_type)
        return Page(problem=filing) if isinstance(filing, Problem) else Page(*filing)
    tree = parse_html(body, content_type)
    return Page(problem=tree) if isinstance(tree, Problem) else _read_tree(tree, url, seen_on)


def read_fragment(html: str) -> str:
    """The Markdown of an article that a feed or API carries. All of it is article, so none of its text is weighed."""
    tree = parse_html(html.encode(errors="replace"), "text/html; charset=utf-8")
    if isinstance(tree, Problem):
        return ""
    return to_markdown([block for block in lay_out(tree).blocks if not block.box.role & (roles.EXTRAS | roles.HIDDEN)])


def _read_tree(tree: Tree, url: str, seen_on: date | None) -> Page:
    layout = lay_out(tree)
    wall = find_wall(tree, layout)
    if wall and wall.kind not in {"script_shell", "empty"}:
        return Page(problem=wall)
    facts = read_facts(tree, url)
    headline = find_headline(layout, facts)
    article = find_article(layout, headline.position, facts)
    ends_the_page = not article or article[-1] >= len(layout.blocks) - 2
    if ends_the_page and (cut := cut_short(tree)):
        return Page(problem=cut)
    style = site_date_style((block.text for block in layout.blocks), facts.language, url)
    stated = _possible((*stated_stamps(facts, style), url_stamp(url) or url_stamp(facts.stated_url)), seen_on)
    edited = edit_days(facts, style)
    shown = tuple(shown_stamps(layout, headline.position, article, style, edited, search_far=not stated))
    stamps = shown if is_restamped(stated, shown, edited) else (*stated, *shown)
    stamps = _possible(stamps, seen_on) or _possible([carried_stamp(tree, style)], seen_on)
    markdown = "" if wall else to_markdown([layout.blocks[at] for at in article])
    if len(markdown) < _STUB_CHARS and len(stated_text := next(facts.stated("articleBody"), "")) > _STUB_CHARS:
        markdown = read_fragment(stated_text.replace("\n", "<p>"))
    if len(markdown) < _STUB_CHARS and (carried := carried_article(tree, headline.text)):
        markdown = max(markdown, read_fragment(carried), key=len)
    if not wall:
        markdown = second_opinion(tree, layout, headline.text, markdown)
    problem = None if markdown else wall or Problem("empty", "the page has no text of its own")
    return Page(headline.text, markdown, stamps, facts.stated_url, facts.language, problem)


def _possible(stamps: Iterable[Stamp | None], seen_on: date | None) -> tuple[Stamp, ...]:
    return tuple(dict.fromkeys(stamp for stamp in stamps if stamp and is_possible(stamp, seen_on)))
