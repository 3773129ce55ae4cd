import math
import pickle
import pydoc
from datetime import date

import mpmath
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import special
from sklearn import metrics

import mlnotes as ml
from mlnotes import losses

MARGIN = [losses.zero_one, losses.perceptron, losses.hinge, losses.log, losses.exponential]
ALL = [*MARGIN, losses.square, losses.absolute, losses.huber]
signs, outputs = st.sampled_from([-1, 1]), st.floats(-20, 20)


@pytest.mark.parametrize(
    ("loss", "values", "slopes"),
    [
        (losses.zero_one, [1, 1, 0, 0], [0, 0, 0, 0]),
        (losses.perceptron, [2, 0, 0, 0], [-1, -1, 0, 0]),
        (losses.hinge, [3, 1, 0, 0], [-1, -1, 0, 0]),
        (losses.square, [9, 1, 0, 0.25], [-6, -2, 0, 1]),
        (losses.absolute, [3, 1, 0, 0.5], [-1, -1, 0, 1]),
        (losses.huber, [2.5, 0.5, 0, 0.125], [-1, -1, 0, 0.5]),
    ],
)
def test_hand_values_at_and_around_the_kinks(loss, values, slopes):
    y = np.array([-2, 0, 1, 1.5])
    assert loss(1, y).tolist() == loss(-1, -y).tolist() == values
    assert loss.derivative(1, y).tolist() == (-loss.derivative(-1, -y)).tolist() == slopes
    assert not np.signbit([loss(1, y), loss(-1, -y)]).any()


@pytest.mark.parametrize("m", [-1e300, -800, -40, -1, -1e-20, 0, 1e-9, 2, 40, 700])
@mpmath.workdps(50)
def test_log_loss_in_the_tails(m):
    e = mpmath.exp(-m)
    assert_allclose(losses.log(1, m), float(mpmath.log1p(e) / mpmath.ln2), rtol=1e-14)
    assert_allclose(losses.log.derivative(-1, -m), float(e / (1 + e) / mpmath.ln2), rtol=1e-14)


def test_a_value_beyond_float64_is_infinite_without_a_warning():
    assert losses.exponential(1, -800) == losses.square(0, 1e160) == math.inf
    assert losses.exponential.derivative(1, -800) == -math.inf
    assert ml.empirical_risk(losses.exponential, [1, 1], [0, -800]) == math.inf
    assert losses.huber(0, 1e200) == 1e200


def test_a_risk_whose_sum_alone_overflows():
    assert ml.empirical_risk(losses.absolute, 0, [1.5e308] * 4) == 1.5e308


def test_narrow_integers_do_not_wrap():
    t, y = np.uint8([10, 200]), np.uint8([30, 100])
    assert losses.square(t, y).tolist() == [400, 10_000]
    assert ml.empirical_risk(lambda t, y: (y - t) ** 2, t, y) == 5200


def test_one_class_and_a_column_against_a_row():
    assert losses.hinge([1, 1], [2, 3]).tolist() == [0, 0]
    assert losses.square([[1], [2], [3]], [1, 1, 1]).tolist() == [0, 1, 4]


@pytest.mark.parametrize("loss", MARGIN)
def test_labels_other_than_signs_are_refused(loss):
    for function in (loss, loss.derivative, lambda t, y: ml.empirical_risk(loss, t, y)):
        with pytest.raises(ValueError, match=r"-1 or \+1, but t\[0\] is 0.0.*2 \* t - 1"):
            function([0, 1], [0.5, 0.5])


@pytest.mark.parametrize("loss", ALL)
def test_a_loss_behaves_like_a_documented_function(loss):
    assert type(loss(1, 0.5)) is type(loss.derivative(1, 0.5)) is float
    assert loss([1], [0.5]).shape == loss([1], 0.5).shape == (1,)
    assert loss.__doc__.splitlines()[0] in pydoc.render_doc(loss)
    assert pickle.loads(pickle.dumps(loss)) is loss


@pytest.mark.parametrize("delta", [0.1, 1, 2.5])
def test_huber_agrees_with_scipy(delta):
    y = np.linspace(-4, 4, 33)
    expected = special.huber(delta, y)
    assert_allclose(losses.huber(0, y, delta), expected, rtol=1e-15)
    assert_allclose(ml.empirical_risk(losses.huber, 0, y, delta=delta), expected.mean())
    assert losses.huber.derivative(0, 9, delta=delta) == delta


@pytest.mark.parametrize("n", [10, 40_000])
def test_risks_agree_with_scikit_learn(n):
    t, y = np.resize([1.0, -1.0], n), np.random.default_rng(0).normal(size=n)
    for loss, expected in [
        (losses.zero_one, metrics.zero_one_loss(t, np.sign(y))),
        (losses.hinge, metrics.hinge_loss(t, y)),
        (losses.log, metrics.log_loss(t, special.expit(y)) / math.log(2)),
        (losses.square, metrics.mean_squared_error(t, y)),
        (losses.absolute, metrics.mean_absolute_error(t, y)),
    ]:
        assert_allclose(ml.empirical_risk(loss, t, y), expected, rtol=1e-12)


def test_risk_under_a_loss_of_ones_own():
    assert ml.empirical_risk(lambda t, y: t != y, list("abca"), list("abcc")) == 0.25
    assert ml.empirical_risk(lambda t, y: t != y, list("abca"), "a") == 0.5
    days = [date(2020, 1, 1), date(2020, 1, 2)]
    assert ml.empirical_risk(lambda t, y: t != y, days, days[0]) == 0.5
    assert ml.empirical_risk(lambda t, y, k: (y - t) ** k, [0, 0], [1, 2], k=3) == 4.5
    assert ml.empirical_risk(lambda t, y: [1, math.inf], [0, 0], [1, 2]) == math.inf


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ml.empirical_risk("hinge", [1], [1]), TypeError, "loss must be a function"),
        (lambda: ml.empirical_risk(np.dot, [1, 2], [1, 2]), ValueError, "each of the 2 items"),
        (lambda: ml.empirical_risk(lambda t, y: t * np.nan, 1, 1), ValueError, "is nan"),
        (lambda: losses.huber(0, 1, delta=0), ValueError, "delta must be positive"),
        (lambda: losses.huber.derivative(0, 1, delta=-1), ValueError, "delta must be positive"),
        (lambda: losses.hinge([1, -1], np.eye(2)), ValueError, "y must be a vector"),
        (lambda: losses.hinge(1, np.eye(2)), ValueError, "y must be a vector"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


@given(signs, st.floats(-1e6, 1e6))
def test_surrogates_bound_the_zero_one_loss(t, y):
    for loss in (losses.hinge, losses.log, losses.exponential, losses.square):
        assert loss(t, y) >= losses.zero_one(t, y)


@given(signs, outputs)
def test_derivatives_match_finite_differences(t, y):
    assume(abs(y - round(y)) > 1e-3)  # every kink is at an integer
    for loss in ALL:
        slope = (loss(t, y + 1e-6) - loss(t, y - 1e-6)) / 2e-6
        assert_allclose(loss.derivative(t, y), slope, rtol=1e-6, atol=1e-8)


@given(signs, st.sampled_from([-1, 0, 1]), outputs)
def test_the_slope_at_a_kink_is_a_subgradient(t, kink, y):
    for loss in ALL[1:]:
        assert loss(t, y) >= loss(t, kink) + loss.derivative(t, kink) * (y - kink) - 1e-12


def test_type_errors_say_what_was_meant():
    with pytest.raises(TypeError, match=r"t\[0\] is 'yes'.*np.where\(t == positive, 1, -1\)"):
        losses.hinge(["yes", "no"], [1, 2])
    with pytest.raises(TypeError, match=r"hinge.derivative\(\).*delta"):
        losses.hinge.derivative(1, 0, delta=2)


def test_a_loss_of_your_own_keeps_its_warnings():
    with pytest.warns(RuntimeWarning, match="overflow"):
        assert ml.empirical_risk(lambda t, y: np.exp(t - y), [1000], [0]) == np.inf
