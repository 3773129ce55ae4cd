"""Least squares and ridge regression."""

from __future__ import annotations

from typing import Self

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.factor import CollinearError
from mlnotes._numerics.ridge import solve_ridge
from mlnotes.models._linear import Design, LinearRegressor


class LinearRegression(LinearRegressor):
    """The predictor `y = x·w + b` that minimises `½Σ(t − y)² + (λ/2)‖w‖²`.

    With λ = 0 this is least squares, the maximum-likelihood fit under Gaussian noise. With
    λ > 0 it is ridge regression, the MAP fit for noise of variance σ² and a prior of variance
    τ² on each weight, where `λ = σ²/τ²`. The intercept b is not penalised.

    Args:
        lam: The weight λ ≥ 0 of the penalty; scikit-learn's `Ridge` calls it `alpha`.
        intercept: Whether to fit b. If not, b = 0.

    Examples:
        ```python
        import mlnotes as ml

        x, t = [0, 1, 2, 3], [1, 3, 5, 7]
        for lam in (0, 5):
            model = ml.LinearRegression(lam).fit(x, t)
            w, b = model.coef_[0], model.intercept_
            y = model.predict([10])[0]
            print(f"lam = {lam}: w = {w:.1f}, b = {b:.1f}, h(10) = {y:.1f}")
        ```

        ```{.text .output .no-copy}
        lam = 0: w = 2.0, b = 1.0, h(10) = 21.0
        lam = 5: w = 1.0, b = 2.5, h(10) = 12.5
        ```
    """

    coef_: Array
    """The weights w, of shape (d,)."""
    intercept_: float
    """The intercept b."""

    def __init__(self, lam: float = 0, intercept: bool = True) -> None:
        self.lam, self.intercept = lam, intercept

    def fit(self, X: ArrayLike, t: ArrayLike) -> Self:
        """Solve the normal equations `(XᵀX + λI)w = Xᵀt`; b is the weight of a column of ones.

        Args:
            X: The items, of shape (n, d); a vector is one feature.
            t: The targets, of shape (n,).

        Returns:
            This model, fitted.

        Raises:
            ValueError: If no single fit is best: the columns are collinear (a constant column,
                or too few items, are cases of this) and λ is 0, or so small that float64
                cannot tell it from 0 (below about 1e-25 of a column's sum of squares).
        """
        X, t = self._training_set(X, t)
        design = Design(X, check.non_negative("lam", self.lam), self.intercept)
        design.require_enough_items()
        A, t = design.A, design.targets(t)  # rescaled exactly; A has the column of ones

        try:  # (AᵀA + diag(penalty))·w = Aᵀt, where the penalty is λ, or 0 for the intercept
            w = solve_ridge(A, t, design.penalty, design.blur)
        except CollinearError as error:
            raise design.explain(error) from None

        self._scale_back(design, w)
        return self
