"""Large systems by conjugate gradients, which need only products with the matrix."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.factor import inflation
from mlnotes._numerics.gram import gram
from mlnotes._numerics.sums import total

Map = Callable[[Array], Array]
_NEGLIGIBLE = 3e-9  # a solution that is shown to be so small, as a share of `near`, is 0
_STIFF = 1e6  # a column's diagonal entry over its floor; beyond it, rounding hides that size
_NARROW = 100  # for fewer columns, each diagonal block is cheap to invert


def conjugate_gradients(
    times: Map, b: Array, rough: Map, units: Array, goal: float, most: int
) -> Array:
    """Solve `Hx = b` until `Σ residual²/units ≤ goal`; NaN if `most` products do not get there.

    `times(v)` is Hv, and `rough(v)` is a cheap guess at H⁻¹v, the preconditioner.
    """
    x, direction, r, last = np.zeros_like(b), np.zeros_like(b), b.copy(), math.inf
    for _ in range(most):
        z = rough(r)
        direction, last = z + (now := float(np.vdot(r, z))) / last * direction, now
        bend = times(direction)
        length = now / np.vdot(direction, bend)
        x += length * direction
        r -= length * bend
        if np.vdot(r, r / units) <= goal:
            return x
    return x * math.nan


class Products:
    """Solves with the H of `weighted_gram`, for rows that end in an unpenalised 1.

    The products are in float32, on centred columns. A solve is the finer, the smaller b has become
    since the first, as suits the steps of Newton's method.
    """

    @np.errstate(all="ignore")
    def __init__(self, A: Array, penalty: Array, blur: Array | None) -> None:
        self._mean, self._penalty = np.append(total(A)[:-1] / len(A), 0.0), penalty
        self._B: Any = A.astype(np.float32)
        self._B -= self._mean.astype(np.float32)
        self._squares = np.einsum("ij,ij->j", self._B, self._B).astype(float)
        self._penalised = bool(np.all(self._squares[:-1] < _STIFF * penalty[:-1]))
        self._first = self._independence = 0.0
        if not self._penalised and len(A) > 2 * len(penalty):
            self._independence = 1 / inflation(gram(self._B).astype(float) + np.diag(penalty), blur)

    def solve(self, c: Array, b: Array, near: Array) -> Array:
        """Return about H⁻¹b, for c of shape (K, n); NaN if products cannot be trusted with it."""
        W, G = near.reshape(len(c), -1), b.reshape(len(c), -1)
        r, guessed = _balanced(G - G[:, -1:] * self._mean), False
        if self._penalised:  # with a floor under H, a small b means a small solution
            floor = np.append(self._penalty[:-1], min(1.0, c.sum(axis=1).min()))
        elif self._independence > 1e-3:  # clear of float32's rounding
            share = c.min() * self._independence
            guessed = not share > 1 / _STIFF  # some weight is too small to give a useful floor
            floor = max(share, 1 / _STIFF) * (self._squares + self._penalty)
        else:
            return b * math.nan
        size, enough = np.vdot(r, r / floor), _NEGLIGIBLE**2 * (W * W * floor)[:, :-1].sum()
        if guessed and size <= 1e8 * enough:  # near enough for a direct solve to finish
            return b * math.nan
        if size <= enough:
            return b * 0
        self._first = self._first or size
        goal = max(size * min(0.1, max(math.sqrt(size / self._first), 1e-7)), enough / 2)
        c32: Any = np.maximum(c, 1e-15).astype(np.float32, order="C")  # subnormal numbers are slow
        if size > 1e-5 * self._first:  # later on, c hardly changes
            self._rough = self._rough_inverse(c32)
        times, most = partial(self._times, c32), 30 + G.size // 2
        x = conjugate_gradients(times, r, lambda r: _balanced(self._rough(r)), floor, goal, most)
        x[:, -1] -= x @ self._mean
        return x.ravel()

    def _times(self, c: Array, V: Array) -> Array:
        U = V.astype(np.float32) @ self._B.T
        U *= c
        if len(c) > 1:
            U -= c * U.sum(axis=0)
        return np.asarray(U @ self._B + self._penalty * V)

    def _rough_inverse(self, c: Array) -> Map:
        """Return the preconditioner: the inverse of H's diagonal, or of its diagonal blocks."""
        own = c if len(c) == 1 else c * np.maximum(1 - c, 1e-7)
        diagonal = own.mean(axis=1, keepdims=True) * self._squares + self._penalty
        if len(self._penalty) > _NARROW:
            return lambda r: r / diagonal
        every = len(self._B) // (40 * len(self._penalty)) + 1  # a sample of the rows will do
        floors = self._penalty + (1e-6 if every == 1 else 1e-3) * diagonal
        B, weights = self._B[::every], every * own[:, ::every]
        blocks = np.linalg.inv(np.array([*map(partial(gram, B), weights, floors)]))
        return lambda r: (blocks @ r[:, :, None])[:, :, 0]


def _balanced(V: Array) -> Array:
    """Keep the sum of several vectors at 0."""
    return V if len(V) == 1 else V - np.add.reduce(V) / len(V)
