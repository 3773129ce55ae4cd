"""The case study's table of counterparts in NumPy, SciPy and scikit-learn, and their defaults.

The losses, the fitted models and `cross_validate` meet their counterparts in their own modules.
"""

import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special, stats
from sklearn import cluster, discriminant_analysis, linear_model, model_selection, preprocessing

import mlnotes as ml

X = np.random.default_rng(0).normal(size=(40, 2)) @ [[1, 0.5], [0, 2]]
T = np.arange(40) % 3 == 0
P, Q = [0.2, 0.3, 0.5], [0.6, 0.3, 0.1]


def test_what_the_moments_divide_by():
    assert_allclose(ml.variance(X), np.var(X, axis=0))
    assert_allclose(ml.variance(X) * 40 / 39, pd.DataFrame(X).var())
    assert_allclose(ml.covariance_matrix(X), np.cov(X.T, ddof=0))
    assert_allclose(ml.covariance_matrix(X) * 40 / 39, np.cov(X.T))


@pytest.mark.parametrize(
    ("ours", "peer", "density", "x"),
    [
        (ml.Bernoulli(p=0.3), stats.bernoulli(0.3), "pmf", [0, 1]),
        (ml.Binomial(n=7, p=0.3), stats.binom(7, 0.3), "pmf", [0, 2, 7]),
        (ml.Gaussian(mu=1, sigma=3), stats.norm(1, 3), "pdf", [-2, 0.5]),
        (ml.Beta(alpha=2, beta=5), stats.beta(2, 5), "pdf", [0.1, 0.7]),
    ],
)
def test_distributions_of_one_variable(ours, peer, density, x):
    assert_allclose(getattr(ours, density)(x), getattr(peer, density)(x))
    assert_allclose(ours.variance(), peer.var())
    assert_allclose(ml.expectation(np.cos, ours), peer.expect(np.cos))
    assert ours.sample(5, rng=0).shape == peer.rvs(5, random_state=0).shape


def test_distributions_of_vectors():
    outcomes, points, cov = [2, 0], np.array([P, Q]), [[2, 1], [1, 3]]
    expected = stats.multinomial(1, P).pmf(ml.one_hot(outcomes, 3))
    assert_allclose(ml.Categorical(p=P).pmf(outcomes), expected)
    expected = stats.multivariate_normal([1, 2], cov).pdf(X)
    assert_allclose(ml.MultivariateGaussian(mu=[1, 2], cov=cov).pdf(X), expected)
    expected = stats.dirichlet([2, 3, 4]).pdf(points.T)
    assert_allclose(ml.Dirichlet(alpha=[2, 3, 4]).pdf(points), expected)


def test_bits_against_nats():
    assert_allclose(ml.entropy(P), stats.entropy(P, base=2))
    assert_allclose(ml.entropy(P) * math.log(2), stats.entropy(P))
    assert_allclose(ml.kl_divergence(P, Q), stats.entropy(P, Q, base=2))


def test_sigmoid_is_expit():
    assert_allclose(ml.sigmoid(X), special.expit(X))


def test_mle_minimises_minus_the_log_likelihood():
    x = X[:, 0] + 3
    expected = optimize.minimize(lambda theta: -stats.logistic(theta).logpdf(x).sum(), 1).x[0]
    assert_allclose(ml.mle(stats.logistic, x, start=1), expected, rtol=1e-5)


def test_their_logistic_regression_is_penalised_by_default():
    peer = linear_model.LogisticRegression(tol=1e-10).fit(X, T)
    assert peer.coef_.shape == (1, 2)
    assert_allclose(ml.LogisticRegression(lam=1).fit(X, T).coef_, peer.coef_[0], rtol=1e-5)


def test_their_k_means_tries_one_start_by_default():
    default, one, ten = (
        cluster.KMeans(6, random_state=0, **starts).fit(X)
        for starts in ({}, {"n_init": 1}, {"n_init": 10})
    )
    assert_array_equal(default.cluster_centers_, one.cluster_centers_)
    assert ten.inertia_ < default.inertia_


def test_their_split_returns_data_and_their_folds_are_in_order():
    rest, test = model_selection.train_test_split(X, test_size=0.2, random_state=0)
    train, validation = model_selection.train_test_split(rest, test_size=0.25, random_state=0)
    shapes = [X[part].shape for part in ml.split(40, rng=0)]
    assert shapes == [train.shape, validation.shape, test.shape]

    def held_out(folds):
        return [i for _, fold in folds for i in fold]

    assert held_out(model_selection.KFold(4).split(X)) == list(range(40))
    ours = held_out(ml.k_fold(40, 4, rng=0))
    assert ours != sorted(ours) == list(range(40))


def test_their_polynomial_features_begin_with_ones():
    x = X[:, :1]
    ours = ml.polynomial_features(x, 3)
    assert_allclose(ours, preprocessing.PolynomialFeatures(3, include_bias=False).fit_transform(x))
    assert_allclose(np.c_[np.ones(40), ours], preprocessing.PolynomialFeatures(3).fit_transform(x))


def test_the_gaussian_classifier_is_quadratic_discriminant_analysis():
    bells = [ml.MultivariateGaussian.fit(X[label == T]) for label in (False, True)]
    likelihood = np.column_stack([bell.pdf(X) for bell in bells])
    peer = discriminant_analysis.QuadraticDiscriminantAnalysis().fit(X, T)
    assert_allclose(ml.bayes([1 - T.mean(), T.mean()], likelihood), peer.predict_proba(X))
