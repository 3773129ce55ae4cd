"""Probability, moments, information and losses treat every form of an input alike."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import mlnotes as ml

X, Y, T = [100, 3, 120, 7], [20, 110, 5, 90], [1, -1, -1, 1]
P, Q = [0.125, 0.5, 0.25, 0.125], [0.25, 0.25, 0.375, 0.125]
MARGIN = [getattr(ml.losses, n) for n in ("zero_one", "perceptron", "hinge", "log", "exponential")]
LOSSES = dict.fromkeys(MARGIN, T) | dict.fromkeys(
    [ml.losses.square, ml.losses.absolute, ml.losses.huber], X
)

CALLS = [
    (ml.mean, X),
    (ml.mean, X, P),
    (ml.variance, X),
    (ml.variance, X, P),
    (ml.covariance, X, Y),
    (ml.covariance, X, Y, P),
    (ml.correlation, X, Y),
    (ml.correlation, X, Y, P),
    (ml.covariance_matrix, X),
    (ml.correlation_matrix, X),
    (ml.entropy, P),
    (ml.cross_entropy, P, Q),
    (ml.kl_divergence, P, Q),
    (ml.bayes, P, X),
    (ml.evidence, P, X),
    (lambda p: ml.JointTable(p, "x").p, P),
    (lambda counts: ml.JointTable.from_counts(counts, "x").p, X),
    (partial(ml.empirical_risk, lambda t, y: (t - y) ** 4), X, Y),
    *((loss, t, Y) for loss, t in LOSSES.items()),
    *((loss.derivative, t, Y) for loss, t in LOSSES.items()),
    *((partial(ml.empirical_risk, loss), t, Y) for loss, t in LOSSES.items()),
]
each_call = pytest.mark.parametrize(
    ("function", "arguments"), [(function, arguments) for function, *arguments in CALLS]
)


def read_only(values):
    array = np.array(values, dtype=float)
    array.setflags(write=False)
    return array


def forms(values):
    """Yield containers and types that hold these values exactly."""
    yield from (values, tuple(values), read_only(values), np.ma.array(values))
    yield np.repeat(read_only(values), 2)[::2]
    yield np.array(values[::-1], dtype=float)[::-1]
    yield np.array(values)[:, None]
    yield np.array([(0, v) for v in values], dtype="i1,f8")["f1"]  # unaligned, as from a CSV
    yield from (pd.Series(values), pd.Series(values).convert_dtypes(), pd.DataFrame({"v": values}))
    dtypes = [np.float16, np.float32, np.longdouble, ">f8", object]
    if isinstance(values[0], int):
        dtypes += [np.int8, np.int64] + [np.uint8, np.uint64] * (min(values) >= 0)
    yield from (np.array(values, dtype=dtype) for dtype in dtypes)


def replaced(arguments, position, value):
    return [*arguments[:position], value, *arguments[position + 1 :]]


@each_call
def test_every_form_gives_the_same_result(function, arguments):
    expected = function(*map(read_only, arguments))
    assert type(expected) is float or expected.dtype == np.float64
    for position, values in enumerate(arguments):
        for form in forms(values):
            result = function(*replaced(arguments, position, form))
            np.testing.assert_allclose(result, expected, rtol=1e-15)
            assert np.size(result) == np.size(expected)


@each_call
def test_bad_entries_are_refused_and_located(function, arguments):
    for position, values in enumerate(arguments):
        bad_forms = [replaced(values, 2, bad) for bad in (np.nan, None, np.inf, -np.inf)]
        for form in [*bad_forms, np.ma.array(values, mask=[0, 0, 1, 0])]:
            with pytest.raises(ValueError, match=r"\[2(, 0)?\]"):
                function(*replaced(arguments, position, form))
        for form in ([], [values, values[:1]]):
            with pytest.raises(ValueError, match=r"empty|ragged"):
                function(*replaced(arguments, position, form))
        for bad in ("text", 1j):
            with pytest.raises(TypeError, match="numbers"):
                function(*replaced(arguments, position, replaced(values, 2, bad)))


@pytest.mark.parametrize("call", [call for call in CALLS if len(call) > 2])
def test_inputs_that_do_not_pair_up_are_refused(call):
    function, *others, last = call
    with pytest.raises(ValueError, match="different labels"):
        function(*map(pd.Series, others), pd.Series(last)[::-1])
    with pytest.raises(ValueError, match=r"same length|same outcomes|one value for each"):
        function(*others, [1.0])


def test_ranges_and_booleans():
    assert ml.variance(range(1, 7)) == pytest.approx(35 / 12)
    assert ml.mean(np.array([True, False, True, True])) == 0.75
    assert ml.losses.square(np.array([True, False]), np.array([False, False])).tolist() == [1, 0]


@pytest.mark.parametrize(
    "function", [ml.mean, ml.variance, ml.covariance_matrix, ml.correlation_matrix]
)
def test_every_form_of_a_matrix(function):
    rows = np.array([X, Y]).T
    expected = function(read_only(rows))
    frame = pd.DataFrame({"x": np.uint8(X), "y": pd.array(Y, dtype="Int64")})
    for form in (rows.tolist(), rows.astype(np.int8), np.asfortranarray(rows), frame):
        np.testing.assert_allclose(function(form), expected, rtol=1e-15)
