"""Everything that the fictional web serves beside newsrooms and outlets."""

from dof_demo.exchange import Extension
from dof_demo.services import engines, gdelt, paid, sec, wires
from dof_demo.watched.pages import CompanyPages

EXTENSIONS: list[type[Extension]] = [
    CompanyPages,
    gdelt.GdeltFiles,
    gdelt.GdeltSearch,
    wires.WireFeeds,
    sec.Edgar,
    paid.FakeSerper,
    paid.FakeNewsData,
    engines.FakeGoogleNews,
    engines.FakeBingNews,
]
