"""Gradient descent and Newton's method, which keep the path that they take."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike, Indices
from mlnotes._numerics.convergence import (
    ROUNDING,
    at_bottom,
    length,
    near_enough,
    negligible,
    only_noise,
)

Batch = tuple[Indices, ...]

_DIVERGED = 1e100  # from here on, a product inside the caller's function may overflow


class Descent(NamedTuple):
    """Where an optimiser went.

    Attributes:
        path: The start and the k points after it: shape (k + 1,) if the start was a number,
            and (k + 1, d) if it was a vector. It is finite, even after a divergence.
        converged: Whether the last point is stationary, to within the tolerance.

    Examples:
        ```python
        import mlnotes as ml

        run = ml.gradient_descent(lambda x: 2 * x, 8, rate=0.25, steps=2)
        print(run.path.tolist(), run.theta, run.converged)
        ```

        ```{.text .output .no-copy}
        [8.0, 4.0, 2.0] 2.0 False
        ```
    """

    path: Array
    converged: bool

    @property
    def theta(self) -> Any:
        """The last point: a float, or an array of shape (d,)."""
        return self.path[-1] if self.path.ndim == 2 else float(self.path[-1])

    def __repr__(self) -> str:
        steps = len(self.path) - 1
        return f"Descent(theta={self.theta}, steps={steps}, converged={self.converged})"


def gradient_descent(
    gradient: Callable[..., ArrayLike],
    start: ArrayLike,
    rate: float,
    *,
    steps: int = 1000,
    momentum: float = 0.0,
    tolerance: float = 1e-8,
    n: int | None = None,
    batch_size: int | None = None,
    rng: int | np.random.Generator | None = None,
) -> Descent:
    """Walk downhill: `v ← γ·v − η·∇J(θ)`, then `θ ← θ + v`, from v = 0.

    The walk has converged once J stops falling a negligible distance ahead, which takes an extra
    call or two of `gradient` to find out. It stops without converging when the steps run out, or
    when it diverges beyond float64.

    Args:
        gradient: Maps θ to ∇J(θ), of the same shape. With mini-batches it is called as
            `gradient(theta, indices)`, and returns the mean gradient over those items.
        start: The first θ, a number or a vector of shape (d,).
        rate: The learning rate η > 0.
        steps: The most updates to make; the path may hold at most 10⁸ values.
        momentum: The share γ of the last step that carries over, in [0, 1).
        tolerance: The distance that is negligible, as a share of ‖θ‖ or of the distance from the
            start, whichever is less. With mini-batches, J is still the mean over all n items.
        n: The number of items, for mini-batches. Each pass over them is shuffled anew.
        batch_size: The items in a batch, from 1 to n; the last of a pass may have fewer.
        rng: A seed or a `Generator`, for the shuffles.

    Returns:
        The `.path`, its last point `.theta`, and whether it `.converged`.

    Raises:
        ValueError: If the gradient has the wrong shape, or is not finite at the start.

    Examples:
        ```python
        import mlnotes as ml

        for rate in (0.25, 1.5):
            run = ml.gradient_descent(lambda theta: 2 * theta, 8, rate)
            print(run.path[:4].tolist(), run.converged)
        ```

        ```{.text .output .no-copy}
        [8.0, 4.0, 2.0, 1.0] True
        [8.0, -16.0, 32.0, -64.0] False
        ```
    """
    theta, steps = _start(start), check.integer("steps", steps, 0)
    rate, tolerance = check.positive("rate", rate), check.non_negative("tolerance", tolerance)
    momentum = check.non_negative("momentum", momentum)
    if momentum >= 1:
        raise ValueError(f"momentum must be below 1, such as 0.9, but is {momentum}")
    batches, everything = _batches(n, batch_size, rng)
    slope = _checked("gradient", gradient, theta, theta.shape)

    path, v = [theta], np.zeros_like(theta)
    with np.errstate(all="ignore"):  # a divergence is a result, not a fault
        while True:
            g = slope(theta, *next(batches))
            reach = near_enough(length(theta), length(theta - path[0]), tolerance)
            converged = rate * length(g) <= reach and at_bottom(
                lambda point: slope(point, *everything), theta, rate, reach
            )
            v = momentum * v - rate * g
            theta = theta + v
            if converged or len(path) > steps or not math.isfinite(length(theta)):
                return Descent(check.frozen(np.array(path)), bool(converged))
            _extend(path, theta)


def newton(
    gradient: Callable[[Any], ArrayLike],
    hessian: Callable[[Any], Any],
    start: ArrayLike,
    *,
    objective: Callable[[Any], ArrayLike] | None = None,
    steps: int = 100,
    tolerance: float = 1e-10,
) -> Descent:
    """Jump to the stationary point of the local quadratic: `θ ← θ − ∇²J(θ)⁻¹·∇J(θ)`.

    Given the `objective` J, each step goes downhill, and is halved until J falls. Without it the
    steps are not damped: from a poor start they can diverge, and where J is not convex they can
    reach a maximum or a saddle. The method stops without converging when the steps run out, when
    the Hessian is singular, or when it diverges beyond float64.

    Args:
        gradient: Maps θ to ∇J(θ), of the same shape.
        hessian: Maps θ to the Hessian ∇²J(θ): a number, or a matrix of shape (d, d). One that is
            too large to form can be an object whose `solve(g)` returns `∇²J(θ)⁻¹·g`.
        start: The first θ, a number or a vector of shape (d,).
        objective: Maps θ to the number J(θ). Outside its domain it may return NaN or infinity,
            or raise `ValueError`.
        steps: The most updates to make; the path may hold at most 10⁸ values.
        tolerance: It has converged when the next step would move no θⱼ by more than this share
            of |θⱼ| or of its distance from the start, whichever is less; or when rounding alone
            keeps the steps from shrinking further.

    Returns:
        The `.path`, its last point `.theta`, and whether it `.converged`.

    Raises:
        ValueError: If a derivative has the wrong shape, or is not finite at the start.

    Examples:
        ```python
        import math

        import mlnotes as ml

        # J(x) = x - 2 ln x is least at x = 2.
        run = ml.newton(lambda x: 1 - 2 / x, lambda x: 2 / x**2, start=1)
        print(run.path[:4].round(3).tolist())
        print(f"{run.theta:.6f}", run.converged)

        # From 5 the full step would end at -2.5, where J is not defined.
        run = ml.newton(
            lambda x: 1 - 2 / x,
            lambda x: 2 / x**2,
            start=5,
            objective=lambda x: x - 2 * math.log(x),
        )
        print(run.path[:3].round(3).tolist(), run.converged)
        ```

        ```{.text .output .no-copy}
        [1.0, 1.5, 1.875, 1.992]
        2.000000 True
        [5.0, 1.25, 1.719] True
        ```
    """
    theta, steps = _start(start), check.integer("steps", steps, 0)
    tolerance = check.non_negative("tolerance", tolerance)
    slope = _checked("gradient", gradient, theta, theta.shape)
    curvature = _checked("hessian", hessian, theta, theta.shape * 2)
    J = None if objective is None else _checked("objective", objective, theta, (), ValueError)

    path, last_fall = [theta], math.inf
    with np.errstate(all="ignore"):
        height = math.nan if J is None else float(J(theta))
        while True:
            g, H = slope(theta), curvature(theta)
            step = _solve(H, g)
            fall = float(np.vdot(g, step))  # what J would lose if it kept its slope
            converged = (
                negligible(step, theta, path[0], tolerance)
                or (abs(fall) > 0.9 * last_fall and only_noise(step, g, H, theta, path[0]))
                or (len(path) == 1 and not g.any())
            )
            if converged or len(path) > steps or not math.isfinite(length(theta - step)):
                return Descent(check.frozen(np.array(path)), bool(converged))
            if J is not None:
                step, height = _damped(J, theta, height, step if fall > 0 else -step, g)
            theta, last_fall = theta - step, abs(fall)
            _extend(path, theta)


def _damped(
    J: Callable[[Array], Array], theta: Array, height: float, step: Array, g: Array
) -> tuple[Array, float]:
    """Halve the step until J falls by a share of what its slope promises, rounding aside."""
    rounding = ROUNDING * abs(height) + 1e-15 * np.vdot(abs(g), abs(theta))  # of J, and of θ
    while step.any():
        if (lower := float(J(theta - step))) <= height - 1e-4 * np.vdot(g, step) + rounding:
            return step, lower
        step = step / 2
    return step, height


def _solve(H: Any, g: Array) -> Array:
    """Return (∇²J)⁻¹∇J, or NaN if there is no such step."""
    if hasattr(H, "solve"):
        return np.asarray(H.solve(g))
    try:
        if np.count_nonzero(np.isfinite(H)) == H.size:
            return np.asarray(np.linalg.solve(H, g) if g.ndim else g / H)
    except np.linalg.LinAlgError:
        pass
    return g * math.nan


def _start(start: ArrayLike) -> Array:
    theta = check.numbers("start", start)
    return check.vector("start", theta) if theta.ndim else theta[()]


def _extend(path: list[Array], theta: Array) -> None:
    check.affordable("with so many steps, the path", (len(path) + 1) * theta.size)
    path.append(theta)


def _batches(
    n: int | None, batch_size: int | None, rng: int | np.random.Generator | None
) -> tuple[Iterator[Batch], Batch]:
    """Return what `gradient` takes after θ: at each step, and for all the items at once."""
    if n is None and batch_size is None:
        return itertools.repeat(()), ()
    if n is None or batch_size is None:
        raise ValueError(f"mini-batches need both n and batch_size, but got {n=}, {batch_size=}")
    n = check.integer("n", n, 1)
    check.affordable("a pass over the items", n)
    size = check.integer("batch_size", batch_size, 1, n)
    passes = map(check.generator(rng).permutation, itertools.repeat(n))
    return ((order[i : i + size],) for order in passes for i in range(0, n, size)), (np.arange(n),)


def _checked(
    name: str,
    f: Callable[..., Any],
    start: Array,
    shape: tuple[int, ...],
    *outside: type[Exception],
) -> Callable[..., Any]:
    """Wrap the caller's function: it gets a copy of θ, and what it returns is checked."""
    if not callable(f):
        raise TypeError(f"{name} must be a function of theta, but is {f!r}")

    def call(theta: Array, *batch: Any) -> Any:
        first = theta is start
        try:
            value = f(theta.copy(), *batch)
        except (OverflowError, ZeroDivisionError):
            value = np.full(shape, math.inf)
        except ValueError as error:  # a loss refuses an output that has overflowed
            if first or (length(theta) < _DIVERGED and not isinstance(error, outside)):
                raise
            value = np.full(shape, math.inf)
        if hasattr(value, "solve"):
            return value
        array = np.asarray(value)
        if first or array.dtype.kind != "f":
            array = check.numbers(f"{name}({'start' if first else 'theta'})", value)
        if array.shape not in (shape, (*shape, 1)) and not array.size == math.prod(shape) == 1:
            raise ValueError(f"{name} must return shape {shape}, but returned shape {array.shape}")
        return array.astype(np.float64, copy=False).reshape(shape)

    return call
