"""What every loss shares: it checks its inputs, says what it takes, and carries its derivative."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.row_slices import in_blocks

Formula = Callable[..., Array]
_Metric = TypeVar("_Metric", bound=Callable[..., float])


class Loss:
    """A loss `L(t, y)` with its derivative in y: the type of `hinge`, `square` and the rest.

    `t` and `y` have shape (n,) or (n, 1), and the result has shape (n,). Either may be a single
    number; two single numbers give a float. Missing values, lengths that differ and, for a margin
    loss, labels other than ±1 are refused.

    Examples:
        ```python
        import mlnotes as ml

        loss = ml.losses.hinge
        print(loss(1, [-1.0, 0.5, 2.0]))
        print(loss.derivative(1, 0.5))
        ```

        ```{.text .output .no-copy}
        [2.  0.5 0. ]
        -1.0
        ```
    """

    __name__: str

    def __init__(self, formula: Formula, derivative: Formula, takes: str) -> None:
        self._formula, self._derivative, self._takes = formula, derivative, takes
        functools.update_wrapper(self, formula)  # so that help() shows the formula
        derivative.__qualname__ = f"{self.__name__}.derivative"  # as errors will call it

    def __call__(self, t: ArrayLike, y: ArrayLike, *args: float, **options: float) -> Any:
        """Return `L(t, y)`, of shape (n,), for targets and finite outputs of shape (n,).

        Further arguments belong to the loss, as `delta` does to `huber`.
        """
        return self._apply(self._formula, t, y, *args, **options)

    def derivative(self, t: ArrayLike, y: ArrayLike, *args: float, **options: float) -> Any:
        """Return `L'(t, y) = ∂L/∂y`; at a kink, the subgradient that the loss names.

        It takes and refuses what the loss itself does, and returns the same shape.
        """
        return self._apply(self._derivative, t, y, *args, **options)

    def __repr__(self) -> str:
        return f"mlnotes.losses.{self.__name__}"

    def __reduce__(self) -> str:
        return self.__name__  # pickled and copied by name, as a function is

    def _apply(
        self, formula: Formula, t: ArrayLike, y: ArrayLike, *args: float, **options: float
    ) -> float | Array:
        targets, outputs, single = self._checked(t, y)
        values = evaluate(formula, targets, outputs, *args, **options)
        return values.item() if single else values

    def _checked(self, t: ArrayLike, y: ArrayLike) -> tuple[Array, Array, bool]:
        """Return t and y as vectors of one length, and whether both were single numbers."""
        targets = _signs(t) if self._takes == "margins" else check.numbers("t", t)
        outputs = check.numbers("y", y)
        check.aligned(t=t, y=y)
        return *paired(targets, outputs), targets.ndim == outputs.ndim == 0


@np.errstate(over="ignore", under="ignore")
def evaluate(formula: Formula, t: Array, y: Array, *args: float, **options: float) -> Array:
    """Apply a formula to checked vectors. A value beyond float64 is `inf`."""
    values: Array = in_blocks(lambda t, y: formula(t, y, *args, **options), t, y)
    return values


def paired(t: Array, y: Array) -> tuple[Array, Array]:
    """Return two vectors of one length; only a single number is repeated to fit."""
    repeat = t.ndim == 0 or y.ndim == 0
    t, y = check.flat("t", t), check.flat("y", y)
    if repeat:
        t, y = np.broadcast_arrays(t, y)
    check.same_length(t=t, y=y)
    return t, y


def _signs(t: ArrayLike) -> Array:
    """Return labels that are all ±1, or say how to recode them."""
    advice = (
        "if y holds predicted labels, use mlnotes.metrics.error_rate(t, y); if it holds scores, "
        "pass 2 * t - 1 for labels 0 and 1, and np.where(t == positive, 1, -1) for others"
    )
    try:
        signs = check.floats("t", t)
    except TypeError:
        label = check.labels("t", t).item(0)
        raise TypeError(f"t must be -1 or +1, but t[0] is {label!r}; {advice}") from None
    if np.count_nonzero(signs == 1.0) + np.count_nonzero(signs == -1.0) < signs.size:
        check.require("t", check.finite("t", signs), abs(signs) == 1, "-1 or +1", advice)
    return signs


def takes(output: str) -> Callable[[_Metric], _Metric]:
    """Tell `cross_validate` which of a model's outputs a metric measures."""

    def declare(metric: _Metric) -> _Metric:
        vars(metric)["_takes"] = output
        return metric

    return declare


def margin_loss(derivative: Formula) -> Callable[[Formula], Loss]:
    """Turn a formula for labels `t = ±1` into a `Loss`."""
    return lambda formula: Loss(formula, derivative, "margins")


def regression_loss(derivative: Formula) -> Callable[[Formula], Loss]:
    """Turn a formula for real targets into a `Loss`."""
    return lambda formula: Loss(formula, derivative, "values")
