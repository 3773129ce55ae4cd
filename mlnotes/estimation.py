"""The log-likelihood, and the parameters that maximise it: alone, penalised, or with a prior."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from mlnotes import _checks, _search
from mlnotes._checks import Array, ArrayLike
from mlnotes.distributions import Dirichlet
from mlnotes.distributions.base import Distribution

Model: TypeAlias = Callable[[Any], Any]
Bounds: TypeAlias = tuple[Any, Any] | None


def log_likelihood(distribution: Any, data: ArrayLike) -> float:
    """Return `ℓ = Σᵢ ln p(xᵢ)`, the natural log of the probability of independent data.

    It is −∞ if any item is impossible.

    Args:
        distribution: Any object with a `logpdf` or a `logpmf` method.
        data: One value an item, or one row an item for a multivariate distribution.

    Examples:
        ```python
        import mlnotes as ml

        coin = ml.Bernoulli(p=0.5)
        print(f"{ml.log_likelihood(coin, [1, 1, 0]):.4f}")
        ```

        ```{.text .output .no-copy}
        -2.0794
        ```
    """
    terms = _search.log_densities("distribution", distribution, _search.observed(data))
    with np.errstate(over="ignore", invalid="ignore"):
        total = float(terms.sum())
    if math.isnan(total):
        if np.isnan(terms).any():
            raise ValueError("distribution gives NaN as a log-density; check its parameters")
        return -math.inf  # one impossible item outweighs an infinite density at another
    return total


def mle(model: Model, data: ArrayLike, start: ArrayLike, bounds: Bounds = None) -> Any:
    """Return the maximum-likelihood estimate, `argmax ℓ(θ)` with `ℓ(θ) = Σᵢ ln p(xᵢ | θ)`.

    The search climbs from `start` to a local maximum, which may lie on a bound or at a kink in
    one parameter. It needs no derivatives and no scaling. Where ℓ curves at its peak, θ is right
    to about 1e-8 of its size, or of its standard error if that is larger.

    Args:
        model: A function from θ to any object with `logpdf` or `logpmf`. It may raise
            `ValueError` for a θ outside its domain.
        data: One value, or one row, an item.
        start: A number, or a vector of up to 100, at which the data are possible.
        bounds: `(low, high)`, both included. Each is a number, one number a parameter, or None.

    Returns:
        A float if `start` is a number, and otherwise a vector.

    Raises:
        ValueError: If ℓ is flat, unbounded or levels off, so that there is no single maximum;
            if the search ends on a kink or an edge that ties several parameters together; or
            if rounding blurs the peak, as in `b + w·x` with x = 1.7e9 ± 1 (centre x first).

    Examples:
        ```python
        import mlnotes as ml


        def bell(theta):
            return ml.Gaussian(mu=theta[0], sigma=theta[1])


        print(ml.mle(bell, [1, 2, 6], start=[0, 1]).round(4))
        ```

        ```{.text .output .no-copy}
        [3.     2.1602]
        ```
    """
    return _search.argmax(model, data, start, bounds)


def penalized_mle(
    model: Model, data: ArrayLike, start: ArrayLike, lam: float, bounds: Bounds = None
) -> Any:
    """Return `argmax ℓ(θ) − (λ/2)‖θ‖²`, which pulls every component of θ towards 0.

    ℓ is summed over the data, so this is the MAP estimate under the prior `N(0, 1/λ)`. The
    weight `lam` is λ ≥ 0; the other arguments, the result and the refusals are those of `mle`.

    Examples:
        ```python
        import mlnotes as ml


        def bell(theta):
            return ml.Gaussian(mu=theta, sigma=1)


        theta = ml.penalized_mle(bell, [1, 2, 3], start=0, lam=3)
        print(f"{theta:.4f}")
        ```

        ```{.text .output .no-copy}
        1.0000
        ```
    """
    lam = _checks.non_negative("lam", lam)
    return _search.argmax(model, data, start, bounds, lambda theta: -lam / 2 * theta * theta)


def map_estimate(
    model: Model, data: ArrayLike, start: ArrayLike, prior: Any, bounds: Bounds = None
) -> Any:
    """Return the mode of the posterior, `argmax ℓ(θ) + ln p(θ)`.

    `prior` is any object with `logpdf`. A prior over one number applies to each component of a
    vector θ. A kink, such as the Laplace prior's at 0, is found exactly. Under a `Dirichlet`, θ
    stays on the simplex and takes no bounds. The other arguments, the result and the refusals are
    those of `mle`.

    Examples:
        ```python
        import mlnotes as ml


        def coin(theta):
            return ml.Bernoulli(p=theta)


        prior = ml.Beta(alpha=2, beta=2)
        theta = ml.map_estimate(coin, [1, 1, 1], start=0.5, prior=prior)
        print(f"{theta:.4f}")
        ```

        ```{.text .output .no-copy}
        0.8000
        ```
    """
    if not hasattr(prior, "logpdf") or isinstance(prior, type):
        raise TypeError(
            f"prior must be a density over θ with a logpdf method, such as Gaussian(mu=0, "
            f"sigma=1), but is {prior!r}"
        )
    count = len(_checks.vector("start", start))
    if isinstance(prior, Distribution) and prior._shape not in ((), (count,)):
        raise ValueError(
            f"prior is over {prior._shape[0]} numbers, but start has {count}; give θ a prior of "
            "its own length, or a prior over one number"
        )
    if isinstance(prior, Dirichlet):
        return _map_on_simplex(model, data, start, prior, bounds)
    return _search.argmax(model, data, start, bounds, prior.logpdf)


def _map_on_simplex(
    model: Model, data: ArrayLike, start: ArrayLike, prior: Dirichlet, bounds: Bounds
) -> Array:
    """Search over weights w ≥ 0 with θ = w/Σw. A penalty on Σw − 1 fixes their free scale."""
    theta = _checks.probabilities("start", start)
    low, high = _search.box(bounds, theta)
    if (low > 0).any() or (high < 1).any():
        raise ValueError(
            f"bounds cannot narrow a Dirichlet prior, but are {bounds}; leave them out"
        )

    def log_prior(w: Array) -> float:
        return prior.logpdf(w / w.sum()) - (w.sum() - 1) ** 2 * strength

    strength = len(_search.observed(data)) + float(prior.alpha.sum())  # as curved as the rest
    weights = _search.argmax(lambda w: model(w / w.sum()), data, theta, (0, None), log_prior)
    return weights / weights.sum()
