"""Parzen windows: a Gaussian bump on each item, for a density and for a regression."""

from __future__ import annotations

import math
from typing import Self

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.distances import bump_exponents
from mlnotes._numerics.exponentials import log_sum_exp, softmax
from mlnotes._numerics.row_slices import by_rows
from mlnotes.models._base import Model, Regressor


class KernelDensity(Model):
    """The density `p(x) = (1/n) Σ N(x | xᵢ, h²I)`.

    Args:
        h: The bandwidth h > 0, the standard deviation of each bump, in the units of the features.

    Examples:
        ```python
        import mlnotes as ml

        model = ml.KernelDensity(h=1).fit([0, 2])
        print("density", model.predict([0, 1]).round(4))
        print("log    ", model.score_samples([0, 1]).round(3))
        print(f"sum     {model.score([0, 1]):.3f}")
        ```

        ```{.text .output .no-copy}
        density [0.2265 0.242 ]
        log     [-1.485 -1.419]
        sum     -2.904
        ```
    """

    _estimator_type = "density_estimator"

    def __init__(self, h: float = 1) -> None:
        self.h = h

    def fit(self, X: ArrayLike, t: ArrayLike | None = None) -> Self:
        """Remember the items. Any `t` is ignored."""
        self._X, self._h = self._training_items(X).copy(), check.positive("h", self.h)
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        """Return `ln p(x)` for each row."""
        X, (n, d), h = self._new_items(X), self._X.shape, self._h

        def log_sum_of_bumps(rows: Array) -> Array:
            return log_sum_exp(bump_exponents(self._X, rows, h).T)  # ln Σ exp(−‖x − xᵢ‖²/2h²)

        log_volume = d * math.log(math.sqrt(2 * math.pi) * h)
        return by_rows(log_sum_of_bumps, X, n) - math.log(n) - log_volume

    def predict(self, X: ArrayLike) -> Array:
        """Return the density `p(x)` for each row."""
        return np.exp(self.score_samples(X))

    def score(self, X: ArrayLike, t: ArrayLike | None = None) -> float:
        """Return the log-likelihood `Σ ln p(x)` of the rows: on held-out items, it chooses h."""
        return float(self.score_samples(X).sum())


class NadarayaWatson(Regressor):
    """The weighted mean `y(x) = Σ gᵢtᵢ / Σ gᵢ` of the targets, with `gᵢ = exp(−‖x − xᵢ‖²/2h²)`.

    Far from all the items it gives the target of the nearest.

    Args:
        h: The bandwidth h > 0, in the units of the features.

    Examples:
        ```python
        import mlnotes as ml

        model = ml.NadarayaWatson(h=1).fit([0, 2], [10, 20])
        print(model.predict([0, 1, 100]).round(2))
        ```

        ```{.text .output .no-copy}
        [11.19 15.   20.  ]
        ```
    """

    def __init__(self, h: float = 1) -> None:
        self.h = h

    def fit(self, X: ArrayLike, t: ArrayLike) -> Self:
        """Remember the items and their targets."""
        X, t = self._training_set(X, t)
        self._X, self._t, self._h = X.copy(), t.copy(), check.positive("h", self.h)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return `y(x)` for each row."""

        def weighted_mean(rows: Array) -> Array:
            weights = softmax(bump_exponents(self._X, rows, self._h).T)  # gᵢ / Σ gᵢ
            return weights @ self._t

        return by_rows(weighted_mean, self._new_items(X), len(self._X))
