"""Meaning as numbers. The core is handed this function and never loads a model itself."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 384

Vectors = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Vectors]
"""One row of unit length for each text. A text's row never depends on the other texts."""
