"""The sums behind entropy and the KL divergence, in nats, with `0 ln 0 = 0`."""

import math

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.row_slices import row_slices


def _weighted_sum(p: Array, values: Array) -> float:
    """Return `Σ pᵢ valuesᵢ`, where a term with `pᵢ = 0` is 0 even if its value is infinite."""
    total = float(p.dot(values))
    return float(p.dot(np.where(p > 0, values, 0))) if math.isnan(total) else total


@np.errstate(all="ignore")
def expected_log(p: Array, q: Array) -> float:
    """Return `Σ pᵢ ln qᵢ`."""
    total = 0.0
    for rows in row_slices(len(p)):
        total += _weighted_sum(p[rows], np.log(q[rows]))
    return total


@np.errstate(all="ignore")
def expected_log_ratio(p: Array, q: Array) -> float:
    """Return `Σ pᵢ ln(pᵢ / qᵢ)`, for two distributions."""
    total = 0.0
    for rows in row_slices(len(p)):
        total += _weighted_sum(p[rows], np.log(p[rows] / q[rows]))
    if total == math.inf:  # either some qᵢ is 0, or a ratio overflowed
        return _weighted_sum(p, np.log(p) - np.log(q))
    # Terms of both signs cancel, and leave an error near 1e-15: harmless unless the sum is small.
    return total if total > 0.005 else _small_divergence(p, q)


def _small_divergence(p: Array, q: Array) -> float:
    """Add `qᵢ − pᵢ`, which sums to 0, to each term: none is then negative, so none cancels."""
    total = excess = 0.0
    for rows in row_slices(len(p), 4):
        total += float(np.add.reduce(deviance(p[rows], q[rows])))
        excess += float(np.add.reduce(p[rows] - q[rows]))
    # Rounding leaves Σp and Σq slightly apart, which alone would count for excess² / 2.
    return max(0.0, total - excess * excess / 2)


def deviance(p: Array, q: Array) -> Array:
    """Return `p ln(p/q) + q − p`; near p = q, from the series of `ln(p/q) = 2 artanh(v)`."""
    gap = p - q
    v = gap / (p + q)
    w = v * v
    series = v * (gap + p * w * (2 / 3 + w * (2 / 5 + w * (2 / 7 + w * (2 / 9 + w * (2 / 11))))))
    far = np.nonzero(~(w < 0.05**2))[0]
    p, q = p[far], q[far]
    series[far] = np.where(p > 0, p * np.log(p / q), 0) + (q - p)
    return series
