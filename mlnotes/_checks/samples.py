"""The arguments of the moments. Values are not scanned here: their sums reveal a NaN."""

import numpy as np

from mlnotes._checks.arrays import (
    Array,
    ArrayLike,
    finite,
    flat,
    matrix,
    numbers,
    probabilities,
    vector,
)
from mlnotes._checks.labelled import aligned, same_length
from mlnotes._checks.scalars import affordable, integer


def weighted_items(x: ArrayLike, p: ArrayLike | None) -> tuple[Array, Array | None]:
    """Return a vector or a matrix, and the probability of each of its items."""
    values = numbers("x", x, scan=False)
    values = flat("x", values) if values.ndim < 2 else matrix("x", values, scan=False)
    if p is None:
        return values, None
    aligned(x=x, p=p)
    return values, _weights(p, values)


def weighted_pairs(
    x: ArrayLike, y: ArrayLike, p: ArrayLike | None
) -> tuple[Array, Array, Array | None]:
    """Return two vectors that pair up, and the probability of each pair."""
    aligned(x=x, y=y, p=p)
    xs, ys = vector("x", x, scan=False), vector("y", y, scan=False)
    same_length(x=xs, y=ys)
    return xs, ys, None if p is None else _weights(p, xs)


def _weights(p: ArrayLike, x: Array) -> Array:
    weights = probabilities("p", p)
    same_length(x=x, p=weights)
    return weights


def feature_matrix(X: ArrayLike) -> Array:
    """Return a matrix with few enough columns to compare every two of them."""
    data = matrix("X", X, scan=False)
    affordable("a matrix over every pair of columns of X", data.shape[1] ** 2)
    return data


def two_columns(x: Array, y: Array) -> Array:
    """Return the matrix with columns x and y, now scanned."""
    return np.array([finite("x", x), finite("y", y)]).T


def divisor_for(n: int, weights: Array | None, ddof: int) -> int:
    """Return what a sum of squares is divided by: n − ddof, or 1 if it is weighted."""
    ddof = integer("ddof", ddof, 0)
    if weights is not None and ddof:
        raise ValueError(f"ddof is {ddof}, but p gives a distribution, not a sample; use ddof=0")
    if ddof >= n:
        raise ValueError(f"ddof is {ddof}, but must be below the number of items, {n}")
    return n - ddof if weights is None else 1
