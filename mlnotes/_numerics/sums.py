"""Sums down the items of a vector or a matrix, and deviations from their mean."""

import math
from typing import Any

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.row_slices import BLOCK_VALUES, row_slices
from mlnotes._numerics.standardiser import unit_scale

_FEW = 64  # so few values are added exactly, at no cost in time
_MANY = 50_000
_ONES = np.ones(BLOCK_VALUES)  # a product with them adds faster than NumPy does


def total(x: Array) -> Any:
    """Return `Σᵢ xᵢ`: a float, or one sum a column. It errs by about 1e-15 of `Σᵢ |xᵢ|`."""
    if x.size <= _FEW and np.vdot(x, x) < math.inf:
        return math.fsum(x.tolist()) if x.ndim == 1 else np.array([*map(math.fsum, x.T.tolist())])
    if x.ndim == 1:
        if (whole := len(x) // 256 * 256) > _MANY:
            x = np.append(x[:whole].reshape(-1, 256).dot(_ONES[:256]), x[whole:])
        return float(np.add.reduce(x))
    if x.flags.f_contiguous and len(x) > 4096:  # NumPy adds in pairs along a contiguous axis
        return np.add.reduce(x)
    blocks = [slice(None)] if x.flags.f_contiguous else row_slices(*x.shape)
    sums = [_ONES[: len(x[rows])].dot(x[rows]) for rows in blocks]
    return sums[0] if len(sums) == 1 else np.add.reduce(sums)


@np.errstate(over="ignore", under="ignore")
def average(x: Array) -> float:
    """Return `Σᵢ xᵢ / n` for a vector, even where the sum alone would overflow."""
    mean: float = total(x) / len(x)
    return mean if math.isfinite(mean) else float(np.sum(x / len(x)))


def dot(a: Array, b: Array) -> Any:
    """Return `Σᵢ aᵢ bᵢ`: a float, or one sum for each column of b."""
    if a.ndim == 2:
        return np.einsum("ij,ij->j", a, b)
    if b.size <= _FEW:
        return total((a * b.T).T)
    return float(a.dot(b)) if b.ndim == 1 else a.dot(b)


def centre(x: Array, p: Array | None = None) -> Array:
    """Return each item less the mean, weighted by p. A constant column gives exactly 0.

    It subtracts twice, since a large offset leaves a mean too few digits: first a value near the
    items, which is exact, and then the mean of what is left.
    """
    if p is not None:
        d: Array = x - x[p.argmax()]
        d -= p.dot(d)
    elif x.size <= 4096:
        d = x - x[0]
        d -= _ONES[: len(d)].dot(d) / len(d)
    else:
        d = _subtract_row(x, mean := total(x) / len(x))
        if np.count_nonzero(np.maximum.reduce(abs(d[:16])) < 1e-5 * abs(mean)):  # a large offset
            d = _subtract_row(d, total(d) / len(d))
    return d


def distance_from_mean(x: Array, mean: float) -> float:
    """Return `‖x − mean‖ = √Σᵢ (xᵢ − mean)²`, whatever the offset and the units of x.

    The shortcut `Σᵢ xᵢ² − n·mean²` is taken only where it cancels less than one digit.
    """
    squares, offset = float(np.vdot(x, x)), len(x) * mean * mean
    if len(x) > _FEW and 1e-100 < squares < 1e100 and offset < 0.875 * squares:
        return math.sqrt(squares - offset)
    x, scale = (x, 1.0) if 1e-100 < squares < 1e100 else rescale(x)
    d = centre(x)
    return float(math.sqrt(dot(d, d)) / scale)


def _subtract_row(X: Array, row: Any) -> Array:
    """Subtract from many rows at a time: NumPy is slow to broadcast along a short one."""
    if X.flags.f_contiguous or not X.flags.c_contiguous:
        return np.asarray(X - row)
    out = np.empty_like(X)
    count = 1024 // len(row) + 1
    n, width = len(X) // count * count, count * len(row)
    np.subtract(
        X[:n].reshape(-1, width), row[None].repeat(count, 0).ravel(), out=out[:n].reshape(-1, width)
    )
    np.subtract(X[n:], row, out=out[n:])
    return out


def rescale(x: Array) -> tuple[Array, Any]:
    """Return x in units whose squares neither overflow nor vanish, and each column's factor."""
    if x.ndim == 1 and 1e-100 < np.vdot(x, x) < 1e100:
        return x, 1.0
    if x.ndim == 2 and all(1e-100 < size < 1e100 for size in dot(x, x).tolist()):
        return x, 1.0
    scale = unit_scale(np.abs(x).max(axis=0))
    return x * scale, scale


def scaled_product(a: Array, b: Array) -> Array:
    """Return `a · b`, each row times a power of two if its products would otherwise vanish."""
    product = a * b
    if product.item(product.argmin()) > 1e-300:
        return product
    (a_digits, a_exponent), (b_digits, b_exponent) = np.frexp(a), np.frexp(b)
    digits, exponent = a_digits * b_digits, a_exponent + b_exponent
    exponent[digits == 0] = -(2**12)  # below that of any product of two floats
    return np.ldexp(digits, exponent - exponent.max(axis=-1, keepdims=True))


def running_share(p: Array) -> Array:
    """Return 0, p₀, p₀ + p₁, … 1, for terms that sum to 1. Each is added from the nearer end."""
    below, above = np.append(0.0, p.cumsum()), np.append(p[::-1].cumsum()[::-1], 0.0)
    return np.where(below < above, below, 1 - above)
