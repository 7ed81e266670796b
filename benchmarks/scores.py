"""What the quality benchmarks share."""

from dof_cli.stages import Measures
from dof_core.model.hashing import digest


def half(key: str) -> str:
    return "held out" if int(digest(key), 16) % 2 else "tuning"


def show(name: str, measures: Measures) -> None:
    shown = (f"{key} {value:.3f}" if isinstance(value, float) else f"{key} {value}" for key, value in measures.items())
    print(f"{name:44}", *shown, sep="  ")
