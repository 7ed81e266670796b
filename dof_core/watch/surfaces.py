"""Which of a site's pages to watch, and as what."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import cast
from urllib.parse import unquote, urlsplit

from dof_core.language.wordlists import has, pattern, patterns
from dof_core.model.errors import BadInput
from dof_core.model.surfaces import SURFACES, Surface
from dof_core.model.text import nearest, squeeze
from dof_core.model.urls import canonical_url, host_of, is_locale, site_of
from dof_core.reading.dom.html import absolute_url, base_url, parse_html
from dof_core.reading.problems import Problem
from dof_core.watch.boards import boards_in

_FILE = re.compile(r"\.(?:html?|php|aspx?|jsp)$")
_MAX_DEPTH = 3
_MAX_NAME = 30

Link = tuple[str, str]
"""An address, and the text that it was linked with."""


def surface_named(text: str) -> Surface:
    """A surface by its name, or by a common one such as `privacy` or `team`."""
    name = text.strip().lower().replace(" ", "_")
    if name in SURFACES:
        return name
    if name in {"home", "home_page"}:
        return "homepage"
    if found := _match(name):
        return found[0]
    closest = nearest(name, SURFACES)
    raise BadInput(f"'{text}' is not a kind of page; the nearest is '{closest}'. They are: {', '.join(SURFACES)}.")


def surface_of(url: str) -> Surface:
    """What a page that the user listed is, going by its address."""
    if boards_in(url):
        return "jobs"
    steps = _steps(url)
    label = host_of(url).partition(".")[0] if host_of(url) != site_of(url) else ""
    if found := _match(steps[-1] if steps else label):
        return found[0]
    within = (name for name, words in patterns("page.surfaces").items() if steps and words.search(steps[-1]))
    return cast(Surface, next(within, "other" if steps else "homepage"))


def links_of(body: bytes, url: str, content_type: str = "") -> list[Link]:
    tree = parse_html(body, content_type)
    if isinstance(tree, Problem):
        return []
    base = base_url(tree, url)
    return [(to, squeeze(a.text())) for a in tree.css("a[href]") if (to := absolute_url(base, a.attrs.get("href")))]


def find_surfaces(home_url: str, links: Iterable[Link], wanted: Collection[Surface]) -> dict[Surface, str]:
    """The best address on the company's own site for each kind of page."""
    best: dict[Surface, tuple[tuple[bool, bool, int, int, str], str]] = {}
    for url, text in dict.fromkeys(links):
        if site_of(url) != site_of(home_url) or canonical_url(url) == canonical_url(home_url):
            continue
        steps = _steps(url)
        if len(steps) > _MAX_DEPTH or any(_is_archive(step) for step in steps[:-1]):
            continue
        by_address = _match(steps[-1] if steps else host_of(url).partition(".")[0])
        by_text = _match(text.replace("&", "and"))
        if (found := by_address or by_text) and found[0] in wanted:
            # A linked page before one that only the sitemap knows; a telling name before a vague one.
            rank = (not text, not (by_address and by_text), len(steps) - (found[1] > 8), -found[1], url)
            if found[0] not in best or rank < best[found[0]][0]:
                best[found[0]] = rank, url
    return {surface: url for surface, (_, url) in best.items()}


def openings_link(careers_url: str, links: Iterable[Link]) -> str:
    """Where a careers page sends those who want to see the jobs."""
    onward = (url for url, text in links if len(text) < 40 and has("page.openings", text))
    return next((url for url in onward if canonical_url(url) != canonical_url(careers_url)), "")


def has_moved_away(asked: str, reached: str) -> bool:
    """Sites send a page that has gone to their home page, or to a log-in."""
    steps = _steps(reached)
    is_home = _is_front(steps) and host_of(reached) in {host_of(asked), site_of(asked)}
    is_login = bool(steps) and pattern("page.login").fullmatch(steps[-1]) is not None
    return (is_home and not _is_front(_steps(asked))) or is_login


def _is_front(steps: list[str]) -> bool:
    """`/ir` looks like a language, and is investor relations."""
    return all(is_locale(step) and not _match(step) for step in steps)


def _steps(url: str) -> list[str]:
    steps = [_FILE.sub("", step) for step in unquote(urlsplit(url).path).lower().split("/")]
    steps = [step for step in steps if step not in {"", "index", "default", "overview"}]
    return steps[1:] if len(steps) > 1 and is_locale(steps[0]) else steps


def _is_archive(step: str) -> bool:
    """`/blog/tag/security` is no security page, and `/solutions/leadership` no team."""
    found = _match(step)
    return (
        step.isdigit()
        or step in {"tag", "category", "topics"}
        or bool(found and found[0] in {"blog", "products", "docs"})
    )


@lru_cache(maxsize=8192)
def _match(name: str) -> tuple[Surface, int] | None:
    """The surface that has just this name, and the name's length."""
    if len(name) > _MAX_NAME:
        return None
    name = re.sub(r"^(?:our|the)[\s_-]", "", name.strip(), flags=re.IGNORECASE)
    found = (surface for surface, words in patterns("page.surfaces").items() if words.fullmatch(name))
    return next(((cast(Surface, surface), len(name)) for surface in found), None)
