"""Lloyd's iterations for k-means, and their k-means++ start."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.nearest_centre import TIE, Cloud
from mlnotes._kernels.row_slices import row_slices

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MOST_ITERATIONS = 10_000


class Run(NamedTuple):
    """The centres at each iteration, the last labels, and the inertia in the units of Z."""

    history: Array
    labels: NDArray[np.intp]
    inertia: float


class _Assignment:
    """Each item's cluster, and the sum and the number of the items in each cluster."""

    def __init__(self, cloud: Cloud, centres: Array) -> None:
        self.cloud, self.centres = cloud, centres
        self.leads = np.empty(len(cloud.Z)) if len(cloud.Z) > 4000 else None
        self.labels = cloud.nearest(centres, leads=self.leads)
        self.recount()

    def recount(self) -> None:
        """Add up all the items afresh."""
        self.sums, self.counts = _totals(self.cloud.Z, self.labels, len(self.centres))

    def means(self) -> Array:
        """Return each cluster's mean in the units of X, after filling any that is empty."""
        if np.count_nonzero(self.counts) < len(self.counts):
            _fill_empty(self.cloud.Z, self.cloud.inward(self.centres), self.labels, self.counts)
            self.recount()
            if self.leads is not None:
                self.leads[:] = 0.0
        return self.cloud.outward(self.sums / self.counts[:, None])

    def follow(self, centres: Array) -> bool:
        """Give each item to the nearest of these centres, and tell whether any label changed."""
        cloud, k, among = self.cloud, len(centres), None
        if self.leads is not None:
            # An item keeps its cluster until the centres have moved by its lead (Hamerly).
            travel = np.sqrt(_squared_distances(cloud.inward(centres), cloud.inward(self.centres)))
            self.leads -= np.sort(travel)[-2:].sum()
            doubtful = np.flatnonzero(~(self.leads > 0))
            among = doubtful if len(doubtful) < len(self.labels) / 2 else None
        self.centres = centres
        labels = cloud.nearest(centres, among, self.leads)
        changed = (labels != (self.labels if among is None else self.labels[among])).nonzero()[0]
        if len(changed) == 0:
            return False
        moved = changed if among is None else among[changed]
        if self.leads is None or len(moved) > len(self.labels) / 4:
            self.labels[moved] = labels[changed]
            self.recount()
            return True
        movers = cloud.Z.take(moved, axis=0)
        gained, lost = _totals(movers, labels[changed], k), _totals(movers, self.labels[moved], k)
        self.sums, self.counts = self.sums + gained[0] - lost[0], self.counts + gained[1] - lost[1]
        self.labels[moved] = labels[changed]
        if np.any(abs(lost[0]) > 1e4 * abs(self.sums)):  # digits have cancelled
            self.recount()
        return True


def lloyd(cloud: Cloud, centres: Array) -> Run:
    """Assign the items and move the centres to their means, until no label changes."""
    history, assignment = [centres], _Assignment(cloud, centres)
    for _ in range(_MOST_ITERATIONS):
        history.append(assignment.means())
        if not assignment.follow(history[-1]):
            inertia = _inertia(cloud.Z, cloud.inward(history[-1]), assignment.labels)
            return Run(np.array(history), assignment.labels, inertia)
    raise ValueError(f"k-means did not settle in {_MOST_ITERATIONS} iterations; try another start")


def _totals(Z: Array, labels: NDArray[np.intp], k: int) -> tuple[Array, NDArray[np.intp]]:
    """Return the sum and the number of the items of each cluster."""
    clusters = np.arange(k)[:, None]
    sums: Any = 0.0
    for rows in row_slices(len(Z), max(k, Z.shape[1])):
        sums = sums + (labels[rows] == clusters).astype(float).dot(Z[rows])
    return sums, np.bincount(labels, minlength=k)


def _inertia(Z: Array, centres: Array, labels: NDArray[np.intp]) -> float:
    total = 0.0
    for rows in row_slices(*Z.shape):
        offsets = centres.take(labels[rows], axis=0)
        offsets -= Z[rows]
        total += float(np.vdot(offsets, offsets))
    return total


def _squared_distances(Z: Array, points: Array) -> Array:
    offsets = Z - points
    return np.einsum("ij,ij->i", offsets, offsets)


def _fill_empty(
    Z: Array, centres: Array, labels: NDArray[np.intp], counts: NDArray[np.intp]
) -> None:
    """Give each empty cluster the item that lies farthest from any centre so far."""
    distances = _squared_distances(Z, centres[labels])
    for cluster in np.flatnonzero(counts == 0):
        distances[counts[labels] == 1] = -1.0  # taking a lone item would empty its cluster
        item = np.argmax(distances >= distances.max() * (1 - TIE))
        counts[labels[item]] -= 1
        labels[item], counts[cluster] = cluster, 1
        distances = np.minimum(distances, _squared_distances(Z, Z[item]))


def seed(cloud: Cloud, k: int, rng: np.random.Generator) -> Array:
    """Draw centres among the items, with probability ∝ squared distance from those before.

    Each is the best of a few such draws (greedy k-means++).
    """
    Z, n = cloud.Z, len(cloud.Z)
    chosen = [int(rng.random() * n)]
    distances = _squared_distances(Z, Z[chosen])
    for _ in range(k - 1):
        cumulative = np.cumsum(distances)
        draws = (1 - rng.random(2 + int(math.log(k)))) * cumulative[-1]
        candidates = np.searchsorted(cumulative, draws)
        trials = [np.minimum(distances, _squared_distances(Z, Z[i])) for i in candidates]
        best = first_smallest([trial.sum() for trial in trials])
        chosen.append(int(candidates[best]))
        distances = trials[best]
    return cloud.X[chosen]


def first_smallest(costs: list[float]) -> int:
    """Return the position of the least cost, or of the first that only rounding sets apart."""
    ceiling = min(costs) * (1 + 100 * TIE)
    return next(position for position, cost in enumerate(costs) if cost <= ceiling)
