"""Factors of `AᵀA + diag(penalty)`, and the coordinates in which that matrix is easy to solve."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.gram import gram
from mlnotes._numerics.row_slices import row_slices
from mlnotes._numerics.standardiser import unit_scale
from mlnotes._numerics.triangular import solve_upper

WELL_CONDITIONED = 1e6  # a system that magnifies errors less than this keeps nine digits
WIDE = 300  # columns whose square matrix is no longer cheap
_DOUBTFUL, _SINGULAR = 1e10, 2e14  # condition numbers of a triangular factor


class CollinearError(ValueError):
    """No single answer is best, since nothing changes along `direction`."""

    def __init__(self, direction: Array) -> None:
        super().__init__("the columns are collinear")
        self.direction = direction


def solve_symmetric(G: Array, b: Array, blur: Array | None = None) -> tuple[Array, float]:
    """Solve `Gw = b`, and estimate how many times over it magnifies an error.

    Here and below, `blur` is how much rounding each column of the data already holds.
    """
    sizes = np.sqrt(G.diagonal())
    try:
        w, echo = np.linalg.solve(G, np.array([b, _probe(len(G)) * sizes]).T).T
    except np.linalg.LinAlgError:
        return b, math.inf
    blurred = blur is not None and max(blur.tolist()) > 1e-8
    return w, math.inf if blurred else math.hypot(*(echo * sizes).tolist())


@lru_cache(8)
def _probe(d: int) -> Array:
    """Return a vector with no pattern, so that it has a part along any weak direction."""
    return np.cos(np.arange(1.0, d + 1) ** 2)


def inflation(G: Array, blur: Array | None = None) -> float:
    """Estimate how many times over a solve with G magnifies an error."""
    return solve_symmetric(G, G[0], blur)[1]


def triangle(A: Array, penalty: Array, blur: Array | None = None) -> Array:
    """Return an upper triangular R with `RᵀR = AᵀA + diag(penalty)`, or raise CollinearError."""
    G = gram(A, diagonal=penalty)
    if inflation(G, blur) < WELL_CONDITIONED:
        return np.asarray(np.linalg.cholesky(G).T)
    root, floor = np.sqrt(penalty), np.full(len(G), 1e-300)
    if blur is not None:  # a combination that varies only by rounding is constant too
        floor += blur * math.sqrt(len(A)) / 2 * _SINGULAR
    R = _stacked_qr(np.diag(root), A)  # QR never forms G, which squares the condition number
    if _condition(R, floor) > _DOUBTFUL:  # the rounding of long sums may hide collinearity
        inverse = np.linalg.inv(R)
        R = _stacked_qr(root[:, None] * inverse, A @ inverse) @ R
        _condition(R, floor)
    return R


def _stacked_qr(R: Array, A: Array) -> Array:
    for rows in row_slices(*A.shape):
        R = np.asarray(np.linalg.qr(np.vstack([R, A[rows]]), mode="r"))
    return R


def _condition(R: Array, floor: Array) -> float:
    R = R / np.maximum(abs(R).max(axis=0), floor)
    least = np.linalg.svdvals(R)[-1]  # beside the vectors, a tiny singular value is less exact
    if least * _SINGULAR < 1:
        raise CollinearError(np.linalg.svd(R).Vh[-1])
    return float(1 / least)


def row_span(X: Array) -> tuple[Array, Callable[[Array], Array]]:
    """Return the rows' coordinates in an orthonormal basis of their span, and the way back."""
    if inflation(K := gram(X.T)) < WELL_CONDITIONED:
        L = np.asarray(np.linalg.cholesky(K))
        return L, lambda v: X.T @ solve_upper(L.T, v)
    size = abs(X).max(axis=0)
    _, singular, directions = np.linalg.svd(X * unit_scale(size), full_matrices=False)
    rows = directions[singular >= 1e-14 * singular[0]] / unit_scale(size)
    order = np.argsort(-size)  # QR keeps the digits of small columns if the large come first
    basis = np.linalg.qr(rows.T[order])[0][np.argsort(order)]
    return X @ basis, lambda v: basis @ v


def narrow(A: Array, penalty: Array) -> tuple[Array, Array, Callable[[Array], Array]]:
    """Return A and its penalty with at most n + 1 columns, if they are many, and the way back.

    The best weights are a combination of the rows. The last column has no penalty, and stays.
    """
    if A.shape[1] <= max(len(A) + 1, WIDE):
        return A, penalty, lambda v: v
    # A second, penalised copy of that column gets no weight, but keeps centred rows independent.
    root = np.append(np.sqrt(penalty[:-1]), 1.0)
    rows = A / root
    rows[:, -1] *= abs(rows[0, :-1]).max()
    Z, lift = row_span(rows)
    Z, ones = np.column_stack([Z, A[:, -1]]), np.append(np.ones(Z.shape[1]), 0.0)
    return Z, ones, lambda v: np.concatenate([(lift(v[:-1]).T / root).T[:-1], v[-1:]])
