"""Sums of products of deviations from the mean: the heart of variance and covariance.

`Σ xy − n x̄ ȳ` cancels when the data lie far from 0. It is accurate once they are shifted by
a rough centre, and one pass is then enough. The two `quick` functions do that, and return None
when they cannot vouch for the answer; `rescaled_scatter` copes with any finite input.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.row_slices import row_slices

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _trusted(shifted: Any, centred: Any) -> Any:
    """Tell whether a sum of squares met no overflow, underflow, NaN or cancellation."""
    return centred > shifted / 16 + 1e-250


def _rough_centre(values: Array) -> Any:
    """Return the mean of a few hundred evenly spaced items."""
    sample = values[:: len(values) // 256 + 1]
    return np.add.reduce(sample) / len(sample)


@np.errstate(all="ignore")
def quick_pair(x: Array, y: Array) -> tuple[float, float, float] | None:
    """Return the sums `Sxx`, `Sxy` and `Syy` of two vectors, which may be the same object."""
    n = len(x)
    centre_x = _rough_centre(x)
    centre_y = centre_x if y is x else _rough_centre(y)
    sx = sy = xx = xy = yy = 0.0
    for rows in row_slices(n, 2):
        dx = x[rows] - centre_x
        sx += float(np.add.reduce(dx))
        xx += float(dx.dot(dx))
        if y is x:
            sy, xy, yy = sx, xx, xx
        else:
            dy = y[rows] - centre_y
            sy += float(np.add.reduce(dy))
            xy += float(dx.dot(dy))
            yy += float(dy.dot(dy))
    sxx, sxy, syy = xx - sx * sx / n, xy - sx * sy / n, yy - sy * sy / n
    return (sxx, sxy, syy) if _trusted(xx, sxx) and _trusted(yy, syy) else None


@np.errstate(all="ignore")
def quick_scatter(X: Array, *, diagonal: bool = False) -> Array | None:
    """Return `Σᵢ (xᵢ − x̄)(xᵢ − x̄)ᵀ` over the rows of X, or only its diagonal."""
    n, d = X.shape
    parts = row_slices(n, d)
    # A whole block of centres: NumPy is slow to broadcast along short rows.
    centres = np.empty_like(X[parts[0]])
    centres[:] = _rough_centre(X)
    ones = np.ones(len(centres))
    sums: Any = None
    for rows in parts:
        block = X[rows]
        D = block - centres[: len(block)]
        block_sums = ones[: len(D)].dot(D)
        block_products = np.einsum("ij,ij->j", D, D) if diagonal else D.T.dot(D)
        if sums is None:
            sums, products = block_sums, block_products
        else:
            sums += block_sums
            products += block_products
    if diagonal:
        scatter = products - sums * sums / n
        trusted = _trusted(products, scatter)
    else:
        scatter = products - sums[:, None] * sums / n
        trusted = _trusted(products.diagonal(), scatter.diagonal())
    return scatter if np.count_nonzero(trusted) == d else None


def rescaled_scatter(
    X: Array, p: Array | None = None, *, diagonal: bool = False
) -> tuple[Array, NDArray[np.intc]]:
    """Return the scatter, weighted by p, with column j in units of `2^eⱼ`; and e.

    Scaling by a power of two is exact. A constant column gives exactly 0.
    """
    if p is not None and np.count_nonzero(p) < len(p):
        X, p = X[p > 0], p[p > 0]
    columns = np.array(X.T, order="C")
    low, high = columns.min(axis=1), columns.max(axis=1)
    _, exponents = np.frexp(np.maximum(-low, high))
    np.ldexp(columns, -exponents[:, None], out=columns)
    columns[low == high] = 0
    for _ in range(2):  # the second round removes the rounding error of the first mean
        columns -= (columns.mean(axis=1) if p is None else columns @ p)[:, None]
    if p is not None:
        columns *= np.sqrt(p)
    return (np.add.reduce(columns * columns, 1) if diagonal else columns @ columns.T), exponents
