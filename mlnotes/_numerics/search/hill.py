"""A function to maximise, a point on it, and the size of a step."""

import math
from collections.abc import Callable

import numpy as np

from mlnotes._checks import Array

OUTSIDE = (ValueError, TypeError, ArithmeticError)  # what f may raise outside its domain


class NoMaximum(ArithmeticError):
    """The search found no single maximum. Its arguments are a word for the cause, and θ."""


class Hill:
    """The function f in the box low ≤ θ ≤ high, with a current point θ and its height."""

    def __init__(self, f: Callable[[Array], float], start: Array, low: Array, high: Array) -> None:
        self.f, self.low, self.high = f, low, high
        limits = enumerate(zip(low.tolist(), high.tolist(), strict=True))
        self._limits = [(i, a, b) for i, (a, b) in limits if (a, b) != (-math.inf, math.inf)]
        self._known: dict[bytes, float] = {}
        self.move(start)
        self._strides = self.axes()

    def __call__(self, theta: Array) -> float:
        """Return f(θ), or −∞ outside the box and where f fails or is NaN. It is remembered."""
        if (key := theta.tobytes()) not in self._known:
            try:
                outside = [i for i, low, high in self._limits if not low <= theta[i] <= high]
                self._known[key] = -math.inf if outside else max(-math.inf, self.f(theta))
            except OUTSIDE:
                self._known[key] = -math.inf
        return self._known[key]

    def move(self, theta: Array) -> None:
        """Make θ the current point."""
        self.theta, self.height = theta, self(theta)
        if self.height == math.inf or any(
            x and not 1e-290 < abs(x) < 1e290 for x in theta.tolist()
        ):
            raise NoMaximum("unbounded", theta)
        self.size, self._known = max(abs(self.height), 1.0), {theta.tobytes(): self.height}
        self.noise = 1e-15 * self.size  # what rounding alone can add to the height

    def gain(self, step: Array) -> float:
        """Return how much higher f is one step away."""
        return self(self.theta + step) - self.height

    def towards(self, step: Array) -> Array:
        """Return the point one step away, stopped at the bounds."""
        return np.minimum(np.maximum(self.theta + step, self.low), self.high)

    def axes(self) -> Array:
        """Return a first guess at a short step in each parameter, one to a row."""
        return np.diag(np.where(self.theta == 0, 1e-3, 1e-3 * abs(self.theta)))

    def strides(self) -> Array:
        """Return a step in each parameter that changes f, one way or the other, by 0.1% or so."""
        self._strides = np.array([*map(self._resized, self._strides)])
        return self._strides

    def _resized(self, stride: Array) -> Array:
        def change(t: float) -> float:
            sides = abs(self.gain(t * stride)), abs(self.gain(-t * stride))
            return max(sides) if max(sides) < math.inf else min(sides)

        t = scale_until(change, 1e-3 * self.size)  # in a corner or on a flat, no t does it
        return t * stride if 1e-6 * self.size < change(t) < math.inf else stride


def scale_until(change: Callable[[float], float], target: float) -> float:
    """Return a t with change(t) near the target, or else the last t before it jumps past it.

    Steps are sized in this way, by how much they change f, so the units of θ do not matter.
    """
    short, long, t = 0.0, math.inf, 1.0
    while 1e-300 < t < 1e300 and long > 2 * short:
        if 1 / 30 < (ratio := change(t) / target) < 30:
            return t
        short, long = (t, long) if ratio < 1 else (short, t)
        t /= math.sqrt(min(max(ratio, 1e-10), 1e10))  # exact for a parabola
        if not 1.2 * short < t < long / 1.2:
            t = math.sqrt(short) * math.sqrt(long)
    return short if long < math.inf else long
