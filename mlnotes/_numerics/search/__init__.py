"""The search for a local maximum of a function, from its values alone.

Newton's method moves the parameters in which the function is smooth. One that lies on a bound, an
edge or a kink is searched along its own line. If such a crease ties several parameters together,
a shrinking cloud of random points follows it, until two clouds end at the same place.
"""

import math

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.search.hill import OUTSIDE, Hill, NoMaximum
from mlnotes._numerics.search.rough import LEVEL, centre_plateau, climb, cloud, snap, stand_alone
from mlnotes._numerics.search.smooth import differences, newton, spread

__all__ = ["MAX_TIED", "OUTSIDE", "Hill", "NoMaximum", "maximise", "spread"]

MAX_TIED = 8  # the clouds take some 1000·d² values of f


def maximise(hill: Hill) -> None:
    """Move to a local maximum, or raise `NoMaximum`."""
    start = hill.theta
    try:
        if not newton(hill, hill.axes()) and not _take_turns(hill):
            _follow_creases(hill)
    except NoMaximum:  # long steps may have passed a peak on the way to a pole
        hill.move(start)
        if not newton(hill, hill.axes(), cautious=True):
            raise


def _take_turns(hill: Hill) -> bool:
    """Move the smooth parameters together and each rough one alone; tell if that finds the top."""
    for turn in range(4 + 3 * len(hill.theta)):
        before, strides = hill.height + LEVEL * hill.noise, hill.strides()
        rough = np.isnan([differences(hill, stride, careful=True)[2] for stride in strides])
        arrived = rough.all() or newton(hill, strides[~rough])
        if arrived and not rough.any():
            return True
        if not arrived and ((hill.theta == hill.low) | (hill.theta == hill.high))[~rough].any():
            continue  # hold the parameter that has met its bound, and try again with the rest
        for stride in hill.strides()[rough | (not arrived)]:
            climb(hill, stride)
        if hill.height <= before and (arrived or turn > 2):
            break
    _refuse_false_peak(hill)
    if hill.height > before or not stand_alone(hill, strides, rough):
        return False
    if not arrived:
        raise NoMaximum("flat", hill.theta)
    for stride in strides[rough]:
        centre_plateau(hill, stride)
    return True


def _follow_creases(hill: Hill) -> None:
    """Start a cloud from where the last one ended, until one comes back to the same place."""
    if len(hill.theta) > MAX_TIED:
        raise NoMaximum("tied", hill.theta)
    rng = np.random.default_rng(0)
    for clouds in range(8):
        strides = hill.strides()
        gap = cloud(hill, strides, 1 if clouds else 30, rng) - hill.theta
        apart, level = max(abs(gap) / strides.diagonal()), abs(hill.gain(gap)) < 10 * hill.noise
        if clouds and apart < (1e-3 if level else 1e-5):
            return snap(hill, strides.diagonal())
        if clouds and level and centre_plateau(hill, gap / apart):
            return None
        if hill.gain(gap) > -1e-9 * hill.size:
            hill.move(hill.theta + gap)
        _refuse_false_peak(hill)
    raise NoMaximum("tied", hill.theta)


def _refuse_false_peak(hill: Hill) -> None:
    """Refuse a top that only float64 makes, where it runs out of digits or of range."""
    theta, strides, margin = hill.theta, hill.strides(), LEVEL * hill.noise
    if hill.gain(99 * theta) >= -margin and (10 * abs(theta) > strides.diagonal()).any():
        raise NoMaximum("flat", theta)  # θ could be far larger, as when it separates two classes
    for axis in (*hill.axes(), *-hill.axes()):
        if 0.01 + margin < abs(hill.gain(2e-13 * axis)) < math.inf or _overflows(hill, 10 * axis):
            raise NoMaximum("unbounded", theta)  # beside a pole, the very next float is far lower
    if np.count_nonzero(strides.diagonal() < 1e-12 * abs(theta)) > 1:
        raise NoMaximum("flat", theta)  # huge parameters cancel out
    for stride in (*strides, *-strides):
        gains = np.array([hill.gain(t * stride) for t in np.geomspace(1e-7, 1e-3, 24)])
        dips = np.minimum(gains[:-2], gains[2:]) - gains[1:-1]
        if ((dips > LEVEL * margin) & np.isfinite(dips)).any():
            raise NoMaximum("blurred", theta)  # beside a true peak, f has no dips


def _overflows(hill: Hill, step: Array) -> bool:
    """Tell whether an edge is there only because float64 ends, as exp(θ) does near ±710."""
    try:
        if abs(step).max() > 1 and hill(beyond := hill.towards(step)) == -math.inf:
            with np.errstate(over="raise", under="raise"):
                hill.f(beyond)
    except OUTSIDE as error:
        return isinstance(error, ArithmeticError)
    return False
