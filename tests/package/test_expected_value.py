"""`expectation` against integrals and sums that are known in closed form."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import mlnotes as ml

STANDARD = ml.Gaussian(mu=0, sigma=1)


def beta(a, b):
    return ml.Beta(alpha=a, beta=b)


def close(value):
    return pytest.approx(value, rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("g", "distribution", "expected"),
    [
        (lambda x: x**4, STANDARD, 3),
        (lambda x: 7, STANDARD, 7),
        (lambda x: 0 * x, STANDARD, 0),
        (lambda x: x > 30, STANDARD, special.ndtr(-30)),
        (lambda x: np.exp(x * x / 4), STANDARD, math.sqrt(2)),
        (lambda x: np.log(abs(x)), STANDARD, -(np.euler_gamma + math.log(2)) / 2),
        (lambda x: np.sin(x) / x, STANDARD, math.sqrt(math.pi / 2) * math.erf(math.sqrt(0.5))),
        (np.exp, ml.Gaussian(mu=0, sigma=20), math.exp(200)),
        (np.floor, ml.Gaussian(mu=0, sigma=10), -0.5),
        (lambda x: x**-0.9, beta(1, 1), 10),
        (lambda x: 1 / (1 - x), beta(2, 1.5), 5),
        (lambda x: (1 - x) ** 0.1, beta(1, 0.1), 0.5),
        (lambda x: (x - 0.5) ** 2, beta(1e13, 1e13), 0.25 / (2e13 + 1)),
        (lambda x: 3 * x - 1, ml.Bernoulli(p=0.25), -0.25),
        (lambda x: 1 / x, ml.Categorical(p=[0, 0.5, 0.5]), 0.75),
        (lambda x: np.array([1, 10, 100])[x], ml.Categorical(p=[0.5, 0.25, 0.25]), 28),
        (lambda x: x**20, ml.Binomial(n=1000, p=1), 1e60),
        (lambda x: 2**x, ml.Binomial(n=5000, p=0.01), 1.01**5000),
        (lambda x: (x - 5e7) ** 2, ml.Binomial(n=10**8, p=0.5), 2.5e7),
        (lambda x: x**2, ml.Binomial(n=10**15, p=1e-15), 2),
    ],
)
def test_known_values(g, distribution, expected):
    result = ml.expectation(g, distribution)
    assert type(result) is float
    assert result == close(expected)


@given(st.floats(-8, 8))
def test_a_step_or_a_kink_anywhere(c):
    assert ml.expectation(lambda x: x > c, STANDARD) == close(special.ndtr(-c))
    hinge = stats.norm.pdf(c) - c * special.ndtr(-c)
    assert ml.expectation(lambda x: np.maximum(x - c, 0), STANDARD) == close(hinge)


@given(st.floats(-3, 3))
def test_the_narrowest_window_that_the_docs_promise(c):
    inside = ml.expectation(lambda x: (c < x) & (x < c + 0.01), STANDARD)
    assert inside == close(special.ndtr(c + 0.01) - special.ndtr(c))


@pytest.mark.parametrize("c", [-2.9, 0.7, 1, 2.5])
def test_a_far_narrower_window_where_g_is_zero_elsewhere(c):
    inside = ml.expectation(lambda x: (c < x) & (x < c + 1e-4), STANDARD)
    assert inside == close(special.ndtr(c + 1e-4) - special.ndtr(c))


@pytest.mark.parametrize(("mu", "sigma"), [(1e3, 1e-3), (1e6, 1e-3), (1.7e9, 1)])
def test_a_narrow_and_distant_gaussian(mu, sigma):
    bell = ml.Gaussian(mu=mu, sigma=sigma)
    assert ml.expectation(lambda x: (x - mu) ** 2, bell) == close(sigma**2)
    assert ml.expectation(lambda x: abs(x - mu), bell) == close(sigma * math.sqrt(2 / math.pi))


def test_a_step_is_placed_or_refused_as_float64_allows():
    bell, c = ml.Gaussian(mu=1e6, sigma=1), 1e6 + 1 / 3
    assert ml.expectation(lambda x: x > c, bell) == close(special.ndtr(1e6 - c))
    with pytest.raises(ValueError, match="mean is near 0"):
        ml.expectation(lambda x: x > c, ml.Gaussian(mu=c, sigma=1e-5))


def own(**methods):
    return SimpleNamespace(**methods)


@pytest.mark.parametrize(
    ("g", "distribution", "expected"),
    [
        (np.square, stats.norm(1e3, 2), 1e6 + 4),
        (np.square, stats.t(2.5), 5),
        (np.cos, stats.laplace(), 0.5),
        (lambda x: x > 1, stats.cauchy(), 0.25),
        (np.log, stats.gamma(0.3), special.digamma(0.3)),
        (np.square, stats.lognorm(2), math.exp(8)),
        (np.square, stats.uniform(2, 3), 13),
        (abs, stats.pareto(1.5), 3),
        (np.square, stats.Normal(mu=1, sigma=2), 5),
        (np.square, stats.Binomial(n=10, p=0.3), 11.1),
        (abs, stats.geom(0.001), 1000),
        (abs, stats.zipf(4), special.zeta(3) / special.zeta(4)),
        (np.square, stats.skellam(2, 5), 16),
        (abs, stats.poisson(3, loc=0.5), 3.5),
        (lambda x: 2**x, ml.Poisson(lam=3), math.exp(3)),
        (lambda x: np.exp(3 * x), ml.Poisson(lam=3), math.exp(3 * math.expm1(3))),
        (np.log, own(pdf=lambda x: np.where(x > 0, np.exp(-x), 0)), -np.euler_gamma),
        (abs, own(logpdf=lambda x: np.log(2) - 2 * x, support=lambda: (0, np.inf)), 0.5),
        (abs, own(logpdf=stats.norm(5e4, 0.01).logpdf), 5e4),
        (abs, own(pdf=lambda x: np.where((x > 2) & (x < 5), 1 / 3, 0)), 3.5),
        (abs, own(pdf=lambda x: 0.5 / np.sqrt(x), support=lambda: (0, 1)), 1 / 3),
        (abs, own(pmf=lambda x: np.where((x >= 1) & (x <= 6), 1 / 6, 0)), 3.5),
        (abs, own(pmf=lambda x: np.array([0.5, 0.2, 0.3])[x], support=lambda: (0, 2)), 0.8),
        (abs, own(logpmf=stats.poisson(5000).logpmf), 5000),
        (abs, own(pmf=lambda x: 0.5**x, support=lambda: (1, np.inf)), 2),
    ],
)
def test_anybody_s_distribution(g, distribution, expected):
    assert ml.expectation(g, distribution) == close(expected)


@pytest.mark.parametrize(
    "distribution",
    [
        own(pmf=lambda x: 0.5**x),
        own(logpdf=lambda x: np.log(2) - 2 * x),
        own(pdf=lambda x: np.exp(-x * x / 2)),
        own(pmf=lambda x: np.array([0.5, 0.2, 0.3])[x]),
        own(pmf=lambda x: 1 / 6),
    ],
)
def test_a_distribution_whose_total_is_not_one_is_told_to_state_its_support(distribution):
    with pytest.raises(ValueError, match=r"support\(\)"):
        ml.expectation(abs, distribution)


@pytest.mark.parametrize("distribution", [STANDARD, beta(2, 3), ml.Binomial(n=10, p=0.3)])
@pytest.mark.parametrize(
    "g",
    [
        lambda x: (x - x.mean()) ** 2,
        lambda x: 1e-20 * (x - x.min()),
        lambda x: x > np.median(x),
        lambda x: x / len(x),
        lambda x: x / x.std(),
        np.cumsum,
        np.var,
    ],
)
def test_g_must_be_elementwise(g, distribution):
    with pytest.raises(ValueError, match=r"elementwise.*distribution.mean\(\)"):
        ml.expectation(g, distribution)
    centred = ml.expectation(lambda x: (x - distribution.mean()) ** 2, distribution)
    assert centred == close(distribution.variance())


@pytest.mark.parametrize(("a", "b"), [(0.5, 0.5), (4.5, 0.5), (0.1, 0.1)])
def test_the_entropy_of_a_beta_with_poles(a, b):
    assert -ml.expectation(beta(a, b).logpdf, beta(a, b)) == close(stats.beta(a, b).entropy())


@given(st.floats(-2, 4), st.floats(-2, 4), st.floats(0.01, 0.99))
def test_beta_logarithms_and_steps(log_a, log_b, c):
    a, b = 10**log_a, 10**log_b
    ours, total = beta(a, b), special.digamma(a + b)
    assert ml.expectation(np.log, ours) == close(special.digamma(a) - total)
    assert ml.expectation(lambda x: np.log1p(-x), ours) == close(special.digamma(b) - total)
    if (below := special.betainc(a, b, c)) > 1e-200:
        assert ml.expectation(lambda x: x < c, ours) == close(below)


@pytest.mark.parametrize(
    ("g", "distribution"),
    [
        (lambda x: 1 / x, STANDARD),
        (lambda x: 1 / x, ml.Gaussian(mu=5, sigma=1)),
        (lambda x: np.exp(x * x), STANDARD),
        (lambda x: np.exp(x * x / 2), STANDARD),
        (np.log, ml.Gaussian(mu=3, sigma=1)),
        (lambda x: (x - 1e9) ** 2, ml.Gaussian(mu=1e9, sigma=1e-6)),
        (np.ma.log, STANDARD),
        (lambda x: x, stats.cauchy()),
        (np.square, stats.t(2)),
        (lambda x: 2**x, stats.geom(0.5)),
        (lambda x: x**3, stats.zipf(4)),
        (lambda x: 1 / x, beta(1, 1)),
        (lambda x: 1 / (1 - x), beta(2, 1)),
    ],
)
def test_an_integral_that_does_not_converge_is_refused(g, distribution):
    with pytest.raises(ValueError, match="does not converge"):
        ml.expectation(g, distribution)


@pytest.mark.parametrize(
    ("g", "distribution", "error", "message"),
    [
        (lambda x: 1 / x, ml.Binomial(n=100, p=0.5), ValueError, "x = 0"),
        (lambda x: np.exp(x - 1500), ml.Binomial(n=10**6, p=7e-4), ValueError, "out of reach"),
        (abs, ml.Binomial(n=10**15, p=0.5), ValueError, "limit"),
        (abs, beta(1e-20, 1), ValueError, "over a sample"),
        (abs, ml.Dirichlet(alpha=[1, 2]), ValueError, "sample"),
        (abs, ml.Gaussian(mu=[0, 1], sigma=1), ValueError, "vector"),
        (abs, stats.norm(0, -1), ValueError, "check its parameters"),
        (abs, [0.5, 0.5], TypeError, "mean"),
        (3, STANDARD, TypeError, "function"),
        (math.exp, STANDARD, TypeError, "np.vectorize"),
        (lambda x: max(x, 0), STANDARD, ValueError, "np.where"),
        (lambda x: np.max(x, 0), STANDARD, ValueError, "elementwise"),
        (lambda x: np.r_[x, x], STANDARD, ValueError, "shape"),
        (lambda x: 1j * x, STANDARD, TypeError, "real"),
    ],
)
def test_refusals_name_the_way_out(g, distribution, error, message):
    with pytest.raises(error, match=message):
        ml.expectation(g, distribution)
