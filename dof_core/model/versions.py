"""Versions that nobody raises by hand: a digest of the code and data that make a stored result."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from dof_core.model.hashing import digest


@cache
def code_version(*modules: str) -> str:
    """It changes with any file of these modules or packages, their word lists and weights among them."""
    contents = [(file.name, digest(file.read_bytes())) for module in modules for file in _files_of(module)]
    return digest(*contents, size=6)


def numeric_version(*modules: str) -> int:
    """The same, for a 32-bit column."""
    return int(code_version(*modules)[:7], 16)


def _files_of(module: str) -> list[Path]:
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(module)
    origin = Path(spec.origin)
    if not spec.submodule_search_locations:
        return [origin]
    return sorted(file for file in origin.parent.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
