"""The kinds of page that a company's site has."""

from typing import Literal, get_args

Surface = Literal[
    "homepage", "about", "leadership", "pricing", "products", "locations", "careers", "jobs",
    "news", "blog", "investors", "changelog", "docs", "api", "legal_terms", "legal_privacy", "security",
    "sustainability", "status", "partners", "customers", "support", "other",
]  # fmt: skip
SURFACES: tuple[Surface, ...] = get_args(Surface)
