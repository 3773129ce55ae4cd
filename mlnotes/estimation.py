"""The log-likelihood, and the parameters that maximise it: alone, penalised, or with a prior."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._checks.bounds import box
from mlnotes._likelihood import argmax, data_for, log_densities, peak_widths, prepare
from mlnotes.distributions import Dirichlet

Model: TypeAlias = Callable[[Any], Any]
Bounds: TypeAlias = tuple[Any, ...] | list[Any] | dict[str, Any] | None


def log_likelihood(distribution: Any, data: Any) -> float:
    """Return `ℓ = Σᵢ ln p(xᵢ)`, the natural log of the probability of independent data.

    It is −∞ if any item is impossible.

    Args:
        distribution: Any object with a `logpdf` or a `logpmf` method.
        data: One value an item, or one row an item for a multivariate distribution. Your own
            `logpdf` gets them in the shape and of the kind that you gave: a table stays a table,
            and integers stay integers. A list becomes an array, and narrow numbers get 64 bits.
            Missing values are refused.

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
    _, terms = data_for(distribution, data, "distribution")  # ln p(xᵢ), for each item
    if np.isnan(terms).any():
        raise ValueError("distribution gives NaN as a log-density; check its parameters")
    with np.errstate(over="ignore", invalid="ignore"):
        ell = float(terms.sum())
    return -math.inf if math.isnan(ell) else ell  # an impossible item outweighs a pole at another


def mle(model: Model, data: Any, start: ArrayLike, bounds: Bounds = None) -> Any:
    """Return the maximum-likelihood estimate, `argmax ℓ(θ)` with `ℓ(θ) = Σᵢ ln p(xᵢ | θ)`.

    The search climbs from `start` to a local maximum, which may lie on a bound, an edge or a kink.
    Of a flat top with two ends it returns the middle, as the median does. It needs no derivatives
    and no scaling. θ is right to 7 digits: to about 1e-7 of its size, or of the standard error that
    a single item would leave, if that is larger.

    Args:
        model: A function from θ to any object with `logpdf` or `logpmf`. It may raise
            `ValueError` for a θ outside its domain.
        data: One value, or one row, an item, as for `log_likelihood`.
        start: A number, or a vector of up to 100, at which the data are possible.
        bounds: `(low, high)`, both included, or `{"low": low, "high": high}`; each is a number,
            one number a parameter, or None. Or, as in SciPy, a list with a tuple `(low, high)`
            for each parameter. Two pairs that could be read either way are refused.

    Returns:
        A float if `start` is a number, and otherwise a vector.

    Raises:
        ValueError: If ℓ is flat, unbounded or levels off, so that there is no single maximum;
            if θ has more than 8 parameters and a kink or an edge ties them together; or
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
    data, start = prepare(model, data, start)

    def ell(theta: Any) -> Any:
        return log_densities(model(theta), data).sum()

    return argmax(ell, start, bounds)


def standard_errors(model: Model, data: Any, theta: ArrayLike) -> Any:
    """Return the standard errors of an MLE, `√diag(I⁻¹)` with `I = −∇²ℓ(θ)`.

    The sharper the peak of ℓ, the better the data fix θ. I is the observed information, and for
    many items the MLE is about Gaussian with covariance I⁻¹. The result has about 5 right digits.

    Args:
        model: A function from θ to a distribution, as for `mle`.
        data: The data that gave the estimate.
        theta: The estimate that `mle` returned.

    Returns:
        A float if `theta` is a number, and otherwise a vector.

    Raises:
        ValueError: If θ is over half a standard error from the peak, or if ℓ has no curvature
            there: on an edge, a kink or a flat.

    Examples:
        ```python
        import mlnotes as ml


        def coin(theta):
            return ml.Bernoulli(p=theta)


        tosses = [1] * 80 + [0] * 20
        theta = ml.mle(coin, tosses, start=0.5)
        error = ml.standard_errors(coin, tosses, theta)
        print(f"{theta:.4f} ± {error:.4f}")
        ```

        ```{.text .output .no-copy}
        0.8000 ± 0.0400
        ```
    """
    data, peak = prepare(model, data, theta, "theta")

    def ell(theta: Any) -> Any:
        return log_densities(model(theta), data).sum()

    return peak_widths(ell, peak)  # √diag(I⁻¹), with I = −∇²ℓ from differences


def penalized_mle(
    model: Model, data: Any, start: ArrayLike, lam: float, bounds: Bounds = None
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
    lam = check.non_negative("lam", lam)
    data, start = prepare(model, data, start)

    def ell(theta: Any) -> Any:
        return log_densities(model(theta), data).sum()

    return argmax(lambda theta: ell(theta) - lam / 2 * np.dot(theta, theta), start, bounds)


def map_estimate(
    model: Model, data: Any, start: ArrayLike, prior: Any, bounds: Bounds = None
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
    data, start = prepare(model, data, start)
    _check_prior(prior, start)

    def ell(theta: Any) -> Any:
        return log_densities(model(theta), data).sum()

    def log_posterior(theta: Any) -> Any:  # up to a constant, the log of the evidence
        return ell(theta) + log_densities(prior, theta).sum()

    def is_mode(theta: Any) -> bool:  # a pole of the prior, as Beta(½, ½) has at 0 and at 1
        return bool(start.size == 1 and log_posterior(theta) == math.inf > ell(theta))

    if isinstance(prior, Dirichlet):
        return _argmax_on_simplex(log_posterior, start, bounds)
    return argmax(log_posterior, start, bounds, is_mode)


def _check_prior(prior: Any, start: Any) -> None:
    if not hasattr(prior, "logpdf") or isinstance(prior, type):
        raise TypeError(
            f"prior must be a density over θ with a logpdf method, such as Gaussian(mu=0, "
            f"sigma=1), but is {prior!r}"
        )
    if (shape := getattr(prior, "_shape", ())) not in ((), (start.size,)):
        raise ValueError(
            f"prior is over {math.prod(shape)} numbers, but start has {start.size}; give θ a "
            "prior of its own length, or a prior over one number"
        )
    with np.errstate(all="ignore"):
        total = log_densities(prior, start.copy()).sum()
    if not math.isfinite(total):
        raise ValueError(
            f"the log-prior is {total} at start = {start}; start where the prior's density is "
            "finite and positive"
        )


def _argmax_on_simplex(f: Callable[[Array], Any], start: Array, bounds: Bounds) -> Any:
    """Search over weights w ≥ 0 with θ = w/Σw. A penalty on Σw − 1 fixes their free scale."""
    low, high = box(bounds, start)
    if (low > 0).any() or (high < 1).any():
        raise ValueError(
            f"bounds cannot narrow a Dirichlet prior, but are {bounds}; leave them out"
        )
    strength = 1 + abs(f(start))  # about as curved as f itself
    w = argmax(lambda w: f(w / w.sum()) - strength * (w.sum() - 1) ** 2, start, (0, None))
    return w / w.sum()
