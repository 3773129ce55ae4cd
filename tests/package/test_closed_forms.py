"""Every closed form meets its goal against mpmath, over the ranges that the benchmark states."""

import pytest

from benchmarks.closed_forms import closed_forms_table, worst_errors
from benchmarks.exact import FAMILIES, Comparison, Family


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.compare.__name__)
def test_worst_error(family):
    errors = worst_errors(family, points=40, seed=1)
    assert max(errors.values()) <= family.goal, errors


@pytest.mark.parametrize(("wrong", "shown"), [(2.002, "1e-03"), (float("nan"), "inf")])
def test_the_table_shows_a_planted_error(wrong, shown):
    family = Family(lambda rng: iter([Comparison("f", wrong, 2)]), "anywhere", 1e-12)
    assert f"| `f` | anywhere | {shown} | 1e-12 |" in closed_forms_table(1, [family])
