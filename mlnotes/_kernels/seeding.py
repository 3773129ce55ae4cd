"""The k-means++ start, chosen so that a seed gives the same result on any machine."""

from __future__ import annotations

import math

import numpy as np

from mlnotes._checks import Array
from mlnotes._kernels.nearest_centre import TIE, Cloud, squared_distances


def seed(cloud: Cloud, k: int, rng: np.random.Generator) -> Array:
    """Draw centres among the items, with probability ∝ squared distance from those before.

    Each is the best of a few such draws (greedy k-means++).
    """
    Z, n = cloud.Z, len(cloud.Z)
    chosen = [int(rng.random() * n)]
    distances = squared_distances(Z, Z[chosen])
    for _ in range(k - 1):
        cumulative = np.cumsum(distances)
        draws = (1 - rng.random(2 + int(math.log(k)))) * cumulative[-1]
        candidates = np.searchsorted(cumulative, draws)
        trials = [np.minimum(distances, squared_distances(Z, Z[i])) for i in candidates]
        best = first_smallest([trial.sum() for trial in trials])
        chosen.append(int(candidates[best]))
        distances = trials[best]
    return cloud.X[chosen]


def first_smallest(costs: list[float]) -> int:
    """Return the position of the least cost, or of the first that only rounding sets apart."""
    ceiling = min(costs) * (1 + 100 * TIE)
    return next(position for position, cost in enumerate(costs) if cost <= ceiling)
