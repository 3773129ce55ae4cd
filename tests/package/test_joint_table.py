import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlnotes as ml
from mlnotes import JointTable

P = [[0.2, 0.1, 0.0], [0.1, 0.2, 0.4]]
STATES = {"sky": ("rain", "sun"), "bus": (0, 5, 10)}
TABLE = JointTable(P, ["sky", "bus"], STATES)
CUBE = np.arange(24).reshape(2, 3, 4) / 276


def test_marginals_come_in_the_order_asked_for():
    table = JointTable(CUBE, ["a", "b", "c"]).marginal("c", "a")
    assert table.states == {"c": (0, 1, 2, 3), "a": (0, 1)}
    assert table.variables == ("c", "a")
    assert_allclose(table.p, np.einsum("abc->ca", CUBE))


def test_given_takes_states_not_positions():
    assert_allclose(TABLE.given(bus=5).p, [1 / 3, 2 / 3])
    assert TABLE.given(sky="sun").states == {"bus": (0, 5, 10)}
    table = JointTable(CUBE, ["a", "b", "c"])
    assert_allclose(table.given(c=1, a=0).p, np.array([1, 5, 9]) / 15)


def test_given_a_very_rare_condition():
    table = JointTable([[1e-300, 3e-300], [0.5, 0.5]], ["x", "y"])
    assert_allclose(table.given(x=0).p, [0.25, 0.75])


def test_from_samples_agrees_with_pandas():
    data = pd.DataFrame(ml.datasets.penguins())
    counts = pd.crosstab(data["species"], data["year"])
    for table in (
        JointTable.from_samples(species=data["species"], year=data["year"]),
        JointTable.from_counts(counts, ["species", "year"]),
    ):
        assert table.states == {"species": tuple(counts.index), "year": (2007, 2008, 2009)}
        assert_allclose(table.p, counts / 333, rtol=1e-15)


def test_counts_neither_wrap_nor_overflow():
    assert JointTable.from_counts(np.uint8([200, 200]), "x").p.tolist() == [0.5, 0.5]
    assert JointTable.from_counts([1e308, 1e308], "x").p.tolist() == [0.5, 0.5]


def test_ways_to_give_states():
    assert JointTable(P, ("sky", "bus"), [["rain", "sun"], range(0, 11, 5)]).states == STATES
    assert JointTable(P, ("sky", "bus"), {"sky": ["rain", "sun"]}).states["bus"] == (0, 1, 2)
    assert JointTable([0.5, 0.5], "coin", ["H", "T"]).states == {"coin": ("H", "T")}


def test_any_name_can_be_a_variable():
    table = JointTable.from_samples(self=[0, 1], cls=[True, False])
    assert table.given(self=0).p.tolist() == [0, 1]


def test_independent_but_not_conditionally():
    table = JointTable.from_samples(x=[0, 0, 1, 1], y=[0, 1, 0, 1], xor=[0, 1, 1, 0])
    assert table.independent("x", "y") is True
    assert table.independent("x", "y", given="xor") is False
    assert table.independent("x", "xor")
    assert not table.independent(["x", "y"], "xor")


def test_conditionally_independent_but_not_marginally():
    effect = np.array([[0.9, 0.1], [0.2, 0.8], [0.5, 0.5]])
    p = np.einsum("c,ca,cb->abc", [0.3, 0.7, 0], effect, effect)
    table = JointTable(p, ["a", "b", "c"])
    assert table.independent("a", "b", given=["c"])
    assert not table.independent("a", "b")


def test_dependence_among_rare_events_is_seen():
    assert not JointTable([[1, 1e-20], [1e-20, 1e-20]], ["x", "y"]).independent("x", "y")
    p = np.array([np.full((2, 2), 0.25), np.eye(2) * 1e-200])
    assert not JointTable(p, ["c", "x", "y"]).independent("x", "y", given="c")


def test_independence_allows_for_the_rounding_of_float32():
    p = np.outer([0.1, 0.9], [0.3, 0.3, 0.4]).astype(np.float32)
    assert JointTable(p, ["x", "y"]).marginal("y", "x").independent("x", "y")


def test_a_table_never_changes():
    p = np.array(P)
    table = JointTable(p, ["sky", "bus"])
    p[0, 0] = 9
    table.states.clear()
    assert table.p.tolist() == P
    assert table.variables == ("sky", "bus")
    with pytest.raises(ValueError, match="read-only"):
        table.p[0, 0] = 9


def test_printing():
    assert str(TABLE).splitlines() == [
        "sky    bus=0   bus=5  bus=10",
        "rain  0.2000  0.1000  0.0000",
        "sun   0.1000  0.2000  0.4000",
    ]
    assert str(JointTable([1e-9, 1 - 1e-9], "x")) == "x        p\n0  1.0e-09\n1   1.0000"
    long = str(JointTable.from_counts(np.ones((100, 100)), ["x", "y"])).splitlines()
    assert (len(long), long[-1]) == (42, "... 10,000 rows in all")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: JointTable([[0.5, 0.5], [0.5, 0.5]], ["x", "y"]), "p must sum to 1"),
        (lambda: JointTable(P, ["x"]), "must name each axis"),
        (lambda: JointTable(P, ["x", "x"]), "must not repeat"),
        (lambda: JointTable(P, ["x", "y"], {"z": [0]}), r"states names \['z'\]"),
        (lambda: JointTable(P, ["x", "y"], [[0, 1]]), "one list for each"),
        (lambda: JointTable(P, ["x", "y"], {"x": ["a", "a"]}), "2 distinct values"),
        (lambda: JointTable(P, ["x", "y"], {"y": ["a", "b"]}), "3 distinct values"),
        (lambda: JointTable(pd.Series({"a": 0.2, "b": 0.8}), "x", ["b", "a"]), "is labelled"),
        (lambda: JointTable.from_counts([0, 0], "x"), "all 0"),
        (lambda: JointTable.from_counts([2, -1], "x"), r"counts\[1\] is -1"),
        (lambda: JointTable.from_samples(), "at least one column"),
        (lambda: JointTable.from_samples(x=[0, 1], y=[0]), "same length"),
        (lambda: JointTable.from_samples(sex=["f", ""]), r"sex\[1\] is missing"),
        (lambda: JointTable.from_samples(x=pd.Series([0], [1]), y=pd.Series([0])), "labels"),
        (lambda: JointTable.from_samples(**dict.fromkeys("abc", range(999))), "above the limit"),
        (lambda: TABLE.marginal(), "at least one variable"),
        (lambda: TABLE.marginal("sea"), "no variable 'sea'"),
        (lambda: TABLE.given(sky="snow"), r"no state 'snow'; choose one of \['rain', 'sun'\]"),
        (lambda: TABLE.given(sky="sun", bus=0), "leave one free"),
        (lambda: JointTable([[1, 0], [0, 0]], ["x", "y"]).given(x=1), "x=1 has probability 0"),
        (lambda: TABLE.independent("sky", "bus", given="sky"), "must not repeat"),
    ],
)
def test_wrong_values(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: JointTable(P, {"x", "y"}), "has no order"),
        (lambda: JointTable(P, ["x", "y"], 2), "a dict or a list of lists"),
        (lambda: TABLE.marginal(0), "must be names"),
        (lambda: TABLE.independent("sky", "bus", given={"z": 0}), "given takes names"),
    ],
)
def test_wrong_types(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(("dtype", "n"), [(np.float64, 600), (np.float32, 100), (np.float16, 12)])
def test_independence_survives_tails_that_underflow(dtype, n):
    x, y = (ml.Binomial(n=n, p=p).pmf(np.arange(n + 1)) for p in (0.5, 0.3))
    p = np.outer(x, y).astype(dtype)
    with np.errstate(all="raise"):
        assert JointTable(p, ["x", "y"]).independent("x", "y")
        table = JointTable.from_counts(p, ["x", "y"])
        assert table.independent("x", "y")
        row = table.given(x=n // 2).p
    assert_allclose(row, y, atol=1e-3)
    assert not JointTable(np.diag(x).astype(dtype), ["x", "y"]).independent("x", "y")


def test_whole_counts_are_exact_in_any_type():
    counts = np.float16([[100, 100], [100, 101]])
    assert not JointTable.from_counts(counts, ["x", "y"]).independent("x", "y")


def test_a_crosstab_is_not_relabelled_behind_the_callers_back():
    x, y = pd.Series([0, 0, 1], name="x"), pd.Series([1, 1, 0], name="y")
    counts = pd.crosstab(x, y)
    with pytest.raises(ValueError, match="calls 'y' is labelled 'x'; name the rows first"):
        JointTable.from_counts(counts, ["y", "x"])
    with pytest.raises(ValueError, match=r"is \(1, 0\), but the table is labelled \(0, 1\)"):
        JointTable.from_counts(counts, ["x", "y"], {"x": [1, 0]})
    with pytest.raises(ValueError, match="unstack"):
        JointTable.from_counts(counts.stack(), ["x", "y"])
    renamed = JointTable.from_counts(pd.crosstab(x, x), ["x", "copy"], {"x": ["no", "yes"]})
    assert renamed.states == {"x": ("no", "yes"), "copy": (0, 1)}


def test_binned_values_are_states():
    size = pd.cut([1, 2, 9, 3], [0, 5, 10])
    table = JointTable.from_samples(size=size, y=[0, 1, 1, 1])
    assert table.states["size"] == tuple(size.categories)
    assert_allclose(table.given(size=pd.Interval(0, 5)).p, [1 / 3, 2 / 3])


@pytest.mark.parametrize("state", [pd.NA, [0, [5]], np.array([0, 5])])
def test_a_state_must_be_one_known_value(state):
    with pytest.raises(ValueError, match="bus has no state"):
        TABLE.given(bus=state)


def test_the_number_of_variables_is_limited():
    columns = {f"x{i}": [0, 0] for i in range(31)}
    with pytest.raises(ValueError, match="at most 30 columns, not 31"):
        JointTable.from_samples(**columns)
    del columns["x0"]
    assert JointTable.from_samples(**columns).independent("x1", "x2")


def test_a_negative_zero_prints_as_zero():
    assert "-" not in str(JointTable([1, -0.0], "x"))
