"""Each closed form of the package has a displayed formula, which fails if the function is off."""

import pkgutil
import re
from dataclasses import replace
from functools import wraps

import numpy as np
import pytest

import mlnotes as ml
from sitetools.formulas import catalogue
from sitetools.formulas.report import problem
from sitetools.pages import pages

ENTRIES = catalogue()
FORMULAS = [f for page in pages("en") for f in page.formulas if f.id in ENTRIES]

FAMILIES = [name for name in ml.__all__ if hasattr(getattr(ml, name), "sample")]
METHODS = ["pmf", "logpmf", "pdf", "logpdf", "cdf", "mean", "variance", "covariance", "mode"]
LOSSES = [name for name, loss in vars(ml.losses).items() if isinstance(loss, ml.losses.Loss)]
FUNCTIONS = """
    bayes evidence expectation mean variance covariance correlation covariance_matrix
    correlation_matrix entropy cross_entropy kl_divergence empirical_risk sigmoid one_hot
    polynomial_features log_likelihood mle penalized_mle map_estimate cross_validate
""".split()  # noqa: SIM905


def methods(*names):
    return [f"{f}.{name}" for f in FAMILIES for name in names if hasattr(getattr(ml, f), name)]


def noticed(name):
    """Whether a formula marked with the function, or with its class, now has a wrong value."""
    marks = {f"mlnotes.{name}", f"mlnotes.{name.partition('.')[0]}"}
    marked = [formula for formula in FORMULAS if ENTRIES[formula.id].function in marks]
    assert marked, f"no displayed formula is checked against mlnotes.{name}"
    for formula in marked:
        declare = ENTRIES[formula.id].symbols  # wrapped anew, since points are cached by entry
        fresh = replace(ENTRIES[formula.id], symbols=lambda r, f=declare: f(r), function=None)
        if re.search("is false|is beaten|the first side is", problem(formula, fresh) or ""):
            return True
    return False


def patch(monkeypatch, name, change):
    """Replace a public function by change(function, *arguments)."""
    owner, _, attribute = f"mlnotes.{name}".rpartition(".")
    original = pkgutil.resolve_name(f"mlnotes.{name}")

    @wraps(original)
    def changed(*arguments, **options):
        return change(lambda *others: original(*others, **options), *arguments)

    if isinstance(original, ml.losses.Loss):
        changed.derivative = original.derivative
    monkeypatch.setattr(pkgutil.resolve_name(owner), attribute, changed)


# The 0/1 loss is flat: its derivative has no value to scale.
DERIVATIVES = [f"losses.{name}.derivative" for name in LOSSES if name != "zero_one"]


@pytest.mark.parametrize(
    "name", FUNCTIONS + methods(*METHODS) + [f"losses.{name}" for name in LOSSES] + DERIVATIVES
)
def test_a_result_one_percent_off_fails_its_formula(name, monkeypatch):
    patch(monkeypatch, name, lambda function, *arguments: 1.01 * function(*arguments))
    assert noticed(name)


@pytest.mark.parametrize("name", methods("fit"))
def test_a_fit_that_loses_an_item_fails_its_formula(name, monkeypatch):
    patch(monkeypatch, name, lambda fit, data: fit(data[1:]))
    assert noticed(name)


@pytest.mark.parametrize("name", methods("update"))
def test_an_update_that_loses_an_item_fails_its_formula(name, monkeypatch):
    patch(monkeypatch, name, lambda update, prior, data: update(prior, data[1:]))
    assert noticed(name)


@pytest.mark.parametrize("name", ["LinearRegression.fit", "LogisticRegression.fit"])
def test_a_model_fitted_to_other_features_fails_its_formula(name, monkeypatch):
    patch(monkeypatch, name, lambda fit, model, X, t: fit(model, 1.01 * np.array(X), t))
    assert noticed(name)
