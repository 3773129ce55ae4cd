"""Lloyd's iterations for k-means, and their k-means++ start."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.design_matrix import BLOCK
from mlnotes._kernels.nearest_centre import TIE, Cloud

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MOST_ITERATIONS = 10_000


class Run(NamedTuple):
    """The centres at each iteration, the last labels, and the inertia in the units of Z."""

    history: Array
    labels: NDArray[np.intp]
    inertia: float


def lloyd(cloud: Cloud, centres: Array) -> Run:
    """Assign the items and move the centres to their means, until no label changes."""
    Z, k = cloud.Z, len(centres)
    history = [centres]
    labels = cloud.nearest(centres)
    sums, counts = _totals(Z, labels, k)
    fresh = True  # are the sums free from the rounding of earlier updates?
    for _ in range(_MOST_ITERATIONS):
        if not counts.all():
            _fill_empty(Z, cloud.inward(centres), labels, counts)
            (sums, counts), fresh = _totals(Z, labels, k), True
        centres = cloud.outward(sums / counts[:, None])
        previous, labels = labels, cloud.nearest(centres)
        moved = np.flatnonzero(labels != previous)
        if len(moved) or fresh:
            history.append(centres)
        if len(moved) == 0 and fresh:
            return Run(np.array(history), labels, _inertia(Z, cloud.inward(centres), labels))
        fresh = Z.size <= BLOCK or not 0 < len(moved) < len(labels) / 8
        if fresh:
            sums, counts = _totals(Z, labels, k)
        else:  # late iterations move few items: update the sums by those alone
            movers = Z[:, moved]
            gained, lost = _totals(movers, labels[moved], k), _totals(movers, previous[moved], k)
            sums, counts = sums + gained[0] - lost[0], counts + gained[1] - lost[1]
    raise ValueError(f"k-means did not settle in {_MOST_ITERATIONS} iterations; try another start")


def _totals(Z: Array, labels: NDArray[np.intp], k: int) -> tuple[Array, NDArray[np.intp]]:
    """Return the sum and the number of the items of each cluster."""
    items = max(64, BLOCK // k)
    clusters = np.arange(k)[:, None]
    sums = np.zeros((k, len(Z)))
    for first in range(0, len(labels), items):
        block = slice(first, first + items)
        sums += (labels[block] == clusters).astype(float) @ Z[:, block].T
    return sums, np.bincount(labels, minlength=k)


def _inertia(Z: Array, centres: Array, labels: NDArray[np.intp]) -> float:
    items = max(64, BLOCK // len(Z))
    total = 0.0
    for first in range(0, len(labels), items):
        block = slice(first, first + items)
        offsets = centres.T.take(labels[block], axis=1) - Z[:, block]
        total += float(np.vdot(offsets, offsets))
    return total


def _squared_distances(Z: Array, points: Array) -> Array:
    offsets = Z - points
    return np.einsum("ij,ij->j", offsets, offsets)


def _fill_empty(
    Z: Array, centres: Array, labels: NDArray[np.intp], counts: NDArray[np.intp]
) -> None:
    """Give each empty cluster the item that lies farthest from any centre so far."""
    distances = _squared_distances(Z, centres[labels].T)
    for cluster in np.flatnonzero(counts == 0):
        distances[counts[labels] == 1] = -1.0  # taking a lone item would empty its cluster
        item = np.argmax(distances >= distances.max() * (1 - TIE))
        counts[labels[item]] -= 1
        labels[item], counts[cluster] = cluster, 1
        distances = np.minimum(distances, _squared_distances(Z, Z[:, [item]]))


def seed(cloud: Cloud, k: int, rng: np.random.Generator) -> Array:
    """Draw centres among the items, with probability ∝ squared distance from those before.

    Each is the best of a few such draws (greedy k-means++).
    """
    Z, n = cloud.Z, cloud.Z.shape[1]
    chosen = [int(rng.random() * n)]
    distances = _squared_distances(Z, Z[:, chosen])
    for _ in range(k - 1):
        cumulative = np.cumsum(distances)
        draws = (1 - rng.random(2 + int(math.log(k)))) * cumulative[-1]
        candidates = np.searchsorted(cumulative, draws)
        trials = [np.minimum(distances, _squared_distances(Z, Z[:, [i]])) for i in candidates]
        best = first_smallest([trial.sum() for trial in trials])
        chosen.append(int(candidates[best]))
        distances = trials[best]
    return cloud.outward(Z[:, chosen].T)


def first_smallest(costs: list[float]) -> int:
    """Return the position of the least cost, or of the first that only rounding sets apart."""
    ceiling = min(costs) * (1 + 100 * TIE)
    return next(position for position, cost in enumerate(costs) if cost <= ceiling)
