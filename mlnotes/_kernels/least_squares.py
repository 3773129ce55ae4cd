"""Least squares: the normal equations where they are accurate, refined QR elsewhere."""

from __future__ import annotations

import math

import numpy as np

from mlnotes._checks import Array, finite
from mlnotes._kernels.design_matrix import BLOCK, Design, Plane, unit_scale
from mlnotes._kernels.double_double import accurate_dot, two_sum

_EPSILON = 2.0**-53
_LARGEST_INFLATION = 1e3  # of the variance of a coefficient, by correlation between columns


def least_squares(X: Array, t: Array, lam: float, intercept: bool) -> Plane:
    """Minimise `½Σ(t − x·w − b)² + (λ/2)‖w‖²`; X and t may not have been scanned for NaN."""
    return _normal_equations(X, t, lam, intercept) or _refined_qr(X, t, lam, intercept)


def _products(X: Array, t: Array, centred: bool) -> tuple[Array, Array]:
    """Return ZᵀZ for `Z = [X − origin, 1, t − level]`, and that point near the data's mean."""
    n, d = X.shape
    rows = min(n, max(256, BLOCK // d))
    block = np.empty((d + 2, rows))
    centre = np.zeros(d + 2)
    products: Array | float = 0.0
    for first in range(0, n, rows):
        Z = block[:, : n - first]
        Z[:d], Z[d], Z[-1] = X[first : first + rows].T, 1.0, t[first : first + rows]
        if centred:
            if first == 0:
                centre = Z.dot(Z[d]) / rows
                centre[d] = 0.0
            Z -= centre[:, None]
        products = products + Z.dot(Z.T)
    return np.asarray(products), centre


def _normal_equations(X: Array, t: Array, lam: float, intercept: bool) -> Plane | None:
    """Solve `(XᵀX + λI)w = Xᵀt`, but give up wherever rounding could show in the answer."""
    d = X.shape[1]
    size = d + intercept
    products, centre = _products(X, t, intercept)
    squares = products.diagonal().tolist()
    if not (min(squares) > 1e-200 and sum(squares) < 1e200 and lam < 1e200):  # NaN fails too
        return None
    if lam:
        products.ravel()[: d * (d + 3) : d + 3] += lam
    norms = np.sqrt(products.diagonal()[:size])
    try:
        inverse = np.linalg.inv(products[:size, :size] / (norms[:, None] * norms))
    except np.linalg.LinAlgError:
        return None
    inflation = max(map(abs, inverse.diagonal().tolist()))
    if not inflation < _LARGEST_INFLATION:
        return None
    effects = inverse.dot(products[-1, :size] / norms)
    theta = effects / norms
    coef, origin = theta[:d], centre[:d]
    level = float(centre[-1] + theta[d]) if intercept else 0.0
    at_zero = level - float(origin.dot(coef))

    # Each effect is off by about `error`: it must be far larger, or else mere rounding itself.
    sizes = abs(effects).tolist()[:d]
    error = _EPSILON * inflation * (math.sqrt(squares[-1]) + max(sizes))
    if any(4 * error < size < 1e9 * error for size in sizes) or max(sizes) < 1e9 * error:
        return None
    # The intercept is an extrapolation to x = 0, which multiplies that error.
    leverage = math.hypot(*(origin / norms[:d]).tolist())
    typical = math.sqrt(squares[-1] / len(t))
    if leverage * error > 1e-13 * max(abs(at_zero), typical) or leverage > 1e9:
        return None
    return Plane(coef, at_zero, origin, level)


def _refined_qr(X: Array, t: Array, lam: float, intercept: bool) -> Plane:
    """Take Newton steps, with the Hessian from QR and the gradient to 32 digits."""
    design = Design(X, lam, intercept)
    A, root, d = design.A, design.root, X.shape[1]
    R, inverse = design.factor()
    unit = unit_scale(abs(finite("t", t)).max())
    residual, residual_low = t * unit, np.zeros(len(t))
    theta, theta_low = np.zeros((2, len(A)))
    previous = math.inf
    for _ in range(60):
        pull, pull_low = accurate_dot(residual, A.T)
        pull = (pull - root * (root * theta)) + (pull_low + A @ residual_low)
        step = inverse @ (pull @ inverse)
        theta, error = two_sum(theta, step)
        theta_low += error
        progress = abs(R @ step).max()
        if progress >= previous or np.all(abs(step) <= 1e-17 * abs(theta)) or progress < 1e-30:
            break
        previous = progress
        change, change_low = accurate_dot(step, A)
        residual, error = two_sum(residual, -change)
        residual, residual_low = two_sum(residual, error + (residual_low - change_low))
    if abs(step).max() > 1e-9 * max(abs(theta).max(), 1e-6):
        design.refuse_collinear(step)
    theta, theta_low = two_sum(theta, theta_low)
    theta[~A.any(axis=1)] = 0.0  # a constant column
    coef = np.ldexp(theta[:d], np.frexp(design.scale)[1] - np.frexp(unit)[1])
    if not intercept:
        return Plane(coef, 0.0, design.origin, 0.0)
    zero = np.append(-design.origin * design.scale * A[:d].any(axis=1), 1.0)  # x = 0 in A's units
    high, low = accurate_dot(theta, zero[:, None])
    at_zero = high[0] + (low[0] + theta_low @ zero)
    return Plane(coef, float(at_zero / unit), design.origin, float(theta[d] / unit))
