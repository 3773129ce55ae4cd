"""Correct digits on NIST's Statistical Reference Datasets.

The file is a JSON object from each set's name to its fields, with numbers written as text:

- `kind` is "univariate" or "linear", and `y` holds the responses;
- a univariate set has `certified.mean` and `certified.sd` (divisor n − 1);
- a linear set has the rows `x`, `degree` (null unless the model is a polynomial in one x),
  `intercept`, and `certified.coef`, in which the intercept, if any, comes first.
"""

import json
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression

import mlnotes as ml
from benchmarks.report import table

CERTIFIED_DIGITS = 15.0


def correct_digits(values: Iterable[float], certified: Iterable[str]) -> float:
    """Return −log₁₀ of the worst relative error (absolute, for a certified 0), from 0 to 15."""
    worst = 10**-CERTIFIED_DIGITS
    for value, text in zip(values, certified, strict=True):
        if not math.isfinite(value):
            return 0.0
        exact = Fraction(text)
        worst = max(worst, float(abs(Fraction(value) - exact) / (abs(exact) or 1)))
    return max(0.0, -math.log10(worst))


def _univariate(name: str, data: dict[str, Any]) -> Iterator[tuple[str, str, float, float]]:
    y = np.array(data["y"], dtype=float)
    mean, sd = [data["certified"]["mean"]], [data["certified"]["sd"]]
    yield name, "mean", correct_digits([float(ml.mean(y))], mean), correct_digits([y.mean()], mean)
    ours, peer = math.sqrt(ml.variance(y, ddof=1)), y.std(ddof=1)
    yield name, "standard deviation", correct_digits([ours], sd), correct_digits([peer], sd)


def _linear(name: str, data: dict[str, Any]) -> Iterator[tuple[str, str, float, float]]:
    X, t = np.array(data["x"], dtype=float), np.array(data["y"], dtype=float)
    if data["degree"]:
        X = ml.polynomial_features(X, data["degree"])
    intercept = data["intercept"]
    ours, peer = (
        correct_digits([model.intercept_] * intercept + [*model.coef_], data["certified"]["coef"])
        for model in (
            ml.LinearRegression(intercept=intercept).fit(X, t),
            LinearRegression(fit_intercept=intercept).fit(X, t),
        )
    )
    yield name, "worst coefficient", ours, peer


def accuracy_table(path: Path) -> str:
    """Measure mlnotes, and NumPy or scikit-learn with their defaults, on every set in the file."""
    measures = {"univariate": _univariate, "linear": _linear}
    rows = (
        (name, quantity, f"{ours:.1f}", f"{peer:.1f}")
        for set_name, data in json.loads(path.read_text(encoding="utf-8")).items()
        for name, quantity, ours, peer in measures[data["kind"]](set_name, data)
    )
    header = ("Data set", "Quantity", "mlnotes", "NumPy or scikit-learn")
    return table("Correct digits on NIST's reference data", header, rows)
