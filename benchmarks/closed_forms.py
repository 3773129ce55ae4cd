"""The worst error of each closed form against mpmath, over seeded points in stated ranges."""

import math
from collections.abc import Iterable

import mpmath
import numpy as np

from benchmarks.exact import FAMILIES, Comparison, Family
from benchmarks.report import table

TINY = 1e-300
"""Below this, floats lose digits, so errors there are measured against it."""


def _error(comparison: Comparison) -> float:
    """Return the relative error; for a logarithm, the error over max(1, |value|)."""
    floor = 1 if comparison.name.rpartition(".")[2].startswith("logp") else TINY
    errors = []
    for ours, exact in zip(np.ravel(comparison.ours), np.ravel(comparison.exact), strict=True):
        if math.isinf(float(exact)) or not math.isfinite(ours):
            errors.append(0.0 if ours == float(exact) else math.inf)
        else:
            errors.append(float(abs(float(ours) - exact) / max(abs(exact), floor)))
    return max(errors)


def worst_errors(family: Family, points: int, seed: int = 0) -> dict[str, float]:
    """Return the worst error of each of a family's functions, over that many random points."""
    rng = np.random.default_rng(seed)
    worst: dict[str, float] = {}
    with mpmath.workdps(80):
        for _ in range(points):
            for comparison in family.compare(rng):
                worst[comparison.name] = max(worst.get(comparison.name, 0), _error(comparison))
    return worst


def closed_forms_table(points: int = 300, families: Iterable[Family] = FAMILIES) -> str:
    """Return a Markdown section with the worst error of each function."""
    rows = []
    for family in families:
        errors = worst_errors(family, points)
        names = ", ".join(f"`{name}`" for name in errors)
        rows.append((names, family.ranges, f"{max(errors.values()):.0e}", f"{family.goal:.0e}"))
    title = f"Closed forms against mpmath, {points} points a row"
    return table(title, ("Functions", "Range", "Worst relative error", "Goal"), rows)
