"""What the linear models share: exact units for their data, and the plane that they fit."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.factor import CollinearError
from mlnotes._numerics.standardiser import Standardiser, unit_scale
from mlnotes.models._base import Classifier, Model, Regressor

_HARMLESS_CANCELLATION = 1000  # three digits of sixteen


class Design(Standardiser):
    """The exact units of a linear model's features and targets.

    `A` is X in those units, with a last column of ones if there is an intercept. The weights w of
    A have the penalty `½Σ penalty·w²`.
    """

    def __init__(self, X: Array, lam: float, intercept: object = True) -> None:
        if not isinstance(intercept, int | np.bool_ | np.integer) or intercept not in (0, 1):
            raise TypeError(f"intercept must be True or False, but is {intercept!r}")
        self.intercept = bool(intercept)
        super().__init__(X, self.intercept, lam)
        self.A, self.level, self.unit = self.matrix(X), 0.0, 1.0
        self.penalty, self.blur = np.zeros(self.A.shape[1]), None
        if lam:
            self.penalty[: X.shape[1]] = (math.sqrt(lam) * self.scale) ** 2
        elif self.moved:  # the gap between neighbouring floats, where each column lies
            self.blur = np.concatenate([np.spacing(abs(self.origin)) * self.scale, [0.0]])
        self.lam = lam

    @property
    def more_penalty(self) -> str:
        """What to pass if no single fit is best."""
        return "a larger lam" if self.lam else "lam > 0, such as lam=1"

    def matrix(self, X: Array) -> Array:
        """Return the rows of X as rows of A."""
        return self.with_intercept(X) if self.intercept else self(X)

    def targets(self, t: Array) -> Array:
        """Return t in exact units of its own."""
        low, high = t.item(t.argmin()), t.item(t.argmax())
        if self.intercept and (low >= high / 2 or high <= low / 2):
            self.level = low + (high / 2 - low / 2)
        self.unit = unit_scale(max(high - self.level, self.level - low))
        return (t - self.level if self.level else t) * self.unit

    def require_enough_items(self) -> None:
        """Refuse more weights than items, unless a penalty settles them."""
        n, d = self.A.shape
        if n < d and not self.lam:
            raise ValueError(
                f"X has {n} item(s), too few to fix {d} parameters: its columns are "
                "collinear, and with lam=0 no single fit is best; pass lam > 0, such as lam=1, "
                "or fewer features"
            )

    def explain(self, error: CollinearError, advice: str = "") -> ValueError:
        """Name the columns that take part in a direction along which nothing changes."""
        share = abs(error.direction[: len(self.scale)])
        blank = [] if self.lam else np.flatnonzero(~self.A.any(axis=0)).tolist()
        columns = blank[:1] or np.flatnonzero(share >= 1e-6 * share.max()).tolist()
        if len(error.direction) != self.A.shape[1] or len(columns) > 20:
            cause = "many columns of X are collinear, or too nearly so for float64"
        elif len(columns) > 1:
            cause = f"columns {columns} of X are collinear, or too nearly so for float64"
        elif self.intercept:
            cause = f"column {columns[0]} of X is constant, and so collinear with the intercept"
        else:
            cause = f"column {columns[0]} of X is all zeros"
        advice = advice or self.more_penalty
        return ValueError(
            f"{cause}: with lam={self.lam:g} no single fit is best; drop a column, or pass {advice}"
        )


class LinearModel(Model):
    """A model whose output is `y = x·w + b`."""

    coef_: Array
    intercept_: Any

    @np.errstate(all="ignore")
    def _scale_back(self, design: Design, w: Array) -> None:
        """Keep the plane, or the planes in the columns of w, in the units of the data."""
        d = len(design.scale)
        coef = w[:d].T * design.scale / design.unit
        level: Any = w[d] / design.unit + design.level if design.intercept else np.zeros(())
        self._origin, self._level, b = None, level, level
        if design.moved:
            b = level - coef.dot(design.origin)
            terms = abs(coef).dot(abs(design.origin))
            if np.count_nonzero(terms > _HARMLESS_CANCELLATION * abs(level)):
                self._origin = design.origin
        if np.count_nonzero(np.isfinite(coef)) < coef.size or not all(map(math.isfinite, b.flat)):
            raise ValueError("the fitted weights are too large for float64; rescale X")
        self.coef_, self.intercept_ = check.frozen(coef), check.frozen(b) if b.ndim else float(b)

    def _items_and_intercept(self, X: ArrayLike) -> tuple[Array, Any]:
        """Return new items and b, both from the origin if a large offset would cancel digits."""
        X = self._new_items(X)
        return (X, self.intercept_) if self._origin is None else (X - self._origin, self._level)


class LinearRegressor(LinearModel, Regressor):
    """A plane that predicts real targets."""

    @np.errstate(all="ignore")
    def predict(self, X: ArrayLike) -> Array:
        """Return `y = x·w + b`, of shape (n,), for the rows of X, of shape (n, d).

        Raises:
            ValueError: Before `fit`, or if X has other columns than it had there.
        """
        X, b = self._items_and_intercept(X)
        return _finite(X @ self.coef_ + b)


class LinearClassifier(LinearModel, Classifier):
    """A plane between two classes, or one for each of more."""

    @np.errstate(all="ignore")
    def decision_function(self, X: ArrayLike) -> Array:
        """Return `y = x·w + b` for each row of X: shape (n,), or (n, K) for K > 2 classes.

        Raises:
            ValueError: Before `fit`, or if X has other columns than it had there.
        """
        X, b = self._items_and_intercept(X)
        return _finite((self.coef_ @ X.T).T + b)


def _finite(y: Array) -> Array:
    """Refuse an output that has overflowed."""
    if np.count_nonzero(finite := np.isfinite(y)) < y.size:
        row = np.argwhere(~finite)[0, 0]
        raise ValueError(f"the output for X[{row}] is too large for float64; rescale the data")
    return y
