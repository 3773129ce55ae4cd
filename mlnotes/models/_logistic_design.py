"""The data of a logistic regression, and the reasons why it may have no fit."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from mlnotes._checks import Array, Indices
from mlnotes._numerics.factor import narrow
from mlnotes._numerics.weighted_gram import Rows
from mlnotes.learning.descent import Descent
from mlnotes.models._base import MAX_PAIRED_ITEMS
from mlnotes.models._linear import Design

_USUAL_STEPS = 12
_ROUNDING = 1e-13  # of a long sum, in proportion to its terms


class LogisticDesign(Design):
    """A `Design` for Newton's method, with A as `rows`. Of very many columns, A keeps n + 1."""

    def __init__(self, X: Array, labels: Indices, classes: int, lam: float) -> None:
        self._labels, self._planes = labels, classes if classes > 2 else 1
        if (size := self._planes * (min(X.shape) + 1)) > MAX_PAIRED_ITEMS:
            raise ValueError(
                f"{classes:,} classes and {X.shape[1]:,} feature(s) need a Hessian of {size:,} "
                f"rows, but the limit is {MAX_PAIRED_ITEMS:,}; pass fewer features or classes"
            )
        super().__init__(X, lam)
        self.require_enough_items()
        self.A, self.penalty, self._widen = narrow(self.A, self.penalty)
        self.rows = Rows(self.A, self.penalty, self._planes, self.blur)
        self.start = np.zeros(self._planes * self.A.shape[1])
        self._path: list[Array] = []

    def visit(self, w: Array) -> int:
        """Note a point of the walk, and return its number. Refuse weights that grow for ever."""
        self._path.append(w)
        if len(self._path) > _USUAL_STEPS:
            self._refuse_separable()
        return len(self._path)

    def weights(self, run: Descent) -> Array:
        """Return the weights at the end of the walk, a column a class, or say why it has no end."""
        if self.rows.failure and len(run.path) == 1:
            raise self.explain(self.rows.failure)
        if run.converged:
            return self._widen(self._columns(run.theta))
        self._refuse_separable()
        raise ValueError(
            f"the classes are so nearly separable that with lam={self.lam:g} float64 cannot fix "
            f"the weights; pass {self.more_penalty}, and standardise the features"
        )

    def _refuse_separable(self) -> None:
        before, w = self._path[-2:][0], self._path[-1]
        if not self.lam and (self._separates(w) or self._separates(w - before)):
            raise ValueError(
                "the classes are separable (a plane sets some apart, perhaps with items on "
                f"it), so with lam=0 the weights grow without limit; pass {self.more_penalty}"
            )

    def _columns(self, w: Array) -> Array:
        return w if self._planes == 1 else w.reshape(self._planes, -1).T

    def _separates(self, step: Array) -> bool:
        """Tell whether a step lowers no item's margin, so that the loss falls along it for ever.

        An item that is off the dividing plane only by the rounding of its features lies on it.
        """
        A, W = self.A, self._columns(step)
        W = np.column_stack([0 * W, W]) if W.ndim == 1 else W
        W = np.where(abs(W) < _ROUNDING * abs(W).max(), 0.0, W)
        Y, size = A @ W, abs(W).sum(axis=1)
        gains = Y[np.arange(len(A)), self._labels, None] - Y
        blur = 0.0 if self.blur is None else self.blur @ size
        rounding = _ROUNDING * (abs(A) @ size)[:, None] + blur
        return bool(np.all(gains >= -rounding) and np.any(gains > rounding))


def remembered(f: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Keep f's last value: the objective, gradient and Hessian all ask at the same point."""
    last: dict[bytes, Array] = {}

    def at(w: Array) -> Array:
        if (key := w.tobytes()) not in last:
            last.clear()
            last[key] = f(w)
        return last[key]

    return at
