"""Everything that the fictional web serves beside newsrooms and outlets."""

from dof_demo.company_pages import CompanyPages
from dof_demo.exchange import Extension
from dof_demo.services import SERVICES

EXTENSIONS: list[type[Extension]] = [
    CompanyPages,
    *SERVICES,
]
