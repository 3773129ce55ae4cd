"""Linear regression that keeps the whole posterior of its weights."""

from __future__ import annotations

import math
from typing import Self

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.distances import squared_lengths
from mlnotes._numerics.factor import CollinearError, triangle
from mlnotes._numerics.gram import gram
from mlnotes._numerics.ridge import solve_ridge
from mlnotes.distributions import Gaussian, MultivariateGaussian
from mlnotes.models._base import MAX_PAIRED_ITEMS
from mlnotes.models._linear import Design, LinearRegressor


class BayesianLinearRegression(LinearRegressor):
    """The model `t = x·w + b + noise`, with noise `N(0, σ²)` and the prior `w ~ N(0, τ²I)`.

    The posterior of w is Gaussian, and its mean is the ridge fit with `λ = σ²/τ²`. The intercept
    b has a flat prior, of density 1. To give it the prior of the other weights, as most textbooks
    do, add a column of ones to X and pass `intercept=False`.

    Args:
        sigma: The standard deviation σ > 0 of the noise.
        tau: The standard deviation τ > 0 of each weight's prior.
        intercept: Whether to fit b. If not, b = 0.

    Examples:
        ```python
        import mlnotes as ml

        model = ml.BayesianLinearRegression(sigma=1, tau=1, intercept=False)
        model.fit([1, 1, 1], [1, 3, 4])
        w = model.posterior_
        print(f"w: mean {w.mu[0]:.2f}, variance {w.cov[0, 0]:.2f}")
        print(f"log evidence {model.log_evidence_:.3f}")
        x = [0, 2]
        print(model.predict(x).round(2), model.predictive(x).sigma.round(3))
        ```

        ```{.text .output .no-copy}
        w: mean 2.00, variance 0.25
        log evidence -8.450
        [0. 4.] [1.    1.414]
        ```
    """

    coef_: Array
    """The posterior mean of the weights w, of shape (d,)."""
    intercept_: float
    """The posterior mean of the intercept b."""
    log_evidence_: float
    """`ln p(t | X)`, with w and b integrated out. Compare it only at the same `intercept`."""

    def __init__(self, sigma: float, tau: float, intercept: bool = True) -> None:
        self.sigma, self.tau, self.intercept = sigma, tau, intercept

    def fit(self, X: ArrayLike, t: ArrayLike) -> Self:
        """Find the posterior's mean `m = (XᵀX + λI)⁻¹Xᵀt` and covariance `S = σ²(XᵀX + λI)⁻¹`.

        Args:
            X: The items, of shape (n, d), with d at most 10,000; a vector is one feature.
            t: The targets, of shape (n,).

        Returns:
            This model, fitted.

        Raises:
            ValueError: If the columns are collinear and τ is so large that float64 cannot tell
                the prior from a flat one.
        """
        X, t = self._training_set(X, t)
        (n, d), (sigma, lam) = X.shape, self._noise_and_penalty(X.shape[1])
        design = Design(X, lam, self.intercept)
        A, t, penalty = design.A, design.targets(t), design.penalty  # rescaled exactly

        try:
            m = solve_ridge(A, t, penalty)
            R = triangle(A, penalty)  # RᵀR = AᵀA + λI, so S = σ²R⁻¹R⁻ᵀ
        except CollinearError as error:
            raise design.explain(error, "a smaller tau, as lam is (sigma/tau)²") from None

        r = t - A @ m  # the misfit is ‖r‖²/2σ² + ‖m‖²/2τ², and log_det is ln det(σ²S⁻¹)
        misfit = (r @ r + penalty @ m**2) / 2 / (sigma * design.unit) / (sigma * design.unit)
        log_det = 2 * (np.log(abs(R.diagonal())).sum() - np.log(design.scale).sum())
        noise = (n - design.intercept) * math.log(math.sqrt(2 * math.pi) * sigma)
        self.log_evidence_ = float(d / 2 * math.log(lam) - log_det / 2 - misfit - noise)

        self._scale_back(design, m)
        del design.A  # only its units are needed from now on
        self._design, self._R, self._sigma = design, R, sigma
        return self

    @property
    def posterior_(self) -> MultivariateGaussian:
        """The posterior `N(m, S)` of the d weights, with the intercept integrated out."""
        d = len(self.coef_)
        root = self._sigma * self._design.scale[:, None] * np.linalg.inv(self._R)[:d]
        return MultivariateGaussian(mu=self.coef_, cov=gram(root.T))

    def predictive(self, X: ArrayLike) -> Gaussian:
        """Return `N(x·m + b, σ² + xᵀSx)`, a new target's distribution, for each row of X.

        Its variance holds the noise and the doubt about w and b.

        Raises:
            ValueError: Before `fit`, or if X has other columns than it had there.
        """
        A = self._design.matrix(self._new_items(X))
        doubt = squared_lengths(A @ np.linalg.inv(self._R))  # xᵀSx / σ²
        return Gaussian(mu=self.predict(X), sigma=self._sigma * np.sqrt(1 + doubt))

    def _noise_and_penalty(self, d: int) -> tuple[float, float]:
        sigma, tau = check.positive("sigma", self.sigma), check.positive("tau", self.tau)
        if not 1e-150 < sigma / tau < 1e150:
            raise ValueError(
                f"sigma/tau must lie between 1e-150 and 1e150, but is {sigma / tau:g}; rescale X"
            )
        if d > MAX_PAIRED_ITEMS:
            raise ValueError(
                f"X has {d:,} features, but the posterior holds a d × d matrix and takes at most "
                f"{MAX_PAIRED_ITEMS:,}; for its mean alone, use LinearRegression((sigma/tau)**2)"
            )
        return sigma, (sigma / tau) ** 2
