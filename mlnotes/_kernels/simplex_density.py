"""The Beta and Dirichlet log-densities, on the edges of their support too."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels import saddle_point

MAX_CONCENTRATION = 1e300  # so that Σα cannot overflow
_TEXTBOOK_LIMIT = 500  # up to this Σα, the textbook formula loses less than 1e-12


def beta_log_density(x: Array, alpha: float, beta: float) -> Array:
    """Return ln Beta(x | α, β) for 0 ≤ x ≤ 1."""
    if alpha + beta <= _TEXTBOOK_LIMIT:
        return _textbook_form((x, 1 - x), (alpha, beta))
    excess = saddle_point.excess_over(alpha, saddle_point.exact_total((alpha, beta)), x)
    return _saddle_point_form((x, 1 - x), (alpha, beta), (excess, -excess))


def dirichlet_log_density(x: Array, alpha: Sequence[float]) -> Array:
    """Return ln Dir(x | α) for each row of x, a point of the simplex; NaN where it has no limit."""
    total = saddle_point.exact_total(alpha)
    columns = list(x.T)
    with np.errstate(invalid="ignore"):
        if total[0] <= _TEXTBOOK_LIMIT:
            return _textbook_form(columns, alpha)
        excesses = list(saddle_point.excess_over(np.array(alpha), total, x).T)
        return _saddle_point_form(columns, alpha, excesses)


def _textbook_form(x: Sequence[Array], alpha: Sequence[float]) -> Array:
    """Return Σ (αᵢ − 1) ln xᵢ − ln B(α), with 0·ln 0 = 0."""
    total = math.fsum(alpha)
    at_mean = sum(
        a * (math.log(a) - math.log(total)) if a < 1 else a * math.log(a / total) for a in alpha
    )
    result = np.full(len(x[0]), saddle_point.log_peak(alpha) - at_mean)
    with np.errstate(divide="ignore"):
        for share, a in zip(x, alpha, strict=True):
            if a != 1:
                term = np.log(share)
                term *= a - 1
                result += term
    return result


def _saddle_point_form(
    x: Sequence[Array], alpha: Sequence[float], excesses: Sequence[Array]
) -> Array:
    """Return the peak, less Σ (deviance of αᵢ from xᵢ·Σα) + ln xᵢ."""
    total = math.fsum(alpha)
    result = np.full(len(x[0]), saddle_point.log_peak(alpha))
    for share, a, excess in zip(x, alpha, excesses, strict=True):
        edge = share == 0
        share = np.where(edge, 1.0, share)
        with np.errstate(over="ignore"):
            term = saddle_point.deviance(a, excess, saddle_point.log_ratio(a, total, share))
        limit = -1 - math.log(total) if a == 1 else math.copysign(math.inf, a - 1)
        result -= np.where(edge, limit, term + np.log(share))
    return result
