"""The nearest centre of each item: by matrix product, with near-ties measured again."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mlnotes._checks import Array, finite
from mlnotes._kernels.design_matrix import exact_origin, unit_scale
from mlnotes._kernels.row_slices import row_slices

if TYPE_CHECKING:
    from numpy.typing import NDArray

TIE = 1e-12
"""Values this close, in proportion, are equal: no choice hangs on a last digit."""


class Cloud:
    """The items as the rows of `Z = (X − origin)·scale`, which involves no rounding.

    Ordinary data are used as they are. Others are moved, so that squared distances neither
    overflow, nor underflow, nor drown in a large offset.
    """

    def __init__(self, X: Array) -> None:
        self.X = self.Z = X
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

    def inward(self, points: Array) -> Array:
        """Return rows given in the units of X in the units of Z."""
        return points if self.Z is self.X else (points - self.origin) * self.scale

    def outward(self, points: Array) -> Array:
        """Return rows given in the units of Z in the units of X."""
        return points if self.Z is self.X else points / self.scale + self.origin

    def nearest(
        self, centres: Array, among: NDArray[np.intp] | None = None, leads: Array | None = None
    ) -> NDArray[np.intp]:
        """Return the nearest centre (the first, in a tie) of every item, or of those `among`.

        `leads`, if given, receives a lower bound on how much nearer it is than the next one.
        """
        k, inner = len(centres), self.inward(centres)
        weights, offsets = -2 * inner, (inner * inner).sum(axis=1, keepdims=True)
        codes = np.arange(k, dtype=np.uint8 if k < 256 else np.intp)[:, None]
        labels = np.empty(len(self.Z if among is None else among), dtype=np.intp)
        for block in row_slices(len(labels), max(k, inner.shape[1] // 2)):
            items = block if among is None else among[block]
            Z = self.Z[block] if among is None else self.Z.take(among[block], axis=0)
            squares = self._squares[items]
            scores = weights.dot(Z.T)
            scores += offsets  # ‖z − c‖² − ‖z‖²
            best = scores.min(axis=0)
            slack = 32 * TIE * squares + 16 * TIE * abs(best) + 1e-300
            beaten = scores > best + slack
            found = (codes * ~beaten).max(axis=0)
            labels[block] = found
            if leads is not None:
                scores.ravel()[labels[block] * len(Z) + np.arange(len(Z))] = np.inf
                second = np.sqrt(scores.min(axis=0) + (squares - slack)) * (1 - 16 * TIE)
                leads[items] = second - np.sqrt(best + (squares + slack))
            if np.count_nonzero(beaten) != (k - 1) * len(Z):
                unsure = np.flatnonzero(beaten.sum(axis=0) != k - 1)
                labels[block][unsure] = _play_off(self.X[items][unsure], centres)
        return labels


def _play_off(X: Array, centres: Array) -> NDArray[np.intp]:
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
