"""Figures of `learning/gradient-descent`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREEN, GREY, INK, ORANGE, Say, Slider, figure

CURVATURES = np.array([1.0, 10.0])
START = [-4, 1]


def _gradient(theta: NDArray[np.float64]) -> NDArray[np.float64]:
    return CURVATURES * theta


def _bowl(fig: Figure, height: float) -> Axes:
    """The contours of the page's quadratic, to scale, with a cross at its minimum."""
    ax = fig.subplots()
    angle = np.linspace(0, 2 * np.pi, 81)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    for radius in range(1, 7):
        ax.plot(*(radius * circle / np.sqrt(CURVATURES)).T, color=GREY, lw=0.6, alpha=0.6)
    ax.plot(0, 0, "+", color=INK, ms=10, zorder=3)
    ax.set(xlim=(-4.4, 1.2), ylim=(-height, height), yticks=[-1, 0, 1], aspect="equal")
    ax.set(xlabel="θ₁", ylabel="θ₂")
    return ax


@figure(height=2.9)
def learning_rate_path(fig: Figure, say: Say) -> Slider:
    ax = _bowl(fig, 1.7)

    def draw(rate: float) -> str:
        run = ml.gradient_descent(_gradient, START, rate, steps=20)
        ax.plot(*run.path.T, "o-", color=ORANGE, lw=1.2, ms=3)
        readout = say("η = {:.2f} → final distance {:.2f}", "η = {:.2f} → distanza finale {:.2f}")
        return readout.format(rate, np.linalg.norm(run.theta))

    return Slider("Learning rate", np.arange(1, 23) / 100, 0.18, draw)


@figure(height=3.0)
def batch_sizes(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    x, t = ((v - v.mean()) / v.std() for v in (data["flipper_length_mm"], data["body_mass_g"]))
    n, epochs = len(x), 3

    def gradient(w: float, batch: NDArray[np.intp]) -> float:
        return np.mean(ml.losses.square.derivative(t[batch], w * x[batch]) * x[batch])

    ax = fig.subplots()
    for size, style, colour, width in (
        (1, "-", ORANGE, 0.9),
        (9, "-", BLUE, 2),
        (n, "s--", GREEN, 1.8),
    ):
        steps = epochs * n // size
        path = ml.gradient_descent(gradient, 0, 0.05, steps=steps, n=n, batch_size=size, rng=0).path
        work = np.linspace(0, epochs, len(path))
        ax.plot(work, path, style, color=colour, lw=width, label=f"|B| = {size}")
    ax.axhline(ml.LinearRegression().fit(x, t).coef_[0], color=INK, lw=0.7)
    ax.set(xticks=range(epochs + 1), xlabel=say("epochs", "epoche"))
    ax.set_ylabel(say("weight w", "peso w"))


@figure(height=2.7)
def descent_paths(fig: Figure, say: Say) -> None:
    ax = _bowl(fig, 1.25)
    plain = ml.gradient_descent(_gradient, START, 0.1, steps=10)
    heavy = ml.gradient_descent(_gradient, START, 0.1, steps=10, momentum=0.5)
    newton = ml.newton(_gradient, lambda _: np.diag(CURVATURES), START)
    ax.plot(*plain.path.T, "o-", color=ORANGE, lw=1.2, label=say("plain", "semplice"))
    ax.plot(*heavy.path.T, "^-", color=BLUE, lw=1.2, label=say("momentum", "momento"))
    ax.plot(*newton.path.T, "s--", color=GREEN, lw=1.2, label="Newton")
