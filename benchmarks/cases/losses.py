"""Losses and empirical risks. Each peer gets its input, untimed, in the form that it wants."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import special
from sklearn import metrics

import mlnotes as ml
from benchmarks.case import Calls, Rng, case

LN2 = math.log(2)


def _data(rng: Rng, n: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    t = rng.choice([-1.0, 1.0], n)
    return t, t + rng.normal(0, 1.5, n)


@case("empirical_risk, hinge", target=True)
def hinge_risk(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    peers = {"sklearn.metrics.hinge_loss": lambda: metrics.hinge_loss(t, y)}
    return Calls(lambda: ml.empirical_risk(ml.losses.hinge, t, y), peers)


@case("empirical_risk, log", target=True)
def log_risk(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    p = special.expit(y)
    peers = {"sklearn.metrics.log_loss": lambda: metrics.log_loss(t, p) / LN2}
    return Calls(lambda: ml.empirical_risk(ml.losses.log, t, y), peers)


@case("empirical_risk, zero_one")
def zero_one_risk(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    signs = np.sign(y)
    peers = {"sklearn.metrics.zero_one_loss": lambda: metrics.zero_one_loss(t, signs)}
    return Calls(lambda: ml.empirical_risk(ml.losses.zero_one, t, y), peers)


@case("empirical_risk, square")
def square_risk(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    peers = {"sklearn.metrics.mean_squared_error": lambda: metrics.mean_squared_error(t, y)}
    return Calls(lambda: ml.empirical_risk(ml.losses.square, t, y), peers)


@case("empirical_risk, absolute")
def absolute_risk(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    peers = {"sklearn.metrics.mean_absolute_error": lambda: metrics.mean_absolute_error(t, y)}
    return Calls(lambda: ml.empirical_risk(ml.losses.absolute, t, y), peers)


@case("losses.huber, against an unchecked function")
def huber(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    peers = {"scipy.special.huber": lambda: special.huber(1.0, y - t)}
    return Calls(lambda: ml.losses.huber(t, y), peers)


@case("losses.log, against an unchecked function")
def log(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    peers = {
        "scipy.special.log_expit": lambda: special.log_expit(t * y) / -LN2,
        "numpy.logaddexp": lambda: np.logaddexp(0, -t * y) / LN2,
    }
    return Calls(lambda: ml.losses.log(t, y), peers)


@case("losses.log.derivative, against an unchecked function")
def log_derivative(rng: Rng, n: int, d: int) -> Calls:
    t, y = _data(rng, n)
    peers = {"scipy.special.expit": lambda: -t * special.expit(-t * y) / LN2}
    return Calls(lambda: ml.losses.log.derivative(t, y), peers)
