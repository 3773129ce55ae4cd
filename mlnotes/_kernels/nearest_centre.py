"""The nearest centre of each item: by matrix product, with near-ties measured again."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.design_matrix import BLOCK, exact_origin, transpose, unit_scale

if TYPE_CHECKING:
    from numpy.typing import NDArray

TIE = 1e-12
"""Values this close, in proportion, are equal: no choice hangs on a last digit."""


class Cloud:
    """The items as the columns of `Z = ((X − origin)·scale)ᵀ`, which involves no rounding."""

    def __init__(self, X: Array) -> None:
        n, d = X.shape
        self._padded = np.empty((d + 1, n))
        self._padded[d] = 1.0
        self.Z = self._padded[:d]
        low, high = transpose(X, self.Z)
        self.origin = exact_origin(low, high)
        if self.origin.any():
            self.Z -= self.origin[:, None]
        reach = np.maximum(high - self.origin, self.origin - low).max()
        self.scale = 1.0
        if not 1e-30 < reach < 1e100:  # keep squared distances far from both ends of float64
            self.scale = float(unit_scale(reach / 1e100 if reach > 1 else reach))
            self.Z *= self.scale
        self._slack = 4 * TIE * np.einsum("ij,ij->j", self.Z, self.Z) + 1e-300

    def inward(self, points: Array) -> Array:
        """Return rows given in the units of X in the units of Z."""
        return (points - self.origin) * self.scale

    def outward(self, points: Array) -> Array:
        """Return rows given in the units of Z in the units of X."""
        return points / self.scale + self.origin

    def nearest(self, centres: Array) -> NDArray[np.intp]:
        """Return each item's nearest centre, the first of any that tie; in the units of X."""
        k, n = len(centres), self.Z.shape[1]
        inner = self.inward(centres)
        # ‖z − c‖² − ‖z‖² = −2c·z + ‖c‖², so one product ranks all the centres.
        weights = np.empty((k, len(self._padded)))
        weights[:, :-1], weights[:, -1] = -2 * inner, np.einsum("ij,ij->i", inner, inner)
        slack = 4 * TIE * weights[:, -1].max()
        codes = np.arange(k, 2 * k, dtype=np.min_scalar_type(2 * k * k))[:, None]
        labels = np.empty(n, dtype=np.intp)
        items = max(64, BLOCK // k)
        for first in range(0, n, items):
            block = slice(first, first + items)
            scores = weights @ self._padded[:, block]
            limit = scores.min(axis=0) + (self._slack[block] + slack)
            # Centre j adds k + j when it is close to the best, so two of them make 2k or more.
            labels[block] = (codes * ~(scores > limit)).sum(axis=0, dtype=codes.dtype)
        labels -= k
        if labels.max() >= k:
            unsure = np.flatnonzero(labels >= k)
            labels[unsure] = _play_off(self.outward(self.Z[:, unsure].T), centres)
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
