"""The data sets against their published summaries."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlnotes.datasets import anscombe, penguins


def test_the_complete_penguins():
    data = penguins()
    assert Counter(data["species"]) == {"Adelie": 146, "Chinstrap": 68, "Gentoo": 119}
    assert Counter(data["sex"]) == {"female": 165, "male": 168}
    assert [name for name in data if data[name].dtype.kind == "U"] == ["species", "island", "sex"]
    measured = [column for column in data.values() if column.dtype == np.float64]
    assert np.isfinite(measured).sum() == 5 * 333


def test_all_the_penguins():
    data = penguins(complete=False)
    assert {len(column) for column in data.values()} == {344}
    assert (data["sex"] == "").sum() == 11
    seen = ~np.isnan(data["bill_length_mm"])
    assert seen.sum() == 342
    rho = np.corrcoef(data["bill_length_mm"][seen], data["bill_depth_mm"][seen])[0, 1]
    assert round(rho, 3) == -0.235


def test_complete_is_a_truth_value():
    with pytest.raises(TypeError, match="complete must be True or False"):
        penguins("no")


def test_the_quartet_shares_its_statistics():
    assert list(anscombe()) == ["I", "II", "III", "IV"]
    for x, y in anscombe().values():
        assert_allclose([len(x), x.mean(), x.var(ddof=1)], [11, 9, 11])
        assert_allclose([y.mean(), y.var(ddof=1)], [7.5, 4.125], atol=0.003)
        assert_allclose(np.polyfit(x, y, 1), [0.5, 3], atol=0.003)


def test_each_call_returns_fresh_arrays():
    penguins()["year"][0] = anscombe()["I"][0][0] = 0
    assert (penguins()["year"][0], anscombe()["I"][0][0]) == (2007, 10)
