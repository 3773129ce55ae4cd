"""Closed-form fits, expectations, and the numerical maximisation of a likelihood."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import integrate, optimize, stats

import mlnotes as ml
from benchmarks.case import Calls, Rng, case


@case("Gaussian.fit")
def gaussian_fit(rng: Rng, n: int, d: int) -> Calls:
    x = rng.normal(1, 2, n)

    def ours() -> tuple[float, float]:
        fitted = ml.Gaussian.fit(x)
        return fitted.mu, fitted.sigma

    return Calls(ours, {"scipy.stats.norm.fit": lambda: stats.norm.fit(x)})


@case("MultivariateGaussian.fit", features=True)
def multivariate_fit(rng: Rng, n: int, d: int) -> Calls:
    X = rng.normal(1, 2, (n, d))
    peers = {"scipy.stats.multivariate_normal.fit": lambda: stats.multivariate_normal.fit(X)[1]}
    return Calls(lambda: ml.MultivariateGaussian.fit(X).cov, peers)


@case("Bernoulli.fit, against an unchecked mean")
def bernoulli_fit(rng: Rng, n: int, d: int) -> Calls:
    x = rng.binomial(1, 0.3, n)
    return Calls(lambda: ml.Bernoulli.fit(x).p, {"numpy.mean": lambda: np.mean(x)})


@case("Binomial.fit, against an unchecked mean")
def binomial_fit(rng: Rng, n: int, d: int) -> Calls:
    x = rng.binomial(50, 0.3, n)
    return Calls(lambda: ml.Binomial.fit(x, n=50).p, {"numpy.mean": lambda: np.mean(x) / 50})


@case("Categorical.fit, against an unchecked count")
def categorical_fit(rng: Rng, n: int, d: int) -> Calls:
    x = rng.integers(6, size=n)
    return Calls(lambda: ml.Categorical.fit(x).p, {"numpy.bincount": lambda: np.bincount(x) / n})


@case("log_likelihood")
def log_likelihood(rng: Rng, n: int, d: int) -> Calls:
    x, ours, new = rng.normal(1, 2, n), ml.Gaussian(mu=1, sigma=2), stats.Normal(mu=1, sigma=2)
    peers = {
        "scipy.stats.norm.nnlf": lambda: -stats.norm.nnlf((1, 2), x),
        "scipy.stats.Normal": lambda: new.logpdf(x).sum(),
    }
    return Calls(lambda: ml.log_likelihood(ours, x), peers)


def _expectations(ours: Any, peer: Any) -> Calls:
    peers = {f"scipy.stats.{peer.dist.name}.expect": lambda: peer.expect(np.cos)}
    if hasattr(peer, "pdf"):
        peers["scipy.integrate.tanhsinh"] = lambda: (
            integrate.tanhsinh(lambda x: np.cos(x) * peer.pdf(x), *peer.support()).integral
        )
    return Calls(lambda: ml.expectation(np.cos, ours), peers, rtol=1e-7)


@case("expectation, Gaussian", small=1, large=0)
def gaussian_expectation(rng: Rng, n: int, d: int) -> Calls:
    return _expectations(ml.Gaussian(mu=1, sigma=2), stats.norm(1, 2))


@case("expectation, Beta", small=1, large=0)
def beta_expectation(rng: Rng, n: int, d: int) -> Calls:
    return _expectations(ml.Beta(alpha=2.5, beta=4), stats.beta(2.5, 4))


@case("expectation, binomial", small=20, large=0)
def binomial_expectation(rng: Rng, n: int, d: int) -> Calls:
    return _expectations(ml.Binomial(n=n, p=0.3), stats.binom(n, 0.3))


def _bell(theta: Any) -> ml.Gaussian:
    return ml.Gaussian(mu=theta[0], sigma=theta[1])


def _maximised(x: Any, ours: Callable[[], Any], lam: float) -> Calls:
    """Face SciPy's minimisers on the same objective. Their default stop is less exact than ours."""

    def cost(theta: Any) -> float:
        return (stats.norm.nnlf(theta, x) + lam / 2 * theta @ theta) / len(x)

    def peer(method: str) -> Callable[[], Any]:
        bounds = [(None, None), (1e-6, None)]
        return lambda: optimize.minimize(cost, [0, 1], method=method, bounds=bounds).x

    peers = {f"scipy.optimize, {method}": peer(method) for method in ("L-BFGS-B", "Nelder-Mead")}
    return Calls(ours, peers, rtol=1e-3)


@case("mle", large=100_000)
def mle(rng: Rng, n: int, d: int) -> Calls:
    x = rng.normal(1, 2, n)
    return _maximised(x, lambda: ml.mle(_bell, x, [0, 1]), lam=0)


@case("penalized_mle", large=100_000)
def penalized_mle(rng: Rng, n: int, d: int) -> Calls:
    x = rng.normal(1, 2, n)
    return _maximised(x, lambda: ml.penalized_mle(_bell, x, [0, 1], lam=4), lam=4)


@case("map_estimate", large=100_000)
def map_estimate(rng: Rng, n: int, d: int) -> Calls:
    x, prior = rng.normal(1, 2, n), ml.Gaussian(mu=0, sigma=0.5)
    return _maximised(x, lambda: ml.map_estimate(_bell, x, [0, 1], prior), lam=4)
