"""A distribution over K probabilities: the conjugate prior of the categorical."""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.logs import log_beta, x_log_y
from mlnotes.distributions import _inputs
from mlnotes.distributions._points import at_vectors
from mlnotes.distributions.base import Continuous


class Dirichlet(Continuous):
    """A density on the simplex, where xₖ ≥ 0 and Σxₖ = 1: `p(x) = ∏ₖ xₖ^(αₖ − 1) / B(α)`.

    A point whose sum misses 1 by more than rounding has density 0.

    Args:
        alpha: Two or more numbers αₖ, positive and at most 2⁵³. They count like outcomes
            already seen.

    Raises:
        ValueError: If `alpha` has fewer than two values, or one is missing or out of its range.

    Examples:
        ```python
        import mlnotes as ml

        belief = ml.Dirichlet(alpha=[2, 2, 2]).update([0, 0, 0, 2])
        print(belief)
        x = [0.5, 0.2, 0.3]
        print(f"{belief.pdf(x):.3f} {belief.logpdf(x):.3f}")
        print(belief.mean().round(2), belief.mode().round(2))
        print(belief.covariance()[0].round(4))
        print(belief.sample(1, rng=0).round(2))
        ```

        ```{.text .output .no-copy}
        Dirichlet(alpha=[5.0, 2.0, 3.0])
        8.505 2.141
        [0.5 0.2 0.3] [0.57 0.14 0.29]
        [ 0.0227 -0.0091 -0.0136]
        [[0.52 0.28 0.2 ]]
        ```
    """

    _parameters = ("alpha",)
    alpha: Array

    def __init__(self, *, alpha: ArrayLike) -> None:
        counts = check.vector("alpha", alpha)
        if len(counts) < 2:
            raise ValueError(
                f"alpha must hold one value for each of 2 or more outcomes, not {counts}"
            )
        allowed = (counts > 0) & (counts <= _inputs.MAX_COUNT)
        check.require("alpha", counts, allowed, "positive and at most 2**53")
        _inputs.outcome_order("alpha", alpha)
        self._set(alpha=check.frozen(counts), _shape=counts.shape, _labels=check.axis_labels(alpha))

    def update(self, observations: ArrayLike) -> Dirichlet:
        """Return the posterior `Dirichlet(αₖ + nₖ)` after a vector of indices, nₖ of them k.

        Raises:
            ValueError: If an index is not a whole number from 0 to K−1.
        """
        K = len(self.alpha)
        n = np.bincount(_inputs.indices("observations", observations, K), minlength=K)
        return Dirichlet(alpha=self.alpha + n)._labelled(self._labels)

    @at_vectors
    def logpdf(self, x: Array) -> Any:
        """Return `ln p(x) = Σₖ (αₖ − 1) ln xₖ − ln B(α)`, or −∞ off the simplex.

        Shape (K,) is one point, and (n, K) holds one in each row.

        Raises:
            ValueError: At a corner where one factor is 0 and another is infinite.
        """
        log_density = x_log_y(self.alpha - 1, x).sum(axis=1) - self._log_B
        on_simplex = (x >= 0).all(axis=1) & (np.abs(x.sum(axis=1) - 1) <= 1e-9)
        result = np.where(on_simplex, log_density, -np.inf)
        if np.isnan(result).any():
            raise ValueError(
                f"{self} has no density at x = {x[np.isnan(result)][0].tolist()}, where "
                "one factor is 0 and another is infinite; move the point off the edge"
            )
        return result

    @functools.cached_property
    def _log_B(self) -> Any:
        return log_beta(self.alpha.tolist())

    def _mended(self, rows: Array, given: ArrayLike) -> Array:
        if (rounding := check.rounding_of(given)) < 1e-9:
            return rows
        sums = rows.sum(axis=1, keepdims=True)
        near = np.abs(sums - 1) <= rounding * (2 + math.sqrt(len(self.alpha)))
        return np.where(near, rows / sums, rows)

    def _draw(self, rng: np.random.Generator, size: int) -> Any:
        return rng.dirichlet(self.alpha, size)

    def mean(self) -> Array:
        """Return `E[Xₖ] = αₖ/α₀`, of shape (K,), where `α₀ = Σₖ αₖ`."""
        return self.alpha / self.alpha.sum()

    def covariance(self) -> Array:
        """Return the (K, K) matrix `(diag(μ) − μμᵀ)/(α₀ + 1)`, where μ is the mean."""
        check.affordable("the covariance matrix", len(self.alpha) ** 2)
        mu, others = self.mean(), 1 - np.eye(len(self.alpha))
        spread = np.diag(mu * (others @ mu)) - others * np.outer(mu, mu)  # 1 − μₖ sums the others
        return np.asarray(spread / (self.alpha.sum() + 1))

    def mode(self) -> Array:
        """Return the peak, `(αₖ − 1)/(α₀ − K)`, of shape (K,), where every αₖ ≥ 1.

        If all but one αₖ are below 1, it is the corner of that one.

        Raises:
            ValueError: If the density is flat, or is otherwise infinite along an edge.
        """
        excess = self.alpha - 1
        if not excess.any():
            raise ValueError(f"{self} is flat, so it has no mode; use mean(), or update it first")
        if np.count_nonzero(excess >= 0) == 1:
            return np.where(excess >= 0, 1.0, 0.0)
        if excess.min() < 0:
            raise ValueError(
                f"{self} has an alpha below 1 and is infinite at many points of the edge, so it "
                "has no single mode; use mean()"
            )
        return excess / excess.sum()
