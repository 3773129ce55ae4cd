import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose

import mlnotes as ml


def test_a_medical_test():
    assert_allclose(ml.evidence([0.01, 0.99], [0.9, 0.05]), 0.0585, rtol=1e-15)
    assert_allclose(ml.bayes([0.01, 0.99], [0.9, 0.05]), [2 / 13, 11 / 13], rtol=1e-15)


@pytest.mark.parametrize(
    ("prior", "likelihood", "posterior"),
    [
        ([1, 1e-300, 1e-300], [0, 1e-300, 3e-300], [0, 0.25, 0.75]),
        ([1, 1e-200], [1e-250, 1e-200], [1, 1e-150]),
        ([0.5, 0.5], [5e-324, 15e-324], [0.25, 0.75]),
        ([0.25, 0.75], [1.7e308, 1.7e308], [0.25, 0.75]),
        ([0, 0.5, 0.5], [1e300, 1e-300, 3e-300], [0, 0.25, 0.75]),
    ],
)
def test_products_beyond_float64(prior, likelihood, posterior):
    assert_allclose(ml.bayes(prior, likelihood), posterior, rtol=1e-14)


def test_one_row_for_each_observation():
    likelihood = [[2, 2], [3e-310, 0], [0.3, 0.1]]
    assert_allclose(ml.bayes([0.25, 0.75], likelihood), [[0.25, 0.75], [1, 0], [0.5, 0.5]])
    assert_allclose(ml.evidence([0.25, 0.75], likelihood), [2, 7.5e-311, 0.15])


def test_impossible_evidence():
    assert ml.evidence([1, 0], [0, 1]) == 0
    with pytest.raises(ValueError, match="evidence is impossible"):
        ml.bayes([1, 0], [0, 1])
    with pytest.raises(ValueError, match=r"likelihood\[1\] is 0 wherever"):
        ml.bayes([1, 0], [[1, 1], [0, 1]])


@pytest.mark.parametrize("function", [ml.bayes, ml.evidence])
def test_refusals(function):
    with pytest.raises(ValueError, match="prior must sum to 1"):
        function([0.5, 0.6], [1, 1])
    with pytest.raises(ValueError, match=r"likelihood\[0\] is -3.0; if it is a log"):
        function([0.5, 0.5], [-3, -1])
    with pytest.raises(ValueError, match="different labels"):
        function(pd.Series({"a": 0.2, "b": 0.8}), pd.DataFrame({"b": [1], "a": [2]}))


@given(arrays(int, array_shapes(min_dims=2, max_dims=2), elements=st.integers(1, 1000)))
def test_bayes_agrees_with_the_joint_table(counts):
    table = ml.JointTable.from_counts(counts, ["h", "e"])
    prior = table.marginal("h").p
    likelihood = [table.given(h=h).p[0] for h in table.states["h"]]
    assert_allclose(ml.bayes(prior, likelihood), table.given(e=0).p, rtol=1e-14)
    assert_allclose(ml.evidence(prior, likelihood), table.marginal("e").p[0], rtol=1e-14)


@np.errstate(all="raise")
def test_harmless_underflow_does_not_trouble_a_strict_caller():
    assert ml.bayes([1, 1e-200], [1, 1e-200]).tolist() == [1, 0]
    assert ml.evidence([1, 1e-200], [1, 1e-200]) == 1
