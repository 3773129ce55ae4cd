"""Damped Newton's method, uphill, with derivatives from differences.

The differences are taken along the rows of a basis B. The gradient g and A, minus the Hessian, are
in units of those rows. After each step B turns to the axes of A, so a narrow ridge looks round.
"""

import itertools
import math

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.convergence import length
from mlnotes._numerics.search.hill import Hill, NoMaximum, scale_until

_BEND = 1e-6  # f bends by this share of itself over one row, so the hill is 1000 rows wide
_FEW = 3  # with more parameters A is dear, and is measured only near the top
_HALVINGS = (*(0.5**k for k in range(12)), 0.0)


def newton(hill: Hill, basis: Array, cautious: bool = False) -> bool:
    """Take steps A⁻¹g, short ones if `cautious`; tell whether they end on a round peak."""
    longest = 50 if cautious else 1000  # rows
    few, poor, last = len(basis) <= _FEW, 0, None
    careful, turned, distance, row = False, False, math.inf, 1.0
    for turn in range(1, 300):
        B, g, A = _bowl(hill, basis, careful)
        stretch = abs(B).sum(axis=1) / abs(basis).sum(axis=1)
        # Along the axes of a measured A there are no twists, as long as the bends stay the same.
        known = turned and abs(A.diagonal() / (stretch * row) ** 2 - 1).max() < 0.02
        if not known and (few or careful or distance < 30 * row or turn % len(B) == 0):
            A, known = _with_twists(hill, B, g, A, both_sides=few and careful), True
        elif not known and last:
            A = _bfgs(A, last[0] / stretch, last[1] * stretch - g)
        if poor > 2 or not np.isfinite(A).all():
            return False

        row, (least, axes) = math.sqrt(_BEND * hill.size), _axes_of(A)
        moves = axes @ g  # A⁻¹g along each axis: uphill, even where f curves upwards
        moves[0] += math.copysign(10 * row, moves[0]) * (least < -0.01)  # off a saddle
        distance = length(moves)
        short = distance**2 < (4e-4 if few else 2e-6) * min(A.diagonal().tolist())
        if short and not careful:  # this step may be the last, so measure again
            careful = True
            continue
        if short and least > 0.05:
            hill.move(hill.towards(moves @ axes @ B))
            return _distinct(B)

        before, share = hill.height, min(1, longest * row / (distance or 1))
        promise = share * distance**2 / 2  # what f would gain if it were a parabola
        share *= _damped_step(hill, share * moves @ axes @ B, promise, eager=not cautious)
        poor += hill.height - before <= 0.01 * promise
        basis, turned = row * axes @ B, known and not few and least > 0.05
        last = share / row * moves, row * moves  # the step and g, in the new basis
        careful = poor > 0 or (careful and distance < row)
    return False


def spread(hill: Hill) -> Array:
    """Return the square roots of the diagonal of (−∇²f)⁻¹, at a point that must be a peak."""
    B = hill.axes()
    for _ in range(6):
        B, g, A = _bowl(hill, B, careful=True)
        if not np.isfinite(A := _with_twists(hill, B, g, A, both_sides=True)).all():
            break
        least, axes = _axes_of(A)
        if least < -0.01 or (least > 0.5 and length(axes @ g) > 0.5):
            raise NoMaximum("slope", hill.theta)
        if least > 0.5 and _distinct(B):
            return np.array([length(column) for column in (axes @ B).T])
        B = math.sqrt(_BEND * hill.size) * axes @ B
    raise NoMaximum("no curvature", hill.theta)


def differences(hill: Hill, row: Array, careful: bool) -> tuple[Array, float, float]:
    """Return a step h along the row, the slope `(f₊ − f₋)/2` and the bend `2f − f₊ − f₋`.

    With care, the points at ±2h refine both, and must lie on the same parabola. The bend is NaN
    if no h will do: on a flat, an edge or a kink, or under rounding.
    """
    tried: dict[float, tuple[Array, float, float]] = {}

    def measure(t: float) -> float:
        h = (hill.theta + t * row) - hill.theta  # a step that floats can take
        up, down = hill.gain(h), hill.gain(-h)
        tried[t] = h, (up - down) / 2, -(up + down)
        return abs(up + down) if math.isfinite(up + down) else math.inf

    t = scale_until(measure, _BEND * hill.size)
    if not careful and t in tried and 1e3 * hill.noise < abs(tried[t][2]) < math.inf:
        return tried[t]
    for share in (1, 1 / 8, 3, 8, 1 / 64, 64, 1 / 512):
        if 1e3 * hill.noise < measure(share * t) < math.inf:
            h, slope, bend = tried[share * t]
            up, down = hill.gain(2 * h), hill.gain(-2 * h)
            doubt = abs((up + down) / bend + 4)  # a parabola bends 4 times as much over 2h
            if doubt < min(1e-2, 1e-7 * math.sqrt(hill.size / abs(bend))):
                return h, (16 * slope - up + down) / 12, (16 * bend + up + down) / 12
    return row, math.nan, math.nan


def _bowl(hill: Hill, B: Array, careful: bool) -> tuple[Array, Array, Array]:
    """Return B with its rows resized, g, and the diagonal of A."""
    rows, slopes, bends = zip(*(differences(hill, row, careful) for row in B), strict=True)
    return np.array(rows), np.array(slopes), np.diag(bends)


def _with_twists(hill: Hill, B: Array, g: Array, A: Array, both_sides: bool) -> Array:
    """Fill A off its diagonal, from what f does along the sum of two rows."""
    for i, j in itertools.combinations(range(len(g)), 2):
        up = hill.gain(B[i] + B[j])
        rise = (up + hill.gain(-B[i] - B[j])) / 2 if both_sides else up - g[i] - g[j]
        A[i, j] = A[j, i] = -rise - (A[i, i] + A[j, j]) / 2
    return A


def _bfgs(A: Array, s: Array, y: Array) -> Array:
    """Correct A so that `As = y`, where g fell by y over the last step s (the BFGS update)."""
    if s @ y > 0 and A.diagonal().min() > 0:
        return A + np.outer(y, y) / (s @ y) - np.outer(A @ s, A @ s) / (s @ A @ s)
    return A


def _axes_of(A: Array) -> tuple[float, Array]:
    """Return A's least bend, and its axes as rows from that one on, each sized to bend by ±1."""
    unit = np.sqrt(abs(A.diagonal()))
    bends, vectors = np.linalg.eigh(A / unit / unit[:, None])
    return bends.item(0), (vectors / np.sqrt(np.maximum(abs(bends), 1e-8))).T / unit


def _distinct(B: Array) -> bool:
    """Tell whether the rows are clear of parallel. If not, rounding alone may end the ridge."""
    size = abs(B).max(axis=0)
    return bool(np.linalg.svdvals(B[:, size > 0] / size[size > 0])[-1] > 1e-8)


def _damped_step(hill: Hill, step: Array, promise: float, eager: bool) -> float:
    """Halve the step until f rises, or double it while f beats the promise; return the factor."""
    hidden = 1e7 * hill.noise if promise < 1e7 * hill.noise else 0  # rounding may hide so little
    for t in _HALVINGS:
        if (height := hill(end := hill.towards(t * step))) >= hill.height - hidden:
            break
    if eager and not hidden and height - hill.height > 1.1 * promise:
        while hill(further := hill.towards(2 * t * step)) > hill(end):
            t, end = 2 * t, further
    hill.move(end)
    return t
