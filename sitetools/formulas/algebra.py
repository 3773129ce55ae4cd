"""Arithmetic as a page means it: a vector is a column, and nothing is broadcast."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

import mlnotes
from sitetools.formulas.errors import FormulaError
from sitetools.formulas.random_variables import STATISTICS


def tidy(value: Any) -> Any:
    """A 1 × 1 matrix is a number, and a matrix of one column is a vector."""
    if not isinstance(value, np.ndarray):
        return value
    if value.size == 1:
        return np.float64(value.item())
    return value[:, 0] if value.ndim == 2 and value.shape[1] == 1 else value


def _matrix(value: Any) -> Any:
    array = np.asarray(value, dtype=float)
    return array.reshape(-1, 1) if array.ndim < 2 else array


def add(a: Any, b: Any) -> Any:
    if np.shape(a) != np.shape(b):
        raise FormulaError(f"cannot add shapes {np.shape(a)} and {np.shape(b)}")
    return np.add(a, b, dtype=float)


def multiply(a: Any, b: Any) -> Any:
    if np.ndim(a) and np.ndim(b):
        if _matrix(a).shape[1] != len(b):
            raise FormulaError(f"cannot multiply shapes {np.shape(a)} and {np.shape(b)}")
        return tidy(_matrix(a) @ _matrix(b))
    if np.ndim(a) == np.ndim(b) and a == 0 and np.isinf(b):
        return 0.0  # 0 log 0
    return np.multiply(a, b, dtype=float)


def power(base: Any, exponent: Any) -> Any:
    if np.ndim(base) == 0:
        return np.power(base, exponent, dtype=float)
    if np.ndim(base) != 2 or base.shape[0] != base.shape[1]:
        raise FormulaError(f"a power of shape {np.shape(base)} has no meaning")
    if exponent == int(exponent):
        return np.linalg.matrix_power(base, int(exponent))
    if not np.allclose(base, base.T):
        raise FormulaError("only a symmetric matrix has a fractional power")
    values, vectors = np.linalg.eigh(base)
    return vectors * values**exponent @ vectors.T


def at(family: Any, *indices: Any) -> Any:
    """An array counts from 1, as the pages do; a dict has its own keys."""
    for index in indices:
        if isinstance(family, Mapping):
            family = family[index]
        elif not hasattr(family, "__len__"):
            raise FormulaError("a subscript on a number: declare the name with its subscript")
        elif index != int(index) or not 1 <= index <= len(family):
            raise FormulaError(f"the index {index:g} is not in 1 … {len(family)}")
        else:
            family = family[int(index) - 1]
    return family


def _size(value: Any) -> Any:
    """|·| is the size of a set, the determinant of a matrix, or the absolute value."""
    if isinstance(value, set | frozenset | range):
        return len(value)
    if np.ndim(value) == 1:
        raise FormulaError(r"|·| of a vector: write \lVert … \rVert, or declare a set")
    return np.linalg.det(value) if np.ndim(value) else abs(value)


def _range(last: Any, first: Any, *listed: Any) -> range:
    if first != int(first) or last != int(last):
        raise FormulaError(f"the limits {first:g} and {last:g} are not whole numbers")
    if any(member != first + k for k, member in enumerate(listed, 1)):
        raise FormulaError("the numbers before the dots must go up by 1")
    return range(int(first), int(last) + 1)


def _binomial(n: Any, k: Any) -> float:
    return math.gamma(n + 1) / (math.gamma(k + 1) * math.gamma(n - k + 1))


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    holds_low: bool
    holds_high: bool

    def __contains__(self, x: Any) -> bool:
        ends = (self.holds_low and np.isclose(x, self.low, rtol=1e-12, atol=0)) or (
            self.holds_high and np.isclose(x, self.high, rtol=1e-12, atol=0)
        )
        return bool(ends or self.low < x < self.high)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "abs": _size,
    "at": at,
    "binom": _binomial,
    "cos": np.cos,
    "det": lambda a: np.linalg.det(_matrix(a)),
    "exp": np.exp,
    "factorial": lambda n: math.gamma(n + 1),
    "floor": np.floor,
    "interval": Interval,
    "ln": np.log,
    "log": lambda x, base=math.e: np.log(x) / np.log(base),
    "maximum": lambda *values: np.max(values),
    "minimum": lambda *values: np.min(values),
    "norm": lambda x, order=2: np.linalg.norm(np.ravel(x), order),
    "range": _range,
    "set": lambda *members: set(members),
    "sin": np.sin,
    "tanh": np.tanh,
    "transpose": lambda a: tidy(_matrix(a).T),
    "vector": lambda *entries: np.array(entries, dtype=float),
}

BUILT_IN: dict[str, Any] = {
    **STATISTICS,
    "B": lambda a, b: math.gamma(a) * math.gamma(b) / math.gamma(a + b),
    "Gamma": math.gamma,
    "diag": np.diag,
    "e": math.e,
    "infty": math.inf,
    "pi": math.pi,
    "sigmoid": lambda y: mlnotes.sigmoid(y),
    "sign": np.sign,
    "tr": np.trace,
}
