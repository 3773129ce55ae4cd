"""Numerical derivatives, integrals and maxima of a function of numbers or arrays."""

from collections.abc import Callable, Container
from typing import Any

import numpy as np
from scipy.integrate import quad

from sitetools.formulas.errors import FormulaError

Function = Callable[[Any], Any]


def _moved(x: Any, index: tuple[int, ...], step: float) -> Any:
    moved = np.array(x, dtype=float)
    moved[index] += step * max(abs(moved[index]), 0.1)
    return moved[()]


def derivative(function: Function, x: Any, order: int = 1) -> Any:
    """The derivative, gradient or Hessian at x, by five-point differences."""
    if order not in (1, 2):
        raise FormulaError(f"a derivative of order {order} cannot be checked")
    if order == 2:
        return derivative(lambda near: derivative(function, near), x)
    slopes = []
    for index in np.ndindex(np.shape(x)):
        a, b, c, d = (np.asarray(function(_moved(x, index, k * 1e-3))) for k in (-2, -1, 1, 2))
        step = (_moved(x, index, 1e-3) - x)[index]
        slopes.append((a - 8 * b + 8 * c - d) / (12 * step))
    return np.reshape(slopes, np.shape(x) + np.shape(slopes[0]))[()]


def integral(function: Function, low: float, high: float) -> float:
    value, error, *_ = quad(function, low, high, epsabs=1e-10, epsrel=1e-8, full_output=True)
    if not error <= 1e-7 * max(1, abs(value)):
        raise FormulaError("an integral does not converge: declare all_x=(low, high) for its dx")
    return value


def confirm_optimum(function: Function, x: Any, sign: int, within: Container[Any] | None) -> None:
    """Fail unless sign · function is higher at x than near and far from it, along every axis."""
    if within is not None and x not in within:
        raise FormulaError(f"the declared optimum {x} is outside the range")
    best, worse = sign * function(x), 0
    for index in np.ndindex(np.shape(x)):
        for step in (1e-4, -1e-4, 0.03, -0.03, 0.7, -0.7):
            near = _moved(x, index, step)
            if within is not None and near not in within:
                continue
            try:
                value = sign * function(near)
            except ValueError:  # outside the parameter's domain
                continue
            if value > best + 1e-12 * abs(best):
                raise FormulaError(f"the declared optimum {x} is beaten at {near}")
            worse += value < best
    if not worse:
        raise FormulaError(f"nothing near the declared optimum {x} is worse than it")
