"""Everything that the fictional web serves beside newsrooms and outlets."""

from dof_cli.fiction.company_pages import CompanyPages
from dof_cli.fiction.exchange import Extension
from dof_cli.fiction.services import SERVICES

EXTENSIONS: list[type[Extension]] = [
    CompanyPages,
    *SERVICES,
]
