"""Lloyd's iterations for k-means."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.nearest_centre import TIE, Cloud, squared_distances
from mlnotes._kernels.row_slices import row_slices

if TYPE_CHECKING:
    from mlnotes._kernels.nearest_centre import Labels

_MOST_ITERATIONS = 10_000


class Run(NamedTuple):
    """The centres at each iteration, the last labels, and the inertia in the units of Z."""

    history: Array
    labels: Labels
    inertia: float


class _Assignment:
    """Each item's cluster, and the sum and the number of the items in each cluster."""

    leads: Array | None = None

    def __init__(self, cloud: Cloud, centres: Array) -> None:
        self.cloud, self.centres = cloud, centres
        self.clusters, self.ones = np.arange(len(centres))[:, None], np.ones((len(cloud.Z), 1))
        self.relabel(self.nearest())

    def nearest(self) -> Labels:
        return self.cloud.nearest_of(slice(None), self.centres)

    def relabel(self, labels: Labels) -> None:
        self.labels = labels
        self.sums, self.counts = self.totals(self.cloud.Z, labels)

    def totals(self, Z: Array, labels: Labels) -> tuple[Array, Array]:
        members = (labels == self.clusters).astype(float)
        return members.dot(Z), members.dot(self.ones[: len(Z)])

    def means(self) -> Array:
        """Return each cluster's mean in the units of X, after filling any that is empty."""
        if np.count_nonzero(self.counts) < len(self.counts):
            _fill_empty(self.cloud.Z, self.cloud.inward(self.centres), self.labels)
            self.relabel(self.labels)
            if self.leads is not None:
                self.leads[:] = 0.0
        return self.cloud.outward(self.sums / self.counts)

    def follow(self, centres: Array) -> bool:
        """Give each item to the nearest of these centres, and tell whether any label changed."""
        self.centres = centres
        labels = self.nearest()
        if labels.tobytes() == self.labels.tobytes():
            return False
        self.relabel(labels)
        return True


class _LargeAssignment(_Assignment):
    """The same in blocks; an item is skipped until the centres have moved by its lead (Hamerly)."""

    leads: Array

    def __init__(self, cloud: Cloud, centres: Array) -> None:
        self.leads = np.empty(len(cloud.Z))
        super().__init__(cloud, centres)

    def nearest(self) -> Labels:
        return self.cloud.nearest(self.centres, leads=self.leads)

    def totals(self, Z: Array, labels: Labels) -> tuple[Array, Array]:
        sums, counts = super().totals(Z[:0], labels[:0])
        for rows in row_slices(len(Z), max(sums.shape)):
            block_sums, block_counts = super().totals(Z[rows], labels[rows])
            sums, counts = sums + block_sums, counts + block_counts
        return sums, counts

    def follow(self, centres: Array) -> bool:
        cloud, n = self.cloud, len(self.labels)
        travel = np.sqrt(squared_distances(cloud.inward(centres), cloud.inward(self.centres)))
        self.leads -= np.sort(travel)[-2:].sum()
        self.centres, doubtful = centres, np.flatnonzero(~(self.leads > 0))
        if len(doubtful) > n / 2:
            labels = self.nearest()[doubtful]
        else:
            labels = cloud.nearest(centres, doubtful, self.leads)
        changed = np.flatnonzero(labels != self.labels[doubtful])
        moved, new = doubtful[changed], labels[changed]
        movers = cloud.Z.take(moved, axis=0)
        gained, lost = self.totals(movers, new), self.totals(movers, self.labels[moved])
        self.sums, self.counts = self.sums + gained[0] - lost[0], self.counts + gained[1] - lost[1]
        self.labels[moved] = new
        if np.any(abs(lost[0]) > 1e4 * abs(self.sums)):  # digits have cancelled: add up afresh
            self.relabel(self.labels)
        return len(moved) > 0


def lloyd(cloud: Cloud, centres: Array) -> Run:
    """Assign the items and move the centres to their means, until no label changes."""
    large = len(cloud.Z) * len(centres) > 15_000
    assignment = (_LargeAssignment if large else _Assignment)(cloud, centres)
    history = [centres]
    for _ in range(_MOST_ITERATIONS):
        history.append(assignment.means())
        if not assignment.follow(history[-1]):
            inertia = _inertia(cloud.Z, cloud.inward(history[-1]), assignment.labels)
            return Run(np.array(history), assignment.labels, inertia)
    raise ValueError(f"k-means did not settle in {_MOST_ITERATIONS} iterations; try another start")


def _inertia(Z: Array, centres: Array, labels: Labels) -> float:
    total = 0.0
    for rows in row_slices(*Z.shape):
        offsets = centres.take(labels[rows], axis=0)
        offsets -= Z[rows]
        total += float(np.vdot(offsets, offsets))
    return total


def _fill_empty(Z: Array, centres: Array, labels: Labels) -> None:
    """Give each empty cluster the item that lies farthest from any centre so far."""
    counts = np.bincount(labels, minlength=len(centres))
    distances = squared_distances(Z, centres[labels])
    for cluster in np.flatnonzero(counts == 0):
        distances[counts[labels] == 1] = -1.0  # taking a lone item would empty its cluster
        item = np.argmax(distances >= distances.max() * (1 - TIE))
        counts[labels[item]] -= 1
        labels[item], counts[cluster] = cluster, 1
        distances = np.minimum(distances, squared_distances(Z, Z[item]))
