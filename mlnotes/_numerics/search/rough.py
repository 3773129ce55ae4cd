"""Where f has no derivatives: kinks, edges of its domain, and flat tops."""

from __future__ import annotations

import itertools
import math

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.search.hill import Hill, NoMaximum

LEVEL = 100  # heights that differ by less than this many times their rounding count as equal


def climb(hill: Hill, stride: Array) -> None:
    """Move to the nearest peak on a line: find a rise, pass the peak, then close in on it."""

    def height(t: float) -> float:
        return hill(hill.towards(t * stride))

    tries = (max(t, -t, key=height) for t in 0.03 ** np.arange(9))
    if b := next((t for t in tries if height(t) > hill.height + hill.noise), 0.0):
        a, c = 0.0, 2.5 * b
        while height(c) > height(b):
            a, b, c = b, c, 2.5 * c
        for _ in range(78):  # golden section: b is the best point so far between a and c
            a, c = (c, a) if abs(b - a) > abs(c - b) else (a, c)
            trial = b + 0.382 * (c - b)
            a, b, c = (b, trial, c) if height(trial) > height(b) else (a, b, trial)
        hill.move(hill.towards(b * stride))
    snap(hill, max(1, abs(b)) * abs(stride))


def snap(hill: Hill, within: Array) -> None:
    """Round each parameter where that loses nothing: kinks and edges lie at round numbers."""
    for i in np.flatnonzero(within):
        x, theta = hill.theta[i], hill.theta.copy()
        for rounded in (hill.low[i], hill.high[i], 0, float(f"{x:.3g}"), float(f"{x:.11g}")):
            theta[i] = rounded
            if abs(rounded - x) <= within[i] and hill(theta) >= hill.height - hill.noise:
                hill.move(theta)
                break


def centre_plateau(hill: Hill, stride: Array) -> bool:
    """Move to the middle of a flat top on this line, if there is one. It needs two sharp ends."""

    def level(step: Array) -> bool:
        return abs(hill.gain(step)) <= LEVEL * hill.noise

    def end(step: Array) -> Array:
        inside, beyond = 0.0, next((t for t in np.geomspace(1, 1e99, 34) if not level(t * step)), 0)
        for _ in range(60):
            half = (inside + beyond) / 2
            inside, beyond = (half, beyond) if level(half * step) else (inside, half)
        return inside * step if beyond else math.nan * step

    if not (level(1e-6 * stride) or level(-1e-6 * stride)):
        return False
    left, right = end(-stride), end(stride)
    narrow = abs(right - left).max() < 3e-3 * abs(stride).max()  # it may be only a round top
    reach = (right - left) * (1 if narrow else 0.01)
    for past in (left - reach, right + reach):
        sharp = hill.gain(past) < -(LEVEL**2) * hill.noise and level((left + right) / 2)
        if not sharp or (hill.towards(past) != hill.theta + past).any():
            if narrow:
                return False
            raise NoMaximum("flat", hill.theta)
    hill.move(hill.theta + (left + right) / 2)
    return True


def stand_alone(hill: Hill, strides: Array, rough: Array) -> bool:
    """Tell whether the kink or edge of each rough parameter stays put when another one moves."""
    for j, side in itertools.product(range(len(strides)), (1e-4, -1e-4)):
        level = hill(moved := hill.towards(side * strides[j])) + LEVEL * hill.noise
        others = strides[rough & (np.arange(len(strides)) != j)]
        for nudge in others * (1e-7 if level > -math.inf else 0.1):
            if max(hill(moved + nudge), hill(moved - nudge)) > level:
                return False
    return True


def cloud(hill: Hill, strides: Array, width: float, rng: np.random.Generator) -> Array:
    """Return the point that a cloud of random points, `centre + zB`, shrinks to.

    Each round, the cloud moves to the mean of its best quarter, and takes on some of their shape.
    So it flattens across a crease, and slides along it.
    """
    d, centre, B = len(strides), hill.theta, width * strides
    for _ in range(100 * (d + 1)):
        z = rng.normal(size=(n := 6 * (d + 1), d))
        heights = np.array([*map(hill, centre + z @ B)])
        order = np.argsort(-heights)[: n // 4]
        if not len(best := z[order[heights[order] > -math.inf]]):
            B = B / 2
            continue
        if np.ptp(heights[order]) <= hill.noise / 2 or (abs(B) < 1e-7 * strides.diagonal()).all():
            return np.asarray(centre + best[0] @ B)
        centre = centre + best.mean(axis=0) @ B
        B = B + 0.8 / (d + 1) * (best.T @ best / len(best) - z.T @ z / n) @ B
    return centre
