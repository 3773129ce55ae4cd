"""Decorators that do a density's checks, so that its body is the formula alone.

The formula is given clean float64 points, ±∞ included, with NumPy's warnings off. One point gives
a float, and an array gives one value for each point.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.row_slices import in_blocks
from mlnotes.distributions._inputs import variable_labels

_Self = TypeVar("_Self")


def at_numbers(formula: Callable[[_Self, Array], Any]) -> Callable[[_Self, ArrayLike], Any]:
    """For one variable: every entry is a point, and a column (n, 1) is a vector."""

    @functools.wraps(formula)
    @np.errstate(all="ignore")
    def method(self: Any, x: ArrayLike) -> Any:
        points = check.not_nan("x", x)
        if points.ndim == 1 and not self._shape:
            return in_blocks(functools.partial(formula, self), points)
        shape = points.shape[:1] if points.shape[1:] == (1,) else points.shape
        if not self._shape or (self._shape == (1,) and points.size > 1):  # one value serves all
            return _shaped(in_blocks(functools.partial(formula, self), points.ravel()), shape)
        if shape not in ((), self._shape):
            raise ValueError(
                f"this {type(self).__name__} has parameters for {self._shape[0]} items, but "
                f"x has shape {shape}; pass one value an item, or a single number"
            )
        check.same_labels("parameters", self._labels, "x", check.axis_labels(x))
        return formula(self, points.ravel() if shape else points.repeat(self._shape[0]))

    return method


def at_counts(formula: Callable[[_Self, Array], Any]) -> Callable[[_Self, ArrayLike], Any]:
    """As `at_numbers`. Counts repeat, so the formula's values over their range are tabulated."""
    direct = at_numbers(formula)

    @functools.wraps(formula)
    def method(self: Any, x: ArrayLike) -> Any:
        k = np.asarray(x) if hasattr(x, "to_numpy") else x
        if self._shape or type(k) is not np.ndarray or k.ndim != 1 or k.dtype.kind not in "iuf":
            return direct(self, x)
        low, high = (k.item(k.argmin()), k.item(k.argmax())) if k.size else (-1, -1)
        room = max(len(k), 256)
        if not (0 <= low <= high < 2**31 and high - low < room) or (
            k.dtype.kind == "f" and (np.rint(k) != k).any()
        ):
            return direct(self, x)
        first, table = vars(self).get("_table", (0, ()))
        if not first <= low <= high < first + len(table):
            first = int(low) if high >= room else 0
            self._set(_table=(first, table := direct(self, np.arange(first, high + 1.0))))
        places = k.astype(np.intp, copy=False)
        return table.take(places - first if first else places)

    return method


def at_vectors(formula: Callable[[_Self, Array], Any]) -> Callable[[_Self, ArrayLike], Any]:
    """For d variables: shape (d,) is one point, and the formula is given one point a row."""

    @functools.wraps(formula)
    @np.errstate(all="ignore")
    def method(self: Any, x: ArrayLike) -> Any:
        points, (d,) = check.not_nan("x", x), self._shape
        if points.shape == (d, 1) and d > 1:
            points = points[:, 0]
        if (points.shape or (1,))[-1] != d:
            raise ValueError(
                f"x must be one point, of shape ({d},), or one point a row, of shape (n, {d}), "
                f"but has shape {points.shape}"
            )
        if self._labels is not None:
            check.same_labels("parameters", self._labels, "x", variable_labels(x))
        rows = self._mended(points.reshape(-1, d), x)
        return _shaped(in_blocks(functools.partial(formula, self), rows), points.shape[:-1])

    return method


def _shaped(result: Array, shape: tuple[int, ...]) -> Any:
    return result.reshape(shape) if shape else result.item()
