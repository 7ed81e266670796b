"""Everything that the fictional web serves beside newsrooms and outlets."""

from dof_demo.exchange import Extension
from dof_demo.services import SERVICES
from dof_demo.watched.pages import CompanyPages

EXTENSIONS: list[type[Extension]] = [
    CompanyPages,
    *SERVICES,
]
