"""The nearest centre of each item: by matrix product, with near-ties measured again."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from mlnotes._checks import Array, finite
from mlnotes._kernels.design_matrix import exact_origin, unit_scale
from mlnotes._kernels.row_slices import row_slices

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Labels: TypeAlias = NDArray[np.intp]

TIE = 1e-12
"""Values this close, in proportion, are equal: no choice hangs on a last digit."""


class Cloud:
    """The items as the rows of `Z = (X − origin)·scale`, which involves no rounding.

    Ordinary data are used as they are. Others are moved, so that squared distances neither
    overflow, nor underflow, nor drown in a large offset.
    """

    def __init__(self, X: Array) -> None:
        self.X = self.Z = X = np.ascontiguousarray(X)  # or each `take` would copy all of it
        self.origin, self.scale = np.zeros(X.shape[1]), 1.0
        self._squares = np.einsum("ij,ij->i", X, X)
        largest = self._squares.max()
        sample = X[:: len(X) // 16 + 1] - X[0]
        if not 1e-60 < largest < min(1e200, 1e4 * np.vdot(sample, sample)):
            low, high = finite("X", X).min(axis=0), X.max(axis=0)
            self.origin = exact_origin(low, high)
            reach = np.maximum(high - self.origin, self.origin - low).max()
            self.scale = float(unit_scale(reach / 1e100 if reach > 1 else reach))
            self.Z = (X - self.origin) * self.scale
            self._squares = np.einsum("ij,ij->i", self.Z, self.Z)
        self._slack = 64 * TIE * self._squares + 1e-300  # more than a score can be off by
        self._ones = np.ones((X.shape[1], 1))

    def inward(self, points: Array) -> Array:
        """Return rows given in the units of X in the units of Z."""
        return points if self.Z is self.X else (points - self.origin) * self.scale

    def outward(self, points: Array) -> Array:
        """Return rows given in the units of Z in the units of X."""
        return points if self.Z is self.X else points / self.scale + self.origin

    def nearest(
        self, centres: Array, among: Labels | None = None, leads: Array | None = None
    ) -> Labels:
        """Return the nearest centre (the first, in a tie) of every item, or of those `among`.

        `leads`, if given, receives a lower bound on how much nearer it is than the next one.
        """
        n = len(self.Z if among is None else among)
        blocks = row_slices(n, max(len(centres), centres.shape[1]) // 3 + 3)
        groups = blocks if among is None else [among[block] for block in blocks]
        return np.concatenate([self.nearest_of(items, centres, leads) for items in groups])

    def nearest_of(
        self, items: slice | Labels, centres: Array, leads: Array | None = None
    ) -> Labels:
        """Do the work of `nearest` for one block of items."""
        Z = self.Z[items] if isinstance(items, slice) else self.Z.take(items, axis=0)
        k, n, inner, slack = len(centres), len(Z), self.inward(centres), self._slack[items]
        scores = (-2.0 * inner).dot(Z.T)
        scores += (inner * inner).dot(self._ones)  # ‖z − c‖² − ‖z‖²
        limit = np.minimum.reduce(scores) * (1 + 16 * TIE) + slack
        beaten = scores > limit
        if n < 500 or k > 256:
            labels = beaten.argmin(axis=0)
        else:  # the same where one centre is unbeaten, and quicker on long rows
            labels = (np.arange(k, dtype=np.uint8)[:, None] * ~beaten).max(axis=0).astype(np.intp)
        if leads is not None:
            squares = self._squares[items]
            scores.ravel()[labels * n + np.arange(n)] = np.inf
            runner_up = scores.min(axis=0) * (1 - 16 * TIE) - slack
            leads[items] = np.sqrt(runner_up + squares) - np.sqrt(limit + squares)
        if np.count_nonzero(beaten) != (k - 1) * n:
            unsure = np.flatnonzero(beaten.sum(axis=0) != k - 1)
            labels[unsure] = _play_off(self.X[items][unsure], centres)
        return labels


def squared_distances(Z: Array, points: Array) -> Array:
    """Return `‖z − p‖²` for each row z, from one point or from a point for each row."""
    offsets = Z - points
    return np.einsum("ij,ij->i", offsets, offsets)


def _play_off(X: Array, centres: Array) -> Labels:
    """Compare centres in pairs, by `‖x − a‖² − ‖x − b‖² = (b − a)·((x − a) + (x − b))`."""
    X, centres = X / 8, centres / 8  # no difference can overflow
    best = np.zeros(len(X), dtype=np.intp)
    for j, rival in enumerate(centres[1:], start=1):
        holder = centres[best]
        axis = rival - holder
        axis *= unit_scale(abs(axis).sum(axis=1, keepdims=True))
        from_holder, from_rival = X - holder, X - rival
        gain = (axis * (from_holder + from_rival)).sum(axis=1)
        size = (abs(axis) * (abs(from_holder) + abs(from_rival))).sum(axis=1)
        best[gain > TIE * size] = j
    return best
