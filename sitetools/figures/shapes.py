"""Shapes that several pages draw. They live here, where a change redraws every figure."""

import numpy as np

import mlnotes as ml


def contour(gaussian: ml.MultivariateGaussian, distance: float) -> np.ndarray:
    """The x and y of the ellipse at a Mahalanobis distance from the mean."""
    eigenvalues, vectors = gaussian.principal_axes()
    angles = np.linspace(0, 2 * np.pi, 61)
    circle = distance * np.array([np.cos(angles), np.sin(angles)])
    return gaussian.mean()[:, None] + vectors * np.sqrt(eigenvalues) @ circle
