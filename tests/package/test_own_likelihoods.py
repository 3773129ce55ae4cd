"""The `mle` family on a student's own densities and data, with seeds swept."""

import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn.mixture import GaussianMixture

import mlnotes as ml

seeds = pytest.mark.parametrize("seed", range(5))


def own(log_density):
    return lambda w: SimpleNamespace(logpdf=lambda data: log_density(w, data))


def bell(w):
    return ml.Gaussian(mu=w[0], sigma=w[1])


def agree(found, right, atol=1e-7):
    assert_allclose(found, right, rtol=1e-7, atol=atol)


laplace = own(lambda w, x: -abs(x - w[0]) / w[1] - np.log(2 * w[1]))


@pytest.mark.parametrize(
    "bounds",
    [
        [(None, None), (1e-6, None)],
        {"low": [None, 1e-6]},
        ((-10, 10), (0.1, 10)),
        ([-10, 0.1], [10, 10]),
        np.array([[-10, 10], [0.1, np.inf]]),
    ],
)
def test_bounds_with_one_reading(bounds):
    agree(ml.mle(bell, [4, 5, 9], [0, 1], bounds), [6, math.sqrt(14 / 3)])


def test_bounds_with_two_readings_are_refused_with_a_spelling_for_each():
    with pytest.raises(ValueError, match="ambiguous") as error:
        ml.mle(bell, [4, 5, 9], [0, 1], ((None, None), (1e-6, None)))
    pairs, sides = [(None, None), (1e-6, None)], {"low": [None, None], "high": [1e-6, None]}
    assert str(pairs) in str(error.value)
    assert str(sides) in str(error.value)
    agree(ml.mle(bell, [4, 5, 9], [0, 1], sides), [1e-6, math.sqrt(14 / 3 + (6 - 1e-6) ** 2)])


def test_the_data_arrive_as_they_were_given():
    x, y = np.arange(4.0), np.array([1.0, 3, 5, 7])
    for data, residuals in [
        (y[:, None], lambda w, d: d - w[0] - w[1] * x[:, None]),
        (y[:, None], lambda w, d: d[:, 0] - w[0] - w[1] * x),
        (pd.DataFrame({"x": x, "y": y, "id": [*"abcd"]}), lambda w, d: d.y - w[0] - w[1] * d["x"]),
        ({"x": x, "y": y}, lambda w, d: d["y"] - w[0] - w[1] * d["x"]),
        ((np.c_[x**0, x], y), lambda w, d: d[1] - d[0] @ w),
    ]:
        model = own(lambda w, d, r=residuals: -(r(w, d) ** 2).sum() / 2)
        agree(ml.mle(model, data, [0, 0]), [1, 2])
    agree(ml.mle(own(lambda p, k: np.log([1 - p, p])[k]), [0, 1, 1, 1], 0.5), 0.75)
    agree(ml.mle(own(lambda p, k: np.log(np.where(k == "H", p, 1 - p))), [*"HHHT"], 0.5), 0.75)
    agree(ml.mle(own(lambda r, k: np.log(r) + -k * r), np.uint8([100, 200]), 1), 1 / 150, 0)
    with pytest.raises(ValueError, match=r"data\['y'\]\[1\] is missing"):
        ml.mle(own(lambda w, d: -np.nansum((d["y"] - w) ** 2)), {"y": [1, np.nan]}, 0)


def test_terms_need_not_be_one_an_item_nor_data_finite():
    agree(ml.mle(own(lambda a, x: -((x[1:] - a * x[:-1]) ** 2) / 2), [8, 4, 2, 1], 0), 0.5)
    intervals = own(lambda r, d: np.log(np.exp(-r * d[:, 0]) - np.exp(-r * d[:, 1])))
    agree(ml.mle(intervals, [[0, 1], [1, np.inf]], 1), math.log(2))


@seeds
@pytest.mark.parametrize("n", [4, 5, 30, 201, 5000])
@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (3e5, 1e4), (0, 1e-6)])
def test_a_flat_top_gives_its_middle(seed, n, offset, scale):
    x = offset + scale * np.random.default_rng(seed).laplace(size=n)
    middle = np.median(x)
    agree(ml.mle(laplace, x, [0, 1]), [middle, abs(x - middle).mean()], 1e-7 * scale)


def test_a_stair_is_no_top():
    def change_point(w):
        return ml.Gaussian(mu=np.where(np.arange(20) < w[0], w[1], w[2]), sigma=1)

    levels = np.repeat([0, 5], 10)
    agree(ml.mle(change_point, levels, [9.2, 1, 4]), [9.5, 0, 5])
    with pytest.raises(ValueError, match=r"flat.*another start"):
        ml.mle(change_point, levels, [7, 0, 1])


def test_flat_tops_of_scipy_densities():
    agree(ml.mle(lambda w: stats.laplace(*w), [1, 2, 4, 7], [0, 1]), [3, 2])
    agree(ml.mle(lambda c: stats.uniform(c - 1, 2), [0.2, 0.3, 1], 0.3), 0.6)


@seeds
def test_edges_that_tie_parameters(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(2, 7, 20)
    box = own(lambda w, x: np.where((w[0] <= x) & (x <= w.sum()), -np.log(w[1]), -np.inf))
    agree(ml.mle(box, x, [0, 10]), [x.min(), np.ptp(x)])
    shifted = own(lambda w, x: np.where(x >= w[0], (w[0] - x) / w[1] - np.log(w[1]), -np.inf))
    agree(ml.mle(shifted, x, [0, 1]), [x.min(), x.mean() - x.min()])
    for k in (2, 3, 5):
        counts = rng.integers(9, size=k) + (np.arange(k) == 0)
        found = ml.mle(
            lambda w: ml.Categorical(p=[*w, 1 - w.sum()]),
            np.repeat(np.arange(k), counts),
            np.full(k, 1 / (k + 1)),
        )
        agree(found, counts / counts.sum())


def test_the_uniform_of_scipy():
    agree(ml.mle(lambda w: stats.uniform(*w), [2, 3, 7], [0, 10]), [2, 5])


@seeds
@pytest.mark.parametrize("d", [2, 4])
def test_least_absolute_deviations_match_a_linear_programme(seed, d):
    rng = np.random.default_rng(seed)
    X, t = np.c_[np.ones(31), rng.normal(size=(31, d - 1))], rng.laplace(size=31)
    dual = optimize.linprog(-t, A_eq=X.T, b_eq=np.zeros(d), bounds=(-1, 1))
    agree(ml.mle(own(lambda w, t: -abs(t - X @ w)), t, np.zeros(d)), -dual.eqlin.marginals)


@seeds
def test_laplace_regression_with_its_scale_on_raw_prices(seed):
    rng = np.random.default_rng(seed)
    X = np.c_[np.ones(31), rng.normal(100, 30, (31, 2))]
    t = X @ [5e4, 2e3, -1e3] + rng.laplace(0, 2e4, 31)
    w = -optimize.linprog(-t, A_eq=X.T, b_eq=np.zeros(3), bounds=(-1, 1)).eqlin.marginals
    model = own(lambda w, t: -abs(t - X @ w[:3]) / w[3] - np.log(w[3]))
    assert_allclose(ml.mle(model, t, [0, 0, 0, 1]), [*w, abs(t - X @ w).mean()], rtol=2e-7)


@seeds
def test_many_correlated_weights_that_may_not_be_negative(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(3, 1, (60, 1)) + rng.normal(0, 0.1, (60, 15))
    t = X @ rng.normal(1, 1, 15) + rng.normal(size=60)
    found = ml.mle(own(lambda w, t: -((t - X @ w) ** 2)), t, np.zeros(15), (0, None))
    agree(found, optimize.nnls(X, t)[0])


@seeds
def test_curved_edges(seed):
    x = np.random.default_rng(seed).normal(3, 1, 3)
    ball = own(lambda w, x: -((x - w) ** 2) if w @ w <= 1 else -np.inf)
    agree(ml.mle(ball, x, np.zeros(3)), x / np.linalg.norm(x))
    box = own(lambda w, x: np.where((w[0] <= x) & (x <= w[0] + np.exp(w[1])), -w[1], -np.inf))
    agree(ml.mle(box, x, [-5, 3]), [x.min(), np.log(np.ptp(x))])


@seeds
@pytest.mark.parametrize("d", [2, 3, 6])
def test_parameters_that_the_data_cannot_tell_apart_are_refused(seed, d):
    rng = np.random.default_rng(seed)
    X, t = rng.normal(size=(40, d)), rng.normal(size=40)
    X[:, 0] = X[:, 1:] @ rng.normal(size=d - 1)
    for model, data in [
        (own(lambda w, t: -((t - X @ w) ** 2)), t),
        (own(lambda w, k: special.log_softmax(w)[k]), np.r_[range(d), rng.integers(d, size=20)]),
        (
            own(lambda w, t: -(((t[: d - 1] - X[: d - 1, 1:] @ w[1:]) / w[0]) ** 2) - np.log(w[0])),
            t,
        ),
    ]:
        with pytest.raises(ValueError, match="no single maximum"):
            ml.mle(model, data, np.ones(d))


@seeds
def test_a_peak_on_the_way_to_a_pole(seed):
    x = 10 + 5 * np.random.default_rng(seed).weibull(2.5, 200)

    def score(w):
        z = (x - w[1]) / w[2]
        slopes = 1 / w[0] + np.log(z) * (1 - z ** w[0]), (1 - w[0] + w[0] * z ** w[0]) / z
        return np.mean([*slopes, z ** w[0] - 1], axis=1)

    weibull = own(lambda w, x: stats.weibull_min.logpdf(x, *w))
    found = ml.mle(weibull, x, [2, x.min() - 1, x.std()])
    agree(found, optimize.root(score, stats.weibull_min.fit(x, 2.5, loc=9.9, scale=5), tol=1e-13).x)


@seeds
def test_a_mixture_matches_em(seed):
    rng = np.random.default_rng(seed)
    x = np.r_[rng.normal(0, 1, 60), rng.normal(5, 2, 90)]

    def density(w, x):
        first = ml.Gaussian(mu=w[1], sigma=w[2]).pdf(x)
        return np.log(w[0] * first + (1 - w[0]) * ml.Gaussian(mu=w[3], sigma=w[4]).pdf(x))

    em = GaussianMixture(
        2, tol=1e-15, reg_covar=0, max_iter=5000, means_init=[[0], [5]], random_state=0
    )
    em.fit(x[:, None])
    right = [em.weights_[0], *np.c_[em.means_, em.covariances_[:, 0] ** 0.5].ravel()]
    agree(ml.mle(own(density), x, [0.5, -1, 1, 6, 1]), right, atol=2e-6)


@seeds
@pytest.mark.parametrize("scale", [1e-5, 1, 1e6])
def test_gamma_and_censored_times(seed, scale):
    x = np.random.default_rng(seed).gamma(3, scale, 80)
    gamma = own(
        lambda w, x: (w[0] - 1) * np.log(x) - x / w[1] - w[0] * np.log(w[1]) - math.lgamma(w[0])
    )
    agree(ml.mle(gamma, x, [1, 1], (0, None)), stats.gamma.fit(x, floc=0)[::2], 0)
    seen, t = x < 4 * scale, np.minimum(x, 4 * scale)
    censored = own(lambda r, d: d[:, 1] * np.log(r) - r * d[:, 0])
    agree(ml.mle(censored, np.c_[t, seen], 1), seen.sum() / t.sum(), 0)


@seeds
@pytest.mark.parametrize("d", [2, 6, 15])
def test_a_regression_on_raw_features_with_its_standard_errors(seed, d):
    rng = np.random.default_rng(seed)
    X = np.c_[np.ones(90), rng.normal(50, 1, (90, d - 1)) * 10.0 ** rng.integers(-3, 5, d - 1)]
    t = 4000 + 300 * rng.normal(size=90)
    w = np.linalg.pinv(X / X[0]) @ t / X[0]
    sigma = (t - X @ w).std()
    errors = np.r_[np.linalg.norm(np.linalg.pinv(X / X[0]), axis=1) / X[0], 180**-0.5] * sigma

    def line(theta):
        return ml.Gaussian(mu=X @ theta[:-1], sigma=theta[-1])

    theta = ml.mle(line, t, [0] * d + [1])
    assert_allclose((theta - [*w, sigma]) / errors, 0, atol=1e-6)
    assert_allclose(ml.standard_errors(line, t, theta), errors, rtol=1e-5)


@seeds
def test_a_target_far_from_zero_gives_seven_digits_or_is_refused(seed):
    z, noise = np.random.default_rng(seed).normal(size=(2, 50))

    def line(w):
        return bell([w[0] + w[1] * z, w[2]])

    t = 1e7 + 2 * z + noise
    agree(ml.mle(line, t, [0, 0, 1])[1], np.polyfit(z, t - 1e7, 1)[0])
    with pytest.raises(ValueError, match="centred"):
        ml.mle(line, t + 1e11, [0, 0, 1])


@seeds
def test_separable_classes_are_refused_and_the_advice_works(seed):
    X = np.c_[np.ones(20), np.random.default_rng(seed).normal(size=(20, 2))]
    t = np.sign(X @ [0.2, 1, -1])
    model = own(lambda w, t: special.log_expit(t * (X @ w)))
    with pytest.raises(ValueError, match="penalized_mle"):
        ml.mle(model, t, [0, 0, 0])
    w = ml.penalized_mle(model, t, [0, 0, 0], lam=1)
    agree(X.T @ (t * special.expit(-t * (X @ w))), w)


@seeds
def test_classes_that_touch_are_separable_too(seed):
    rng = np.random.default_rng(seed)
    x = np.r_[rng.integers(1, 5, 6), 5, 5, 5, rng.integers(6, 12, 6)] * 10.0 ** rng.integers(-2, 3)
    with pytest.raises(ValueError, match="penalized_mle"):
        ml.mle(lambda w: ml.Bernoulli(p=ml.sigmoid(w[0] + w[1] * x)), np.arange(15) > 6, [0, 0])


def test_a_covariance_with_free_entries_is_refused_and_the_advice_works():
    X = np.random.default_rng(0).normal(size=(5, 2))
    with pytest.raises(ValueError, match="symmetric"):
        ml.mle(lambda w: ml.MultivariateGaussian(mu=[0, 0], cov=w.reshape(2, 2)), X, [1, 0, 0, 1])
    w = ml.mle(lambda w: ml.MultivariateGaussian(mu=[0, 0], cov=[w[:2], w[1:]]), X, [1, 0, 1])
    agree([w[:2], w[1:]], X.T @ X / 5)


def test_many_tied_parameters_are_refused():
    X, t = np.split(np.random.default_rng(0).normal(size=(40, 10)), [9], axis=1)
    with pytest.raises(ValueError, match="at most 8"):
        ml.mle(own(lambda w, t: -abs(t - X @ w)), t[:, 0], np.zeros(9))


@pytest.mark.parametrize(
    ("model", "data", "theta", "cause"),
    [
        (bell, [4, 5, 9], [0, 1], "not at a peak"),
        (laplace, [1, 2, 7], [2, 2], "bootstrap"),
        (lambda p: ml.Bernoulli(p=p), [1, 1], 1, "edge"),
        (lambda w: bell([w[0] + w[1], 1]), [1, 3], [1, 1], "flat"),
    ],
)
def test_standard_errors_need_a_round_peak(model, data, theta, cause):
    with pytest.raises(ValueError, match=cause):
        ml.standard_errors(model, data, theta)
