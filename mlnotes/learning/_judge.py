"""Matching a loss or a metric with the output of a model that it measures."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from mlnotes import _checks as check
from mlnotes import losses, metrics
from mlnotes._checks import Array, Indices, Labels
from mlnotes._checks.classes import UndefinedError, encode, positions
from mlnotes._loss import evaluate
from mlnotes._numerics.sums import average
from mlnotes.learning.risk import empirical_risk, own_loss

_OUTPUTS = ("labels", "scores", "probabilities")
_ON = 'on="labels", on="scores" or on="probabilities"'
_SUITABLE = {  # by what a loss or a metric declares that it takes; the first is the default
    "labels": ("labels",),
    "scores": ("scores", "probabilities"),
    "margins": ("scores",),
    "probabilities": ("probabilities",),
    "values": ("scores", "probabilities", "labels"),
}


class Judge:
    """Measures fitted copies of a model on some of the items whose targets are t."""

    def __init__(self, model: Any, t: Labels, loss: Callable[..., Any], on: str | None):
        if not callable(loss):
            raise TypeError(f"loss must be a function, such as metrics.accuracy, but is {loss!r}")
        if loss in (metrics.confusion_matrix, metrics.roc_curve, metrics.silhouette):
            raise ValueError(
                f"{loss.__name__} does not turn a fold's predictions into one number; "
                "call it in a loop of your own over k_fold(len(t), k, stratify=t)"
            )
        if on is not None and on not in _OUTPUTS:
            raise ValueError(f"on is {on!r}; pass {_ON}")
        kind, takes = _kind(model, t), getattr(loss, "_takes", None)
        if kind is None and (on == "labels" or takes == "labels"):
            kind = "classifier"
        self.stratifies = kind == "classifier" or (kind is None and takes in ("margins", "scores"))
        self.t, self.loss, self.on = t, loss, "values"
        if self.stratifies:
            classes, self.codes = encode(t)
            self.classes = classes.tolist()
        if kind == "classifier" or (self.stratifies and not set(self.classes) <= {-1, 1}):
            self._choose_output(model, on)
        elif "probabilities" in (on, takes):
            _require(model, "predict_proba")

    def _choose_output(self, model: Any, on: str | None) -> None:
        many = len(self.classes) > 2
        if self.loss is losses.zero_one and (many or on == "labels" or not _has_margins(model)):
            self.loss = metrics.error_rate
        elif self.loss is losses.log and (many or on == "probabilities"):
            self.loss = metrics.log_loss
        name, takes = getattr(self.loss, "__name__", "loss"), getattr(self.loss, "_takes", None)
        suitable = _OUTPUTS if takes is None else _SUITABLE[takes]
        scored = isinstance(self.loss, losses.Loss) and _has_margins(model)
        if on is None and (takes is None or (takes == "values" and not scored)):
            raise ValueError(f"say which of a classifier's outputs {name} takes: pass {_ON}")
        self.on = on or suitable[0]
        if self.on not in suitable:
            raise ValueError(f"{name} takes {suitable[0]}, but on is {on!r}; leave on out")
        if many and takes in ("margins", "scores", "values") and self.on != "labels":
            raise ValueError(
                f"{name} needs two classes, but t holds {len(self.classes)}; "
                "use metrics.error_rate, metrics.f1 or metrics.log_loss"
            )
        if self.on == "probabilities" or (self.on == "scores" and not _has_margins(model)):
            _require(model, "predict_proba")

    def __call__(self, model: Any, X: Any, rows: Indices) -> float:
        if self.on in ("values", "labels"):
            t, y = self.t[rows], model.predict(X)
        elif self.on == "probabilities":
            t, y = self.codes[rows], self._columns(model, _table(model.predict_proba(X)), 0.0)
            y = y[:, 1] if y.shape[1] == 2 else y
        else:
            t, y = self.codes[rows], self._scores(model, X)
            t = 2.0 * t - 1 if y.ndim == 1 else t
        try:
            return self._measure(t, y)
        except UndefinedError as error:
            counts = np.bincount(self.codes) if self.stratifies else None
            if counts is None or counts.argmin() in self.codes[rows]:
                raise
            rare, n = self.classes[counts.argmin()], counts.min()
            raise ValueError(
                f"it lacks the class {rare!r}, of only {n} item(s), which this metric needs; "
                + (f"pass k={n}, or " if n > 1 else "")
                + "use metrics.error_rate"
            ) from error

    def _measure(self, t: Labels, y: Any) -> float:
        loss = self.loss
        needs_scores = getattr(loss, "_takes", None) in ("margins", "scores")
        if needs_scores and self.on == "values" and loss is not losses.zero_one and _all_signs(y):
            raise ValueError(
                f"predict gives labels, but {loss.__name__} takes scores; give the model a "
                "decision_function, or use metrics.error_rate"
            )
        if isinstance(loss, losses.Loss):
            if self.on == "scores":  # they are known to be scores, and log-odds may be infinite
                return average(evaluate(loss._formula, t, y))
            return empirical_risk(loss, t, y)
        if not hasattr(loss, "_takes"):
            values, n = own_loss(loss, t, y)
            if len(values) not in (1, n):
                raise ValueError(f"loss must return 1 value or {n}, but returned {len(values)}")
            return float(values.mean())
        if self.on != "values" and "classes" in inspect.signature(loss).parameters:
            classes = self.classes if self.on == "labels" else range(len(self.classes))
            return loss(t, y, classes=classes)  # a fold may lack one
        return loss(t, y)

    def _scores(self, model: Any, X: Any) -> Array:
        if _has_margins(model):
            y = check.not_nan("decision_function(X)", model.decision_function(X))
        elif hasattr(model, "predict_log_proba"):
            with np.errstate(divide="ignore"):
                y = check.not_nan("predict_log_proba(X)", model.predict_log_proba(X))
        else:
            with np.errstate(divide="ignore"):
                y = np.log(_table(model.predict_proba(X)))
        if y.size == len(y):  # one score, that of the model's second class against its first
            y = np.column_stack([np.zeros(len(y)), y])
        y = self._columns(model, y, -np.inf)
        return y[:, 1] - y[:, 0] if y.shape[1] == 2 else y

    def _columns(self, model: Any, outputs: Any, absent: float) -> Array:
        """Return a column for each class of t, in order, even if the model met fewer."""
        met = np.asarray(getattr(model, "classes_", self.classes)).tolist()
        table = np.full((len(outputs), len(self.classes)), absent)
        if outputs.shape[1] != len(met):
            raise ValueError(f"the model gives {outputs.shape[1]} columns for the classes {met}")
        table[:, positions("classes_", met, self.classes)] = outputs
        return table


def _all_signs(y: Any) -> bool:
    return bool(np.all(abs(check.floats("predict(X)", y)) == 1))


def _table(probabilities: Any) -> Array:
    P = check.matrix("predict_proba(X)", probabilities)
    return np.hstack([1 - P, P]) if np.ndim(probabilities) == 1 else P


def estimator_type(model: Any) -> str | None:
    """Return what a model says that it is, in our way or in scikit-learn's."""
    if hasattr(model, "_estimator_type") or not hasattr(model, "__sklearn_tags__"):
        return getattr(model, "_estimator_type", None)
    return model.__sklearn_tags__().estimator_type


def _kind(model: Any, t: Labels) -> str | None:
    """Return "classifier" or "regressor"; None if a plain class leaves it open."""
    usable = not isinstance(model, type) and hasattr(model, "fit") and hasattr(model, "predict")
    kind = estimator_type(model) if usable else None
    if not usable or kind not in (None, "classifier", "regressor"):
        raise TypeError(
            f"model must predict targets, as LinearRegression(lam=1) does, but is {model!r}"
        )
    if kind is None and (_has_margins(model) or hasattr(model, "predict_proba")):
        return "classifier"
    return "classifier" if kind is None and t.dtype.kind not in "iuf" else kind


def _has_margins(model: Any) -> bool:
    return hasattr(model, "decision_function")


def _require(model: Any, method: str) -> None:
    if not hasattr(model, method):
        raise ValueError(
            f"the loss needs more than predict gives, but {type(model).__name__} has no "
            f"{method}; use metrics.error_rate, or metrics.rmse for a regression"
        )
