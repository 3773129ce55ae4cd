"""The Gaussian distribution of a vector."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._checks.covariance import covariance
from mlnotes._numerics.cholesky import eigen, inverse_root, semidefinite, square_root
from mlnotes._numerics.distances import squared_lengths
from mlnotes._numerics.logs import LOG_TWO_PI
from mlnotes._numerics.triangular import lower_times
from mlnotes.distributions import _inputs
from mlnotes.distributions._points import at_vectors
from mlnotes.distributions.base import Continuous
from mlnotes.probability import moments


class MultivariateGaussian(Continuous):
    """The Gaussian in d dimensions: `p(x) = exp(−½ (x − μ)ᵀ Σ⁻¹ (x − μ)) / √((2π)ᵈ |Σ|)`.

    Args:
        mu: The mean μ, of shape (d,).
        cov: The covariance matrix Σ, of shape (d, d), symmetric and positive semidefinite. A
            singular one can be sampled and mapped, but has no density.

    Raises:
        ValueError: If a value is missing, `cov` is no covariance matrix of that shape, or the
            labels of `mu` and `cov` disagree.

    Examples:
        ```python
        import mlnotes as ml

        cloud = ml.MultivariateGaussian(mu=[0, 1], cov=[[2, 1], [1, 2]])
        print(f"{cloud.pdf([0, 1]):.4f} {cloud.logpdf([0, 1]):.4f}")
        print(cloud.mean(), cloud.mode(), cloud.covariance()[0])
        variances, axes = cloud.principal_axes()
        print(variances.round(2), axes[:, 0].round(2))
        print(cloud.affine([[0, 1]], [0]))  # the second marginal
        print(cloud.marginal([0]))
        print(cloud.given({1: 3}).mu.round(2), cloud.given({1: 3}).cov.round(2))
        X = cloud.sample(10_000, rng=0)
        print(ml.MultivariateGaussian.fit(X).cov.round(1))
        ```

        ```{.text .output .no-copy}
        0.0919 -2.3872
        [0. 1.] [0. 1.] [2. 1.]
        [3. 1.] [0.71 0.71]
        MultivariateGaussian(mu=[1.0], cov=[[2.0]])
        MultivariateGaussian(mu=[0.0], cov=[[2.0]])
        [1.] [[1.5]]
        [[2. 1.]
         [1. 2.]]
        ```
    """

    _parameters = ("mu", "cov")
    mu: Array
    cov: Array

    def __init__(self, *, mu: ArrayLike, cov: ArrayLike) -> None:
        center = check.frozen(check.vector("mu", mu))
        self._set(mu=center, cov=check.frozen(covariance("cov", cov, len(center))))
        labels, columns = check.axis_labels(mu), _inputs.variable_labels(cov)
        check.aligned(mu=mu, cov=cov)
        for rows in (labels, check.axis_labels(cov)):
            check.same_labels("the variables", rows, "the columns of cov", columns)
        self._set(_shape=center.shape, _labels=columns if labels is None else labels)

    @classmethod
    def fit(cls, data: ArrayLike) -> MultivariateGaussian:
        """Return the maximum-likelihood fit, `μ = Σᵢ xᵢ/n` and `Σ = Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ/n`.

        Args:
            data: Shape (n, d), a row for each item. The names of a table's columns are kept.

        Raises:
            ValueError: If the data lie in a flat of fewer than d dimensions, as they always do
                with n ≤ d: their likelihood has no maximum.
        """
        X = check.matrix("data", data)
        n, d = X.shape
        fitted = None
        if n > d and (cov := moments.covariance_matrix(X)).diagonal().min() > 1e-300:
            fitted = cls(mu=moments.mean(X), cov=cov)
        if fitted is None or fitted._inverse_root is None:
            raise ValueError(
                f"data ({n} rows, {d} columns) have a singular covariance, so the likelihood has "
                "no maximum; drop constant or collinear columns, have more rows than columns, "
                "and rescale a column whose spread is below 1e-150"
            )
        return fitted._labelled(_inputs.variable_labels(data) if d > 1 else None)

    @at_vectors
    def logpdf(self, x: Array) -> Any:
        """Return `ln p(x) = −½ (x − μ)ᵀ Σ⁻¹ (x − μ) − ½ ln |Σ| − (d/2) ln 2π`.

        Shape (d,) is one point, and (n, d) holds one in each row.

        Raises:
            ValueError: If Σ is singular.
        """
        W, log_det = self._whitening()  # WᵀW = Σ⁻¹, and ln |Σ|
        z = lower_times(W, x - self.mu)
        delta_squared = np.fmin(squared_lengths(z), np.inf)  # an infinite x leaves NaN in z
        return -0.5 * (delta_squared + (log_det + len(self.mu) * LOG_TWO_PI))

    def marginal(self, indices: int | str | Iterable[int | str]) -> MultivariateGaussian:
        """Return the distribution of some variables a alone: mean `μₐ`, covariance `Σₐₐ`.

        Args:
            indices: The variables to keep, in order: positions from 0, or the names of the
                columns that the parameters or the fitted data had.

        Raises:
            ValueError: If there is none, or one is unknown or repeated.
        """
        a = _inputs.positions("indices", indices, len(self.mu), self._labels)
        return self._over(a, self.mu[a], self.cov[np.ix_(a, a)])

    def given(self, values: Mapping[Any, float]) -> MultivariateGaussian:
        """Return the distribution of the other variables a, once the variables b are known.

        Its mean is `μ_a + Σ_ab Σ_bb⁻¹ (x_b − μ_b)` and its covariance `Σ_aa − Σ_ab Σ_bb⁻¹ Σ_ba`.

        Args:
            values: For each known variable, its position or name, and its value: `{0: 1.5}`.

        Raises:
            ValueError: If a variable is unknown, none is left free, or `Σ_bb` is singular.
        """
        if not hasattr(values, "keys"):
            raise TypeError(f"values must be a dict such as {{0: 1.5}}, but is {values!r}")
        b = _inputs.positions("values", values.keys(), len(self.mu), self._labels)
        x_b = check.vector("values", list(dict(values).values()))
        a = [j for j in range(len(self.mu)) if j not in b]
        if not a:
            raise ValueError("values fixes every variable; leave one free, or use pdf")
        S_aa, S_ab = self.cov[np.ix_(a, a)], self.cov[np.ix_(a, b)]
        W, _ = self.marginal(b)._whitening()  # WᵀW = Σ_bb⁻¹
        K = S_ab @ W.T
        mu = self.mu[a] + K @ W @ (x_b - self.mu[b])
        return self._over(a, mu, semidefinite(S_aa - K @ K.T, np.sqrt(S_aa.diagonal())))

    @np.errstate(over="ignore", invalid="ignore")
    def affine(self, a: ArrayLike, b: ArrayLike = 0.0) -> MultivariateGaussian:
        """Return the distribution of `aX + b`: mean `aμ + b`, covariance `aΣaᵀ`.

        Args:
            a: Shape (k, d); a vector of length d is one row, and a number scales every variable.
            b: Shape (k,), or one number for all k.

        Raises:
            ValueError: If the shapes or labels do not fit, or the result is too large for float64.
        """
        A, shift = self._checked_map(a, b)
        mu, cov = A @ self.mu + shift, A @ self.cov @ A.T
        if not (np.isfinite(mu).all() and np.isfinite(cov).all()):
            raise ValueError("a and b take this Gaussian out of float64's range; rescale")
        size = np.abs(A) @ np.sqrt(self.cov.diagonal())  # the deviations, if nothing cancelled
        return MultivariateGaussian(mu=mu, cov=semidefinite(cov, size))

    def principal_axes(self) -> tuple[Array, Array]:
        """Return the eigenvalues λ and eigenvectors U of `Σ = U diag(λ) Uᵀ`, largest first.

        Returns:
            The variances along the axes, of shape (d,), and the axes as the columns of a (d, d)
            matrix: `axes[:, 0]` is the longest. Each has length 1, and its first entry that is
            not 0 is positive. Equal variances leave their axes free to turn.
        """
        return eigen(self.cov)

    def _draw(self, rng: np.random.Generator, size: int) -> Any:
        return rng.standard_normal((size, len(self.mu))) @ self._root.T + self.mu

    def mean(self) -> Array:
        """Return `E[X] = μ`, of shape (d,)."""
        return self.mu.copy()

    def covariance(self) -> Array:
        """Return `E[(X − μ)(X − μ)ᵀ] = Σ`, of shape (d, d)."""
        return self.cov.copy()

    def mode(self) -> Array:
        """Return the peak of the density, `μ`, of shape (d,)."""
        return self.mean()

    @functools.cached_property
    def _root(self) -> Array:
        return square_root(self.cov)

    @functools.cached_property
    def _inverse_root(self) -> tuple[Array, float] | None:
        return inverse_root(self.cov)

    def _whitening(self) -> tuple[Array, float]:
        if self._inverse_root is None:
            raise ValueError(
                "cov is singular, so these variables lie in a flat and have no density; drop "
                "those that the others determine, or use sample"
            )
        return self._inverse_root

    def _over(self, kept: list[int], mu: Array, cov: Array) -> MultivariateGaussian:
        """Build a Gaussian over some of these variables, which keep their names."""
        labels = None if self._labels is None else [self._labels[j] for j in kept]
        return MultivariateGaussian(mu=mu, cov=cov)._labelled(labels)

    def _checked_map(self, a: ArrayLike, b: ArrayLike) -> tuple[Array, Array]:
        A, shift, d = check.numbers("a", a), check.vector("b", b), len(self.mu)
        A = np.atleast_2d(A) if A.ndim else A * np.eye(d)
        k = len(A)
        if A.shape != (k, d):
            raise ValueError(f"a must have shape (k, {d}), but has shape {np.shape(a)}")
        if len(shift) not in (1, k):
            raise ValueError(f"b must have one value for each of a's {k} rows, not {len(shift)}")
        check.affordable("the new covariance matrix", k * k)
        check.same_labels("parameters", self._labels, "a", _inputs.variable_labels(a))
        check.aligned(a=a if np.ndim(a) == 2 else None, b=b)
        return A, shift
