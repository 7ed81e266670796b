"""An asset's code version: a digest of every module of DOF that its own module reaches by imports."""

import re
from functools import cache
from pathlib import Path

from dof_core.model.hashing import digest
from dof_core.model.versions import code_version

_ROOT = Path(__file__).parents[1]
# Parsing some four hundred files would add a second to every command. Imports inside functions count too.
_IMPORT = re.compile(r"from (dof_[\w.]+) import (\([^)]*\)|.*)")


def asset_version(module: str) -> str:
    return digest(*(code_version(name) for name in sorted(modules_behind(module))), size=6)


def modules_behind(module: str) -> set[str]:
    """A package stands in for its modules where it holds data, such as word lists, weights or templates."""
    reached, waiting = {module}, [module]
    while waiting:
        waiting += (new := _imports_of(waiting.pop()) - reached)
        reached |= new
    return {package if _holds_data(package := name.rpartition(".")[0]) else name for name in reached}


@cache
def _imports_of(module: str) -> frozenset[str]:
    found = set()
    for source, names in _IMPORT.findall(_file_of(module).read_text("utf-8")):
        if _file_of(source).name != "__init__.py":
            found.add(source)
            continue
        for name in re.findall(r"(\w+)(?: as \w+)?", names):
            found.add(f"{source}.{name}" if _file_of(f"{source}.{name}").exists() else source)
    return frozenset(found)


@cache
def _file_of(module: str) -> Path:
    path = _ROOT.joinpath(*module.split("."))
    return path / "__init__.py" if (path / "__init__.py").exists() else path.with_suffix(".py")


@cache
def _holds_data(package: str) -> bool:
    entries = (entry for entry in _file_of(package).parent.iterdir() if not entry.name.startswith((".", "__")))
    return any(entry.suffix != ".py" and not (entry / "__init__.py").exists() for entry in entries)
