"""Feature maps, splits and Newton's method. Plain gradient descent has no peer."""

from typing import Any

import numpy as np
from scipy import optimize, special
from sklearn import linear_model, model_selection, preprocessing

import mlnotes as ml
from benchmarks.case import Calls, Rng, case
from benchmarks.cases.models import regression_data


def _same_sizes(ours: Any, theirs: Any) -> bool:
    return [len(part) for part in ours] == [len(part) for part in theirs]


@case("one_hot")
def one_hot(rng: Rng, n: int, d: int) -> Calls:
    x = rng.integers(5, size=n)
    peers = {
        "numpy.eye, indexed": lambda: np.eye(5)[x],
        "sklearn label_binarize": lambda: preprocessing.label_binarize(x, classes=range(5)),
    }
    return Calls(lambda: ml.one_hot(x, 5), peers)


@case("polynomial_features")
def polynomial_features(rng: Rng, n: int, d: int) -> Calls:
    x = rng.normal(size=n)
    expansion = preprocessing.PolynomialFeatures(6, include_bias=False)
    peers = {
        "numpy.vander": lambda: np.vander(x, 7, increasing=True)[:, 1:],
        "numpy polyvander": lambda: np.polynomial.polynomial.polyvander(x, 6)[:, 1:],
        "sklearn PolynomialFeatures": lambda: expansion.fit_transform(x[:, None]),
    }
    return Calls(lambda: ml.polynomial_features(x, 6), peers)


@case("sigmoid, against an unchecked function")
def sigmoid(rng: Rng, n: int, d: int) -> Calls:
    y = rng.normal(0, 3, n)
    return Calls(lambda: ml.sigmoid(y), {"scipy.special.expit": lambda: special.expit(y)})


def _split_calls(n: int, labels: Any) -> Calls:
    def peer() -> Any:
        return model_selection.train_test_split(
            np.arange(n), test_size=0.2, random_state=0, stratify=labels
        )

    return Calls(
        lambda: ml.split(n, validation=0, test=0.2, rng=0, stratify=labels)[::2],
        {"sklearn train_test_split": peer},
        agree=_same_sizes,
    )


@case("split")
def split(rng: Rng, n: int, d: int) -> Calls:
    return _split_calls(n, None)


@case("split, stratified")
def stratified_split(rng: Rng, n: int, d: int) -> Calls:
    return _split_calls(n, rng.integers(3, size=n))


@case("k_fold")
def k_fold(rng: Rng, n: int, d: int) -> Calls:
    items, folds = np.arange(n), model_selection.KFold(5, shuffle=True, random_state=0)
    return Calls(
        lambda: ml.k_fold(n, 5, rng=0),
        {"sklearn KFold": lambda: list(folds.split(items))},
        agree=lambda ours, theirs: all(map(_same_sizes, ours, theirs)),
    )


@case("cross_validate, ridge", features=True)
def cross_validate(rng: Rng, n: int, d: int) -> Calls:
    X, t = regression_data(rng, n, d)
    folds, model = ml.k_fold(n, 5, rng=0), ml.LinearRegression(1.0)

    def peer() -> Any:
        return -model_selection.cross_val_score(
            linear_model.Ridge(1.0), X, t, cv=folds, scoring="neg_mean_squared_error"
        )

    return Calls(
        lambda: ml.cross_validate(model, X, t, ml.losses.square, rng=0),
        {"sklearn cross_val_score": peer},
    )


@case("newton", small=10, large=0)
def newton(rng: Rng, n: int, d: int) -> Calls:
    gradient, hessian, start = optimize.rosen_der, optimize.rosen_hess, rng.uniform(1, 1.2, n)
    peers = {"scipy.optimize.root": lambda: optimize.root(gradient, start, jac=hessian).x}
    return Calls(lambda: ml.newton(gradient, hessian, start).theta, peers, rtol=1e-7)
