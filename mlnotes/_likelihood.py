"""Where the `mle` family meets the caller's model and data: the checks, and the refusals."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._checks.bounds import box
from mlnotes._checks.observations import observations
from mlnotes._numerics import search
from mlnotes.distributions.base import Distribution

MAX_PARAMETERS = 100  # a Hessian takes about d²/2 evaluations of the model

_CAUSES = {
    "flat": "it is flat, or levels off without a peak, as for separable classes or parameters that "
    "cancel out. Drop a parameter that the data cannot tell from the others, use penalized_mle, "
    "or try another start. If the data are far from 0, rounding may hide the peak: they should "
    "be centred first",
    "unbounded": "it grows without limit, as when a sigma shrinks to 0. Keep that parameter from "
    "its limit with bounds, or try another start",
    "blurred": "rounding in the model blurs its peak. A feature or a target far from 0 should be "
    "centred first, and the density computed in float64",
    "tied": "the search could not settle. If a kink or an edge ties parameters together, it "
    f"follows at most {search.MAX_TIED}, and not always: choose parameters that can each move "
    "alone, or a smooth density. If the data are far from 0, they should be centred first. If the "
    "objective is flat, use penalized_mle",
    "slope": "it is not at a peak. Pass the estimate that mle returns, unrounded and inside its "
    "bounds",
    "no curvature": "it has no curvature to measure: it is flat, or has a kink or an edge. Take "
    "the spread of the estimates over bootstrap samples instead",
}


def log_densities(distribution: Any, data: Any, name: str = "model(θ)") -> Array:
    """Return the terms ln p(xᵢ), from whichever of `logpdf` and `logpmf` the object has."""
    density, mass = getattr(distribution, "logpdf", None), getattr(distribution, "logpmf", None)
    if not (method := density or mass) or isinstance(distribution, type):
        raise TypeError(
            f"{name} must be an object with a logpdf or logpmf method, such as "
            f"Gaussian(mu=0, sigma=1), but is {distribution!r}"
        )
    terms = np.asarray(method(data))
    if density and mass and not np.isfinite(terms).any():  # the wrong one of the two is infinite
        terms = np.asarray(mass(data))
    return terms if terms.dtype == float else terms.astype(float, casting="same_kind")


def data_for(distribution: Any, data: Any, name: str = "model(θ)") -> tuple[Any, Array]:
    """Return the checked data and their log-densities; refuse a table made by broadcasting."""
    data = observations("data", data)
    shape, ours = getattr(data, "shape", ()), isinstance(distribution, Distribution)
    if ours and isinstance(data, np.ndarray):
        data = check.floats("data", data)  # once, and not at each θ
    if np.shape(getattr(distribution, "cov", 0)) == (1, 1) and ours:
        data = check.matrix("data", data)  # as in its `fit`, a vector is one feature
    try:
        terms = log_densities(distribution, data, name)
    except TypeError:
        if isinstance(data, np.ndarray):
            check.floats("data", data)  # if text is the cause, this names the way out
        raise
    if terms.ndim > 1 and ours:
        raise ValueError(
            f"data must hold one value an item for a {type(distribution).__name__}, but have "
            f"shape {shape}; pass one column, or argmax(axis=1) of one-hot rows"
        )
    if terms.ndim > 1 and terms.shape[0] == terms.shape[1] and terms.size > math.prod(shape):
        if shape[1:] == (1,):  # a column of data met a vector of parameters
            return data_for(distribution, np.asarray(data)[:, 0], name)
        raise ValueError(
            f"{name} must give one log-density an item, but gave shape {terms.shape}; check that "
            "no column is broadcast against a row"
        )
    return data, terms


def prepare(model: Any, data: Any, start: ArrayLike, name: str = "start") -> tuple[Any, Any]:
    """Return the data and the start, once the model is seen to work on them."""
    if not callable(model) or Distribution in getattr(model, "__mro__", ()):
        raise TypeError(
            "model must be a function from θ to a distribution, such as "
            f"lambda theta: Bernoulli(p=theta), but is {model!r}"
        )
    vector = check.vector(name, start)
    check.integer(f"the length of {name}", len(vector), 1, MAX_PARAMETERS)
    # A NumPy float, since a Python one would leave θ·x in float32 for a float32 feature.
    theta = vector[0] if np.ndim(start) == 0 else vector
    with np.errstate(all="ignore"):
        try:
            distribution = model(theta.copy())
        except (ValueError, TypeError, IndexError) as error:
            raise (ValueError if isinstance(error, ValueError) else TypeError)(
                f"model fails at {name} = {theta}: {error}. It is given θ in the shape of {name}, "
                "which needs one valid number for each parameter"
            ) from error
        data, terms = data_for(distribution, data)
        if not math.isfinite(total := terms.sum()):
            item = np.nan_to_num(abs(terms), nan=np.inf).argmax()
            raise ValueError(
                f"the log-likelihood is {total} at {name} = {theta}, where data[{item}] has the "
                f"log-density {terms.flat[item]}; check that θ is valid and that the model can "
                "give that item (a Bernoulli gives 0 or 1), or start nearer to the data"
            )
    return data, theta


@np.errstate(all="ignore")  # the search strays to where the objective overflows
def argmax(
    objective: Callable[[Any], Any],
    start: Any,
    bounds: Any,
    is_mode: Callable[[Any], bool] = lambda theta: False,
) -> Any:
    """Return a local maximum, shaped like the start. A pole counts as one where `is_mode` says."""
    f, first = _on_vectors(objective, start), np.atleast_1d(start)
    low, high = box(bounds, first)
    _check_room(f, first, low, high)
    try:
        search.maximise(hill := search.Hill(f, first, low, high))
    except search.NoMaximum as failure:
        cause, theta = failure.args
        with contextlib.suppress(*search.OUTSIDE):
            if cause == "unbounded" and _on_vectors(is_mode, start)(theta):
                return _shaped(theta, start)
        raise ValueError(
            f"found no single maximum of the objective: near θ = {_shaped(theta, start)} "
            f"{_CAUSES[cause]}"
        ) from None
    return _shaped(hill.theta, start)


@np.errstate(all="ignore")
def peak_widths(ell: Callable[[Any], Any], theta: Any) -> Any:
    """Return the square roots of the diagonal of (−∇²ℓ)⁻¹, shaped like θ."""
    peak = np.atleast_1d(theta)
    try:
        hill = search.Hill(_on_vectors(ell, theta), peak, *box(None, peak))
        return _shaped(search.spread(hill), theta)
    except search.NoMaximum as failure:
        raise ValueError(
            f"ℓ gives no standard errors at theta = {theta}, since {_CAUSES[failure.args[0]]}"
        ) from None


def _on_vectors(f: Callable[[Any], Any], start: Any) -> Callable[[Array], float]:
    return (lambda v: float(f(v.copy()))) if start.ndim else (lambda v: float(f(v[0])))


def _shaped(theta: Array, start: Any) -> Any:
    return theta + 0.0 if start.ndim else theta.item() + 0.0  # never −0.0


def _check_room(f: Callable[[Array], float], start: Array, low: Array, high: Array) -> None:
    """Refuse a parameter that the model lets move neither up nor down, though the bounds do."""

    def complaint(theta: Array) -> str:
        try:
            return "its log-density is NaN" if math.isnan(f(theta)) else ""
        except search.OUTSIDE as error:
            return str(error)

    lengths = math.pi * 1e-6 * np.where(start == 0, abs(start).max() or 1, abs(start))
    together = start + lengths * np.sqrt(np.arange(1, len(start) + 1))  # no two steps alike
    if (together <= high).all() and not complaint(together):
        return
    for i, step in enumerate(np.diag(lengths)):
        inside = low[i] <= start[i] - step[i] and start[i] + step[i] <= high[i]
        if inside and complaint(start + step) and (reason := complaint(start - step)):
            raise ValueError(
                f"model refuses every small change to θ[{i}] = {start[i]} ({reason}). Give it real "
                "parameters that can each move alone: no count, all but one of the probabilities "
                "that sum to 1, and one number for both halves of a symmetric matrix"
            )
