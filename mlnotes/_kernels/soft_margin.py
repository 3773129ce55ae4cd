"""The sigmoid and its integral, accurate in both tails."""

import numpy as np

from mlnotes._checks import Array


def softplus(z: Array) -> Array:
    """Return `ln(1 + eᶻ)`."""
    return np.maximum(z, 0.0) + np.log1p(np.exp(-np.abs(z)))


def sigmoid(z: Array) -> Array:
    """Return `1 / (1 + e⁻ᶻ)`."""
    return np.exp(np.minimum(z, 0.0)) / (1.0 + np.exp(-np.abs(z)))
