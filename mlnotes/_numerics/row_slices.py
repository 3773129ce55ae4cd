"""Long arrays in pieces: the temporaries of a piece stay in the processor's cache."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlnotes._checks import Array

BLOCK_VALUES = 2**15


def slices(n: int, step: int) -> list[slice]:
    """Cut n rows into blocks of `step`; the last may be shorter."""
    return [slice(start, start + step) for start in range(0, n, step)]


def row_slices(n: int, width: int = 1, least: int = 512) -> list[slice]:
    """Cut n rows of `width` values into blocks of about `BLOCK_VALUES` values.

    A block has at least `least` rows, so that a matrix product on it still runs at full speed.
    """
    return [slice(n)] if n <= least else slices(n, max(BLOCK_VALUES // width, least))


def in_blocks(formula: Callable[..., Any], *arrays: Array) -> Any:
    """Return `formula(*arrays)`, which is one number a row, piece by piece if they are long."""
    first = arrays[0]
    if first.size <= 4096:
        return formula(*arrays)
    result = np.empty(len(first))
    for rows in row_slices(len(first), 2 * first[0].size):
        result[rows] = formula(*(array[rows] for array in arrays))
    return result


def by_rows(f: Callable[[Array], Array], X: Array, width: int) -> Array:
    """Return f(X), a few rows at a time, for an f that needs `width` values for each row."""
    step = max(4 * BLOCK_VALUES // width, 32)
    return np.concatenate([f(X[rows]) for rows in slices(len(X), step)])
