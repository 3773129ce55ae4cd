"""The log-likelihood and the `mle` family, against closed forms and other solvers."""

import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn.linear_model import Lasso

import mlnotes as ml

RNG = np.random.default_rng(0)
Z = RNG.normal(size=49)
X = RNG.normal(size=(49, 4)) + RNG.normal(size=(49, 1))
T = X @ [1, -2, 0, 0.1] + Z


def close(value):
    return pytest.approx(value, rel=1e-7, abs=0)


def normal(mu, sigma=1):
    return ml.Gaussian(mu=mu, sigma=sigma)


def bell(theta):
    return normal(*theta)


def coin(p):
    return ml.Bernoulli(p=p)


def cauchy(center):
    return SimpleNamespace(logpdf=lambda x: -np.log(np.pi * (1 + (x - center) ** 2)))


def laplace(center, width=1):
    return SimpleNamespace(logpdf=lambda x: -abs(x - center) / width - math.log(2 * width))


def logistic(x):
    return lambda w: coin(special.expit(w[0] + w[1] * np.array(x)))


def test_log_likelihood_is_a_natural_sum():
    assert ml.log_likelihood(coin(0.5), [1] * 5000) == close(-5000 * math.log(2))
    assert ml.log_likelihood(coin(1), [1, 0]) == -math.inf
    assert ml.log_likelihood(ml.Beta(alpha=0.5, beta=2), [0, 1]) == -math.inf
    for data in (T, T[:, None], pd.Series(T), T.tolist()):
        for model in (normal(Z), stats.norm(Z), stats.Normal(mu=Z, sigma=1)):
            assert ml.log_likelihood(model, data) == close(stats.norm.logpdf(T - Z).sum())
    one_feature = ml.MultivariateGaussian(mu=[0], cov=[[1]])
    assert ml.log_likelihood(one_feature, Z) == close(stats.norm.logpdf(Z).sum())
    assert ml.log_likelihood(stats.Binomial(n=2, p=0.5), [1]) == close(-math.log(2))


@pytest.mark.parametrize(
    ("offset", "scale"),
    [(3, 2), (1.7e9, 1), (1.7e9, 0.1), (1e-6, 1e-7), (1e100, 1e99), (0, 1e-160)],
)
@pytest.mark.parametrize("bounds", [None, ([None, 0], np.inf)])
def test_gaussian_at_any_offset_and_scale(offset, scale, bounds):
    x = offset + scale * Z
    z = (x - offset) / scale
    assert ml.mle(bell, x, [0, 1], bounds) == close([offset + scale * z.mean(), scale * z.std()])


@pytest.mark.parametrize("bounds", [None, (0, 1), (None, 1), ([0], np.array([np.inf]))])
def test_maxima_inside_and_on_an_edge(bounds):
    assert ml.mle(coin, [1, 1, 0], 0.5, bounds) == close(2 / 3)
    assert ml.mle(coin, [1, 1, 1], 0.5, bounds) == 1
    assert ml.mle(coin, [0, 0, 0], 0.5, bounds) == 0


def test_the_result_is_shaped_like_the_start():
    assert type(ml.mle(coin, [1, 0], np.float32(0.25))) is float
    start = np.array([0.25])
    assert ml.mle(lambda theta: coin(theta[0]), [1, 0], start) == close([0.5])
    assert start == 0.25
    assert ml.mle(coin, [1, 0], start) == close([0.5])


def test_starts_on_a_bound_a_minimum_and_a_saddle():
    assert ml.mle(coin, [1, 0, 0], 0.1, (0.1, 1)) == close(1 / 3)
    assert abs(ml.mle(cauchy, [-3, 3], 0)) == close(math.sqrt(8))
    for lam in (1, 1e-3):
        theta = ml.penalized_mle(lambda w: normal(w[0] * w[1]), [3], [0, 0], lam)
        assert abs(theta) == close([math.sqrt(3 - lam)] * 2)


def test_badly_scaled_and_correlated_parameters():
    theta = ml.mle(logistic(np.arange(1, 7) * 1e-4), [0, 0, 1, 0, 1, 1], [0, 0])
    assert theta == close([-4.2490965504799712, 12140.275858514203])
    x = 1.7e9 + np.array([0, 60, 120, 180])
    assert ml.mle(lambda w: normal(w[0] + w[1] * x), [1, 3, 5, 7], [0, 0])[1] == close(1 / 30)
    powers = np.vander(np.linspace(0, 1, 49), 8)
    theta = ml.mle(lambda w: normal(powers @ w), Z, np.zeros(8))
    assert theta == close(np.linalg.lstsq(powers, Z, rcond=None)[0])
    assert ml.mle(lambda p: ml.Binomial(n=10**12, p=p), [3, 5], 0.5) == close(4e-12)


@pytest.mark.parametrize("spread", [86400, 3600])
def test_timestamps_as_a_feature(spread):
    x, t = 1.7e9 + (spread * Z).round(), T > 0
    b, w = ml.mle(logistic(x), t, [0, 0])
    centred = ml.LogisticRegression().fit(x - 1.7e9, t)
    assert [b, w] == close([centred.intercept_ - 1.7e9 * centred.coef_[0], centred.coef_[0]])


def test_a_peak_that_rounding_blurs_is_refused():
    with pytest.raises(ValueError, match=r"rounding.*centred"):
        ml.mle(logistic(1.7e9 + Z), T > 0, [0, 0])


def test_a_spread_that_spans_few_floats_is_refused_and_the_advice_works():
    x = 1.7e9 + 1e-3 * Z
    with pytest.raises(ValueError, match="centred"):
        ml.mle(bell, x, [0, 1])
    assert ml.mle(bell, x - 1.7e9, [0, 1]) == close([(x - 1.7e9).mean(), (x - 1.7e9).std()])


def test_a_float32_feature_does_not_narrow_the_model():
    x = (100 + Z).astype(np.float32)
    exact = x.astype(float)
    theta = ml.mle(lambda w: normal(w * x), exact + T, 0)
    assert theta == pytest.approx(exact @ (exact + T) / (exact @ exact), rel=1e-12)


def test_models_with_no_closed_form_here():
    x = special.expit(Z)
    theta = ml.mle(lambda w: ml.Beta(alpha=w[0], beta=w[1]), x, [1, 1])
    assert theta == close(stats.beta.fit(x, floc=0, fscale=1)[:2])
    theta = ml.mle(lambda w: normal(X @ w), T, np.ones(4), bounds=(0, None))
    assert theta == close(optimize.nnls(X, T)[0])


def test_a_model_that_turns_complex_outside_its_domain():
    assert ml.mle(lambda variance: normal(0, variance**0.5), Z / 100, 1) == close(Z @ Z / 49e4)


def test_kinks_are_found_exactly():
    middle = np.median(Z)
    assert ml.mle(lambda w: laplace(*w), Z, [0, 1]) == close([middle, abs(Z - middle).mean()])
    for lam in (1, 6, 7):
        assert ml.map_estimate(normal, [1, 2, 3], 1, laplace(0, 1 / lam)) == close(
            max(2 - lam / 3, 0)
        )
    for lam in (0.1, 10, 40):
        lasso = Lasso(lam / len(T), fit_intercept=False, tol=1e-14, max_iter=10**5).fit(X, T)
        theta = ml.map_estimate(lambda w: normal(X @ w), T, np.ones(4), laplace(0, 1 / lam))
        assert theta == close(lasso.coef_)


@settings(max_examples=15)
@given(st.floats(1e-3, 1e3))
def test_the_penalised_mle_is_map_and_ridge(lam):
    ridge = np.linalg.solve(X.T @ X + lam * np.eye(4), X.T @ T)
    model, prior = lambda w: normal(X @ w), normal(0, lam**-0.5)
    assert_allclose(ml.penalized_mle(model, T, np.zeros(4), lam), ridge, atol=1e-10)
    assert_allclose(ml.map_estimate(model, T, np.zeros(4), prior), ridge, atol=1e-10)


def test_map_with_conjugate_priors():
    assert ml.map_estimate(coin, [1, 1, 1], 0.5, ml.Beta(alpha=2, beta=2)) == close(0.8)
    for bounds in (None, (0, 1)):
        assert ml.map_estimate(coin, [0] * 4, 0.5, ml.Beta(alpha=0.5, beta=0.5), bounds) == 0
    for alpha, mode in ((2, [4 / 7, 2 / 7, 1 / 7]), (1, [0.75, 0.25, 0])):
        prior = ml.Dirichlet(alpha=[alpha] * 3)
        theta = ml.map_estimate(lambda p: ml.Categorical(p=p), [0, 0, 0, 1], [1 / 3] * 3, prior)
        assert theta == close(mode)
    prior = ml.MultivariateGaussian(mu=np.zeros(4), cov=np.eye(4) + 1)
    theta = ml.map_estimate(lambda w: normal(X @ w), T, np.zeros(4), prior)
    assert theta == close(np.linalg.solve(X.T @ X + np.linalg.inv(prior.cov), X.T @ T))


@pytest.mark.parametrize(
    ("model", "data", "start", "cause"),
    [
        (bell, [2, 2, 2], [0, 1], "without limit"),
        (lambda w: normal(2, np.exp(w)), [2, 2], 0, "flat|without limit"),
        (lambda w: normal(w[0], np.exp(w[1])), [0.1] * 3, [0.5, 1], "flat|without limit"),
        (lambda w: normal(2, np.exp(w) ** -0.5), [2, 2], 1, "without limit"),
        (lambda w: SimpleNamespace(logpdf=lambda x: w * x), [1], 0, "without limit"),
        (lambda w: normal(0), Z, 1, "flat"),
        (lambda w: normal(w[0]), Z, [1, 1], "flat"),
        (lambda w: normal(w[0] + 3 * w[1]), Z, [1, 1], "flat"),
        (lambda w: normal(w[0] * w[1]), Z + 2, [1, 1], "flat"),
        (logistic([1, 2, 3, 4]), [0, 0, 1, 1], [0, 0], "flat"),
        (logistic([1, 2, 2, 3]), [0, 0, 1, 1], [0, 0], "flat"),
        (lambda w: laplace(w[0] + w[1]), Z, [0, 0], "flat"),
        (lambda w: coin(special.expit(w)), [1, 1], 0, "flat"),
    ],
)
def test_no_single_maximum(model, data, start, cause):
    with pytest.raises(ValueError, match=f"no single maximum.*({cause})"):
        ml.mle(model, data, start)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ml.mle(coin, [1, np.nan], 0.5), ValueError, r"data\[1\]"),
        (lambda: ml.mle(coin, [1, 0], 1), ValueError, "-inf at start"),
        (lambda: ml.mle(coin, [1, -1], 0.5), ValueError, r"data\[1\].*0 or 1"),
        (lambda: ml.mle(lambda w: normal(w[0], w[1]), Z, 1), TypeError, "shape of start"),
        (lambda: ml.map_estimate(normal, Z, 0, normal([0, 5])), ValueError, "prior is over 2"),
        (lambda: ml.map_estimate(normal, Z, 2, ml.Beta(alpha=2, beta=2)), ValueError, "log-prior"),
        (lambda: ml.mle(coin, [1, 0], 2), ValueError, "p must be"),
        (lambda: ml.mle(coin, [1, 0], 0.5, (0.6, 1)), ValueError, "within bounds"),
        (lambda: ml.mle(coin, [1, 0], 0.5, (np.nan, 1)), ValueError, "missing"),
        (lambda: ml.mle(coin, [1, 0], 0.5, 1), ValueError, "pair"),
        (lambda: ml.mle(bell, Z, [0, 1], ([0, 0, 0], 9)), ValueError, "2 parameters"),
        (lambda: ml.mle(bell, Z, np.ones(101)), ValueError, "at most 100"),
        (lambda: ml.mle(lambda n: ml.Binomial(n=n, p=0.5), [3], 10), ValueError, "small change"),
        (lambda: ml.mle(lambda p: ml.Categorical(p=p), [0], [0.5, 0.5]), ValueError, "sum to 1"),
        (lambda: ml.mle(ml.Bernoulli, [1], 0.5), TypeError, "lambda"),
        (lambda: ml.mle(lambda w: w, [1], 0.5), TypeError, "logpdf"),
        (lambda: ml.penalized_mle(coin, [1], 0.5, lam=-1), ValueError, "lam"),
        (lambda: ml.map_estimate(coin, [1], 0.5, prior=coin(0.5)), TypeError, "prior"),
        (lambda: ml.log_likelihood(ml.Categorical(p=[0.5, 0.5]), np.eye(2)), ValueError, "one-hot"),
        (lambda: ml.log_likelihood(cauchy(Z[:, None]), Z), ValueError, "broadcast"),
        (lambda: ml.log_likelihood(cauchy(np.nan), Z), ValueError, "NaN"),
        (lambda: ml.log_likelihood(normal(pd.Series(Z)), pd.Series(Z)[::-1]), ValueError, "labels"),
    ],
)
def test_refusals_name_the_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
