"""Least squares: the normal equations where they are accurate, refined QR elsewhere."""

from __future__ import annotations

import math

import numpy as np

from mlnotes._checks import Array, finite
from mlnotes._kernels.design_matrix import Design, Plane, unit_scale
from mlnotes._kernels.double_double import accurate_dot, two_sum
from mlnotes._kernels.row_slices import row_slices

_EPSILON = 2.0**-53
_LARGEST_INFLATION = 1e3  # how much correlation between the columns may multiply an error


def least_squares(X: Array, t: Array, lam: float, intercept: bool) -> Plane:
    """Minimise `½Σ(t − x·w − b)² + (λ/2)‖w‖²`; X and t may not have been scanned for NaN."""
    return _normal_equations(X, t, lam, intercept) or _refined_qr(X, t, lam, intercept)


def _products(X: Array, t: Array, centred: bool) -> tuple[Array, Array]:
    """Return ZᵀZ for `Z = [X, 1, t] − centre`, and that centre, which is near the mean."""
    n, d = X.shape
    sample = slice(None, None, n // 512 + 1)
    targets = t[sample]
    Z = np.empty((d + 2, len(targets)))
    Z[:d], Z[d], Z[-1] = X[sample].T, 1.0, targets
    centre = Z.dot(Z[d]) / len(targets) if centred else np.zeros(d + 2)
    centre[d] = 0.0
    if len(targets) == n:
        Z -= centre[:, None]
        return Z.dot(Z.T), centre
    if np.all(abs(centre[:d]) <= Z[:d].std(axis=1) / 4):
        centre[:d] = 0.0  # near enough, and it saves a subtraction
    return _products_in_blocks(X, t, centre), centre


def _products_in_blocks(X: Array, t: Array, centre: Array) -> Array:
    """Return the same ZᵀZ for many items, without building Z."""
    n, d = X.shape
    blocks = row_slices(n, d)
    ones = np.ones(len(t[blocks[0]]))
    origins = np.outer(ones, centre[:d]) if centre[:d].any() else None
    products = np.zeros((d + 2, d + 2))
    for rows in blocks:
        y = t[rows] - centre[-1]
        D = X[rows] if origins is None else X[rows] - origins[: len(y)]
        total = y.sum()
        products[:d, :d] += D.T @ D
        products[d:, :d] += ones[: len(y)] @ D, y @ D
        products[d:, d:] += (len(y), total), (total, y @ y)
    products[:d, d:] = products[d:, :d].T
    return products


def _normal_equations(X: Array, t: Array, lam: float, intercept: bool) -> Plane | None:
    """Solve `(XᵀX + λI)w = Xᵀt`, but give up wherever rounding could show in the answer."""
    n, d = X.shape
    size = d + intercept
    products, centre = _products(X, t, intercept)
    diagonal = products.diagonal()
    squares = diagonal.tolist()
    if not (min(squares) > 1e-200 and sum(squares) + lam < 1e200):  # NaN fails too
        return None
    if lam:
        products.ravel()[: d * (d + 3) : d + 3] += lam  # the diagonal of XᵀX
    norms = np.sqrt(diagonal[:size])
    system = products[:size] / norms[:, None]  # so that the pivots do not depend on the units
    try:
        inverse = np.linalg.inv(system[:, :size])
    except np.linalg.LinAlgError:
        return None
    theta = inverse.dot(system[:, -1])
    coef, origin, norms_x = theta[:d], centre[:d], norms[:d]
    level = centre.item(-1) + theta.item(d) if intercept else 0.0
    at_zero = level - float(origin.dot(coef))

    # A weight times the norm of its column is off by about `error`. It must be right to nine
    # digits, or else be zero but for rounding.
    inflation = float(abs(inverse.diagonal()).dot(norms)) - size + 1
    effects = sorted(abs(coef * norms_x).tolist())
    error = _EPSILON * inflation * (math.sqrt(squares[-1]) + effects[-1])
    if not (inflation < _LARGEST_INFLATION and effects[-1] > 1e9 * error):
        return None
    if effects[0] < 1e9 * error and any(4 < effect / error < 1e9 for effect in effects):
        return None
    # If x = 0 lies outside the data, the intercept is an extrapolation, which multiplies the
    # error. Ask more of a small fit, since refining it costs little.
    leverage = math.hypot(*(origin / norms_x).tolist())
    least = (1e12 if n < 1000 else 1e9) * leverage * error
    if leverage > 1e9 or (n * leverage**2 > 1 and abs(at_zero) < least):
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
