"""The empirical risk: a loss averaged over the data."""

import math
from collections.abc import Callable
from numbers import Number
from typing import Any

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._checks.conversion import as_array
from mlnotes._loss import Loss, evaluate, paired
from mlnotes._numerics.sums import average


def empirical_risk(
    loss: Callable[..., ArrayLike], t: ArrayLike, y: ArrayLike, **options: float
) -> float:
    """The mean loss over the items, `R̂ = (1/n) Σ L(tᵢ, yᵢ)`.

    Args:
        loss: One of `mlnotes.losses`, or any function `loss(t, y)` of two arrays that returns
            one value an item. It gets numbers as float64, so that nothing can wrap; integers
            that it uses as indices, and other labels, as they are.
        t: The targets, of shape (n,): −1 or +1 for a margin loss.
        y: The predictions, of shape (n,), or one number that is predicted for every item.
            A loss of your own may take a row for each item, in t or in y.
        **options: Passed on to the loss, as `delta` is to `huber`.

    Returns:
        A float, which is `inf` if the loss of any one item is beyond float64.

    Raises:
        ValueError: If `t` and `y` do not pair up, the loss refuses them, or it does not return
            one number for each item; or if a margin loss is given outputs that are all 0 or 1,
            which look like labels and not like scores.

    Examples:
        ```python
        import mlnotes as ml

        t, y = [1, 2, 3], [1.5, 2.0, 0.0]
        square = ml.empirical_risk(ml.losses.square, t, y)
        huber = ml.empirical_risk(ml.losses.huber, t, y, delta=2)
        print(f"square {square:.3f}, Huber {huber:.3f}")
        ```

        ```{.text .output .no-copy}
        square 3.083, Huber 1.375
        ```
    """
    L = _losses(loss, t, y, **options)  # L(tᵢ, yᵢ), for each item
    return average(L)


def _losses(loss: Callable[..., ArrayLike], t: ArrayLike, y: ArrayLike, **options: float) -> Array:
    if isinstance(loss, Loss):
        targets, outputs, _ = loss._checked(t, y)
        if loss._takes == "margins":
            _refuse_labels(outputs)
        return evaluate(loss._formula, targets, outputs, **options)
    values, n = own_loss(loss, t, y, **options)
    if len(values) != n:
        raise ValueError(
            f"loss(t, y) must return one value for each of the {n} items, but returned "
            f"{len(values)}; do not sum or average inside it, and call a metric directly"
        )
    return values


def own_loss(loss: Callable[..., Any], t: Any, y: Any, **options: float) -> tuple[Array, int]:
    """Return the values of a caller's function as a vector, and the number of items."""
    if not callable(loss):
        raise TypeError(f"loss must be a function, such as mlnotes.losses.hinge, but is {loss!r}")
    check.aligned(t=t, y=y)
    t, y = _items("t", t), _items("y", y)
    if max(t.ndim, y.ndim) < 2:
        t, y = paired(t, y)
    check.same_length(t=np.atleast_1d(t), y=np.atleast_1d(y))
    try:
        result = loss(_widened("t", t), _widened("y", y), **options)
    except (IndexError, TypeError):  # as in cost[t, y] and t ^ y, which need the caller's types
        result = loss(t.copy(), y.copy(), **options)
    values = check.flat("loss(t, y)", check.floats("loss(t, y)", result))
    check.require("loss(t, y)", values, values > -math.inf, "a number or +inf")
    return values, len(t)


def _items(name: str, value: ArrayLike) -> Any:
    """Return one label, a vector of labels, or a matrix of numbers."""
    shape = as_array(name, value).shape
    if len(shape) == 2 and shape[1] > 1:
        return check.matrix(name, value)
    items = check.labels(name, value)
    return items if shape else items.reshape(())


def _widened(name: str, items: Any) -> Any:
    """Return a copy for the caller's function, in which numbers are float64."""
    return np.array(check.numbers(name, items) if isinstance(items.item(0), Number) else items)


def _refuse_labels(y: Array) -> None:
    if y.item(0) in (0, 1) and np.all((y == 0) | (y == 1)) and y.min() < y.max():
        raise ValueError(
            "y holds only 0s and 1s, which look like predicted labels, but a margin loss takes "
            "scores, negative for t = -1; for labels use "
            "mlnotes.metrics.error_rate(t, np.where(y, 1, -1)), and if these really are scores, "
            "loss(t, y).mean()"
        )
