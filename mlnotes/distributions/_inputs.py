"""How parameters, points and observations are read, in the same way for every family."""

from __future__ import annotations

import math
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from mlnotes import _checks
from mlnotes._checks import Array

if TYPE_CHECKING:
    from mlnotes.distributions.base import Distribution

_INDEX = np.dtype(np.intp)


def per_item(name: str, value: object) -> Array | float:
    """Return a parameter that is one number, or a vector with one number for each item."""
    if isinstance(value, (float, int)):
        return _checks.number(name, value)
    array = _checks.numbers(name, value)
    return array.item() if array.ndim == 0 else _checks.frozen(_checks.flat(name, array))


def check(name: str, value: Array | float, good: Any, rule: str, advice: str = "") -> None:
    """Refuse a parameter, or the first of its entries, that is not `good`."""
    if good is not True:
        _checks.require(name, np.asarray(value), good, rule, advice)


def item_labels(value: object) -> Any:
    """Return a stand-in that has the row labels of a pandas object; None for anything else."""
    index = _checks.axis_labels(value)
    return None if index is None else SimpleNamespace(index=index)


def feature_labels(value: Any) -> Any:
    """Return a stand-in that has the names of the variables of a pandas point or table."""
    columns = _checks.axis_labels(value, "columns")
    if columns is None or len(columns) == 1:
        return item_labels(value) if columns is None else None
    return SimpleNamespace(index=columns)


def outcome_order(name: str, value: object) -> None:
    """Refuse a Series, such as `value_counts()`, whose integer labels are not 0 … k−1 in order."""
    index = _checks.axis_labels(value)
    if index is not None and index.dtype.kind in "biuf" and list(index) != list(range(len(index))):
        raise ValueError(
            f"{name} has the labels {list(index)}, but outcomes go by position, 0 … k−1; use "
            f"{name}.reindex(range(k), fill_value=0), or pass a plain array"
        )


def values(
    name: str, x: object, owner: Distribution, *, whole: bool = False
) -> tuple[Any, tuple[int, ...], float, float]:
    """Return the points of one variable as a vector, the result's shape, and the least and most.

    With `whole`, an array of NumPy's own integers is left as it is, to serve as an index.
    """
    array, low, high = _with_range(name, x, whole)
    shape = array.shape
    if len(shape) != 1:
        array, shape = array.reshape(-1), shape[:1] if shape[1:] == (1,) else shape
    if owner._shape and (owner._shape != (1,) or len(array) == 1):  # a lone value serves all
        if shape not in ((), owner._shape):
            raise ValueError(
                f"this {type(owner).__name__} has parameters for {owner._shape[0]} items, but "
                f"{name} has shape {shape}; pass one value an item, or a single number"
            )
        _checks.aligned(parameters=owner._labels, **{name: x})
        array, shape = array if shape else array.repeat(owner._shape[0]), owner._shape
    return array, shape, low, high


def _with_range(name: str, x: object, whole: bool) -> tuple[Any, float, float]:
    """Return numbers with their extremes, which also reveal a NaN. Infinity is let through."""
    if whole and type(x) is np.ndarray and x.dtype is _INDEX and x.size:
        array = x
    else:
        array = _checks.numbers(name, x, scan=False)
    low, high = array.item(array.argmin()), array.item(array.argmax())
    if not low <= high:
        none_missing(name, array)
    return array, low, high


def none_missing(name: str, x: object) -> None:
    """Refuse NaN. An infinite point is no error: its density is 0."""
    array = _checks.numbers(name, x, scan=False)
    _checks.finite(name, np.where(np.isinf(array), 0.0, array))


def points(name: str, x: object, owner: Distribution) -> tuple[Array, tuple[int, ...]]:
    """Return points of d variables as rows, not yet scanned for NaN, and the result's shape."""
    array = _checks.numbers(name, x, scan=False)
    (d,) = owner._shape
    if array.shape == (d, 1) and d > 1:
        array = array[:, 0]
    if (array.shape or (1,))[-1] != d:
        raise ValueError(
            f"{name} must be one point, of shape ({d},), or one point a row, of shape (n, {d}), "
            f"but has shape {array.shape}"
        )
    if owner._labels is not None:
        _checks.aligned(parameters=owner._labels, **{name: feature_labels(x)})
    return array if array.ndim == 2 else array.reshape(-1, d), array.shape[:-1]


def shaped(result: Array, shape: tuple[int, ...]) -> Any:
    """Undo `values` and `points`: a single point gives a float."""
    if len(shape) == 1:
        return result
    return result.reshape(shape) if shape else result.item()


def impossible(x: Any, low: float, high: float, largest: float) -> Any:
    """Flag the entries that are not whole numbers from 0 to `largest`; None if all of them are."""
    if (
        low >= 0
        and high <= largest
        and (x.dtype is _INDEX or not np.count_nonzero(np.rint(x) != x))
    ):
        return None
    return (np.rint(x) != x) | (x < 0) | (x > largest)


def looked_up(table: Array, x: Any, low: float, high: float) -> Array:
    """Return each x's entry in a table of log-probabilities, and −∞ if it has none."""
    if (flags := impossible(x, low, high, len(table) - 1)) is not None:
        table, x = np.append(table, -np.inf), np.where(flags, len(table), x)
    return table.take(x.astype(_INDEX, copy=False))


def counts(name: str, data: object, largest: float = math.inf) -> Any:
    """Return a vector of observed outcomes, whole numbers from 0 to `largest`."""
    x, low, high = _with_range(name, data, whole=True)
    x = _checks.flat(name, _checks.finite(name, x) if high == math.inf else x)
    if (flags := impossible(x, low, high, largest)) is not None:
        rule = "whole numbers from 0 " + ("up" if largest == math.inf else f"to {largest}")
        if largest == 1:
            _checks.require(name, x, ~flags, "0 or 1", "code a success as 1 and a failure as 0")
        _checks.require(name, x, ~flags, rule, "outcomes are numbered from 0")
    return x


def tally(name: str, data: object, k: int | None) -> Array:
    """Count each outcome 0 … k−1 among the observed indices; by default, up to the largest."""
    if getattr(data, "ndim", 1) == 2 and np.shape(data)[1] > 1:  # type: ignore[call-overload]
        raise ValueError(
            f"{name} must be a vector of indices, not a matrix; for one-hot rows pass "
            f"{name}.argmax(axis=1)"
        )
    x = counts(name, data, math.inf if k is None else k - 1)
    k = int(x.max()) + 1 if k is None else k
    _checks.affordable("the table of outcomes", k)
    return np.bincount(x.astype(_INDEX, copy=False), minlength=k).astype(np.float64)
