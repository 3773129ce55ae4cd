"""Logistic regression, against 100-digit Newton steps and scikit-learn."""

import mpmath
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, linear_model

import mlnotes as ml

X6, T6 = np.arange(1.0, 7), np.array([0, 0, 1, 0, 1, 1])
SLOPE, INTERCEPT = 1.2140275858514203, -4.2490965504799712


def parameters(X, t, lam=0):
    model = ml.LogisticRegression(lam).fit(X, t)
    return [*model.coef_, model.intercept_]


def polished(theta, X, t, lam):
    """Take exact Newton steps from θ: they stay there only if it is the minimum."""
    with mpmath.workdps(100):
        A = mpmath.matrix(np.column_stack([X, np.ones(len(t))]).tolist())
        theta, penalty = mpmath.matrix(theta), mpmath.diag([lam] * (A.cols - 1) + [0])
        for _ in range(2):
            p = (A * theta).apply(lambda y: 1 / (1 + mpmath.exp(-y)))
            hessian = A.T * mpmath.diag([q * (1 - q) for q in p]) * A + penalty
            gradient = A.T * (p - mpmath.matrix([int(v) for v in t])) + penalty * theta
            theta -= mpmath.lu_solve(hessian, gradient)
    return [float(value) for value in theta]


@pytest.mark.parametrize("scale", [1e-160, 1e-4, 1, 1e160])
def test_any_scale(scale):
    assert_allclose(parameters(X6 * scale, T6), [SLOPE / scale, INTERCEPT], rtol=1e-10)


def test_a_large_offset_costs_no_digits_in_the_predictions():
    model = ml.LogisticRegression().fit(X6 + 1e15, T6)
    assert_allclose(model.decision_function(X6 + 1e15), SLOPE * X6 + INTERCEPT, rtol=1e-10)


rng = np.random.default_rng(0)
BASE, T = rng.normal(size=(24, 2)), rng.integers(2, size=24)
HARD = {
    "mixed scales": (BASE * [1e-9, 1e9], T, 0),
    "powers": (ml.polynomial_features(BASE[:, 0] + 20, 5), T, 0),
    "an outlier": ([*X6, 1e12], [*T6, 1], 0),
    "an outlier on the wrong side": ([*X6, 7, 1e12], [*T6, 1, 0], 0),
    "a slight overlap": ([1, 2, 2 + 1e-9, 4], [0, 1, 0, 1], 0),
    "separable": ([1, 2, 3, 5], [0, 0, 1, 1], 1e-14),
    "separable, with hardly any penalty": ([1, 2, 3, 5], [0, 0, 1, 1], 1e-60),
    "separable but for a tie": ([1, 2, 2, 4], [0, 0, 1, 1], 1e-14),
    "equal columns": (BASE[:, [0, 1, 0]], T, 1e-14),
    "every dummy": (np.eye(3)[np.arange(24) % 3], T, 1e-14),
    "a constant column": (np.column_stack([BASE, np.full(24, 0.1)]), T, 1e-14),
    "a heavy penalty": (BASE, T, 1e20),
    "wide": (rng.normal(size=(6, 9)), T6, 1e-3),
}


@pytest.mark.parametrize("name", HARD)
def test_agrees_with_exact_arithmetic(name):
    theta = parameters(*HARD[name])
    assert_allclose(theta, polished(theta, *HARD[name]), rtol=1e-8, atol=1e-30)


@pytest.mark.parametrize(
    ("X", "t"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1]),
        ([1, 2, 2, 3], [0, 0, 1, 1]),
        ([-1, 0, 0, 0, 5], [0, 0, 1, 1, 1]),
        (1.7e9 + np.array([1, 2, 2, 3]), [0, 0, 1, 1]),
        (np.column_stack([BASE, np.arange(24) == 3]), T),  # a category with one item
        ([[0.1, 0.7], [0.3, 0.5], [0.6, 0.2], [0, 0], [1, 1]], [1, 0, 1, 0, 1]),
    ],
)
def test_separable_classes_are_refused_without_a_penalty(X, t):
    with pytest.raises(ValueError, match=r"separable.*lam > 0"):
        parameters(X, t)


@pytest.mark.parametrize("name", ["equal columns", "every dummy", "a constant column", "wide"])
def test_collinear_columns_are_refused_without_a_penalty(name):
    with pytest.raises(ValueError, match=r"collinear.*lam > 0"):
        parameters(*HARD[name][:2])


@pytest.mark.parametrize("seed", range(4))
def test_unscaled_powers_that_nearly_separate_the_classes(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 100, 40)
    X, t = ml.polynomial_features(x, 7), 30 * np.sin(x / 16) + rng.logistic(size=40) > 0
    theta = parameters(X, t, 1)
    assert_allclose(theta, polished(theta, X, t, 1), rtol=1e-7)


def test_a_penalty_that_float64_cannot_feel_is_refused():
    with pytest.raises(ValueError, match=r"nearly separable.*a larger lam"):
        parameters([1, 2, 2, 4], [0, 0, 1, 1], 1e-60)


def agrees_with_scikit_learn(X, t, lam):
    peer = linear_model.LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-13)
    peer.fit(X, t)
    model = ml.LogisticRegression(lam).fit(X, t)
    assert_allclose(model.coef_, peer.coef_[0], rtol=1e-8, atol=1e-11)
    assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-9)
    assert_array_equal(model.predict(X), peer.predict(X))


def test_the_unscaled_breast_cancer_data():
    X, t = datasets.load_breast_cancer(return_X_y=True)
    agrees_with_scikit_learn(X, t, 1)
    with pytest.raises(ValueError, match="separable"):
        parameters(X, t)


@pytest.mark.parametrize(("n", "d"), [(12_000, 4), (10, 320)])
def test_tall_and_wide_data(n, d):
    rng = np.random.default_rng(1)
    X = rng.normal(1, size=(n, d))
    agrees_with_scikit_learn(X, X[:, 0] + rng.logistic(size=n) > 1, 0.5)


def many_items():
    rng = np.random.default_rng(2)
    X = rng.normal(size=(30_000, 3))
    return X, X[:, 0] + rng.logistic(size=len(X)) > 0.5, np.arange(len(X))


@pytest.mark.parametrize("kind", ["offset", "heavy tail", "unsampled", "nearly equal", "sorted"])
def test_many_items_that_a_sample_represents_badly(kind):
    X, t, row = many_items()
    X[:, 2] = {
        "offset": X[:, 2] + 50,
        "heavy tail": np.exp(3 * X[:, 2]),
        "unsampled": row % 26 == 1,
        "nearly equal": X[:, 1] + 1e-4 * X[:, 2],
        "sorted": row / 1000 + t,
    }[kind]
    agrees_with_scikit_learn(X, t, 1)


def test_refusals_among_many_items():
    X, t, row = many_items()
    with pytest.raises(ValueError, match="separable"):
        parameters(np.column_stack([X, t & (row % 5 == 0)]), t)
    for bad in (np.nan, np.inf):
        X[20_001, 1] = bad
        with pytest.raises(ValueError, match=r"X\[20001, 1\]"):
            parameters(X, t)


@pytest.mark.parametrize(
    "names", [(-1, 1), (False, True), ("no", "yes"), (2.5, 7.0), (2**60, 2**60 + 1)]
)
@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical])
def test_any_two_labels(names, form):
    model = ml.LogisticRegression().fit(X6[::-1], form([names[i] for i in T6[::-1]]))
    assert tuple(model.classes_) == tuple(model.predict([0, 9])) == names
    assert_allclose(model.coef_, [SLOPE])


def test_a_constant_column_is_refused_even_if_the_start_is_a_minimum():
    with pytest.raises(ValueError, match="constant"):
        parameters([0, 0, 0, 0], [0, 1, 0, 1])


def test_softmax_on_mixed_scales_ends_at_the_rounding_of_its_gradient():
    rng = np.random.default_rng(0)
    for _ in range(20):
        X, t = rng.normal(size=(30, 12)) * 10.0 ** rng.integers(-4, 6, 12), np.arange(30) % 5
        model = ml.LogisticRegression(1).fit(X, t)
        gradient = (model.predict_proba(X) - np.eye(5)[t]).T @ X + model.coef_
        assert_allclose(gradient / X.std(axis=0), 0, atol=1e-9)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="one class"):
        parameters([1, 2, 3], [1, 1, 1], 1)


def test_both_probabilities_keep_their_digits_in_the_tails():
    probabilities = ml.LogisticRegression().fit(X6, T6).predict_proba([100, -1e6])
    assert_allclose(probabilities, [[np.exp(-100 * SLOPE - INTERCEPT), 1], [1, 0]], rtol=1e-8)


def test_powers_of_years_among_many_items():
    rng = np.random.default_rng(3)
    years = rng.integers(1993, 2020, size=40)
    X, t = ml.polynomial_features(years, 5), years + 6 * rng.logistic(size=40) > 2005
    theta = parameters(np.tile(X, (500, 1)), np.tile(t, 500))  # copies do not move the minimum
    assert_allclose(theta, polished(theta, X, t, 0), rtol=1e-8)


@pytest.mark.parametrize("offset", [2020, 1.7e9])
@pytest.mark.parametrize("seed", range(8))
def test_items_on_the_plane_but_for_rounding_do_not_hide_a_separation(offset, seed):
    rng = np.random.default_rng(seed)
    tenths = rng.integers(-3, 4, size=(40, 2))
    side = tenths.sum(axis=1)
    with pytest.raises(ValueError, match="separable"):
        parameters(offset + tenths / 10, np.where(side == 0, rng.random(40) < 0.5, side > 0))


def many_classes(name):
    if name != "wide":
        X, t = getattr(datasets, f"load_{name}")(return_X_y=True)
        return X[::3], t[::3]
    return np.random.default_rng(4).normal(size=(12, 310)), np.array([*"aabbbbbccccd"])


@pytest.mark.parametrize(
    ("name", "lam"), [("iris", 1), ("iris", 0.1), ("wine", 1), ("digits", 1), ("wide", 1)]
)
def test_softmax_agrees_with_scikit_learn(name, lam):
    X, t = many_classes(name)
    peer = linear_model.LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-13).fit(X, t)
    model = ml.LogisticRegression(lam).fit(X, t)
    assert_allclose(model.coef_, peer.coef_, atol=1e-8)
    assert_allclose(model.decision_function(X), peer.decision_function(X), atol=1e-7)
    assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-8)
    assert_array_equal(model.predict(X), peer.predict(X))


def test_softmax_without_a_penalty_gives_each_group_its_shares():
    x, t = [0] * 6 + [1] * 4, [*"abbccc", *"aabc"]
    model = ml.LogisticRegression().fit(1.7e9 + np.array(x), t)
    expected = [[1 / 6, 2 / 6, 3 / 6], [2 / 4, 1 / 4, 1 / 4]]
    assert_allclose(model.predict_proba([1.7e9, 1.7e9 + 1]), expected, rtol=1e-9)


@pytest.mark.parametrize("name", ["iris", "wine", "digits", "wide"])
def test_softmax_refusals_lead_to_a_penalty(name):
    with pytest.raises(ValueError, match=r"(separable|collinear).*lam > 0"):
        parameters(*many_classes(name))


def test_a_fit_can_show_its_progress(capsys):
    ml.LogisticRegression(verbose=True).fit(X6, T6)
    assert capsys.readouterr().out.startswith(f"step 1, objective {6 * np.log(2):.4g}\nstep 2")


def test_a_hessian_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="the limit is 10,000"):
        parameters(np.arange(6000), np.arange(6000), 1)


@pytest.mark.parametrize(("degree", "n", "sharpness", "seed"), [(8, 200, 30, 3), (10, 40, 30, 0)])
def test_high_powers_that_take_hundreds_of_steps(degree, n, sharpness, seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 100, n)
    X = ml.polynomial_features(x, degree)
    t = sharpness * np.sin(x / 16) + rng.logistic(size=n) > 0
    theta = parameters(X, t, 1)
    assert_allclose(theta, polished(theta, X, t, 1), rtol=1e-6)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(("n", "d"), [(300, 110), (6000, 30)])
@pytest.mark.parametrize("kind", ["plain", "repeated", "rare", "drifting", "one huge"])
def test_many_weights_keep_eight_digits(kind, n, d, classes):
    rng = np.random.default_rng(3)
    X = rng.normal(size=(n, d))
    t = (X[:, :classes] + rng.gumbel(size=(n, classes))).argmax(axis=1)
    X = {
        "plain": X + 5,
        "repeated": np.column_stack([X, X[:, :3], np.ones(n)]),
        "rare": 1.0 * (X > 2.3),
        "drifting": X.cumsum(axis=1),
        "one huge": X * np.append(1e3, np.ones(d - 1)),
    }[kind]
    peer = linear_model.LogisticRegression(C=2, solver="newton-cholesky", tol=1e-13).fit(X, t)
    model = ml.LogisticRegression(0.5).fit(X, t)
    assert_allclose(model.coef_, peer.coef_.squeeze(), rtol=0, atol=1e-8 * abs(peer.coef_).max())
    assert_allclose(model.predict_proba(X), peer.predict_proba(X), rtol=0, atol=1e-8)


def test_many_weights_without_a_penalty():
    rng = np.random.default_rng(4)
    X = rng.normal(size=(2000, 100))
    t = X[:, 0] + rng.logistic(size=2000) > 0
    peer = linear_model.LogisticRegression(C=1e30, solver="newton-cholesky", tol=1e-13).fit(X, t)
    assert_allclose(ml.LogisticRegression().fit(X, t).coef_, peer.coef_[0], rtol=0, atol=1e-8)
    with pytest.raises(ValueError, match="separable"):
        parameters(np.column_stack([X, t & (np.arange(2000) < 10)]), t)
    with pytest.raises(ValueError, match="collinear"):
        parameters(np.column_stack([X, X[:, 0] - X[:, 1]]), t)


@pytest.mark.parametrize("seed", range(4, 8))
def test_one_collinear_column_among_many_is_named(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(20_000, 50))
    t = X[:, 0] + rng.logistic(size=len(X)) > 0
    with pytest.raises(ValueError, match=r"columns \[0, 1, 50\] of X are collinear"):
        ml.LogisticRegression().fit(np.column_stack([X, X[:, 0] - X[:, 1]]), t)
