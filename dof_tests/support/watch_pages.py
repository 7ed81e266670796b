"""Small company pages for the tests of the page watch."""

from datetime import date

from dof_core.inputs.settings.watch import WatchSettings
from dof_core.watch.content import Content
from dof_core.watch.events import WatchedPage
from dof_core.watch.extract.page import read_content
from dof_core.watch.history import Version, assess

URL = "https://velmora.example/page"
DAY = date(2026, 12, 21)
MENU = "".join(f'<a href="/{name}">{name}</a> ' for name in ("Home", "Products", "Pricing", "Enterprise", "Careers"))


def page(main, title="Velmora", top="", bottom=""):
    return (
        f"<!doctype html><html><head><meta charset=utf-8><title>{title}</title></head><body>{top}"
        f"<header><nav>{MENU}</nav></header><div id=content>{main}</div>{bottom}"
        f"<footer>{MENU}<p>© 2026 Velmora Group. Registered in England.</p></footer></body></html>"
    ).encode()


def read(surface, main, **parts):
    content = read_content(page(main, **parts), URL, surface)
    assert isinstance(content, Content), content
    return content


def assessed(surface, old, new, additions=(), **settings):
    """`old` and `new` are contents, or a page's main markup."""
    old, new = (read(surface, side) if isinstance(side, str) else side for side in (old, new))
    watched = WatchedPage("velmora", URL, surface)
    return assess(watched, new, DAY, [Version(DAY, old, "baseline")], additions, WatchSettings(**settings))


def subtypes(*args, **settings):
    return sorted(event.subtype for event in assessed(*args, **settings).events)
