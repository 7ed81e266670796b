"""The fitted numbers of merging, which training/stories writes."""

from functools import cache
from importlib.resources import files

import numpy as np

from dof_core.model.embedding import Vectors

FILE = "weights.npz"


@cache
def weights() -> dict[str, Vectors]:
    with files(__package__).joinpath(FILE).open("rb") as file, np.load(file) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}
