"""Run a formula over a long array piece by piece, so that its temporaries stay in the cache."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.row_slices import row_slices


def in_blocks(formula: Callable[..., Array], x: Array, *parameters: Array | float) -> Array:
    """Return `formula(x, *parameters)` for a vector x; a parameter is a float or shaped like x."""
    blocks = row_slices(len(x), 3)  # room for x and two temporaries
    if len(blocks) == 1:
        return formula(x, *parameters)
    result = np.empty(len(x))
    for block in blocks:
        pieces = (value if isinstance(value, float) else value[block] for value in parameters)
        result[block] = formula(x[block], *pieces)
    return result
