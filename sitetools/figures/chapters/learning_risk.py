"""Figures of `learning/risk`."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREY, INK, ORANGE, Say, Slider, figure

Array = NDArray[np.float64]

DEGREES = range(1, 16)
TRAINING, VALIDATION = np.linspace(-1, 1, 20), np.linspace(-1, 1, 1000)
NOISE = 0.3


def _truth(x: Array) -> Array:
    return np.sin(np.pi * x)


def _targets() -> list[Array]:
    """The training and validation targets of the page's example."""
    rng = np.random.default_rng(0)
    return [_truth(x) + rng.normal(0, NOISE, len(x)) for x in (TRAINING, VALIDATION)]


def _predict(t: Array, degree: int, x: Array) -> Array:
    model = ml.LinearRegression().fit(ml.polynomial_features(TRAINING, degree), t)
    return model.predict(ml.polynomial_features(x, degree))


def _errors(degree: int) -> list[float]:
    targets = _targets()
    return [
        ml.empirical_risk(ml.losses.square, t, _predict(targets[0], degree, x))
        for x, t in zip((TRAINING, VALIDATION), targets, strict=True)
    ]


@figure(height=3.1)
def polynomial_degree(fig: Figure, say: Say) -> Slider:
    t, _ = _targets()
    grid = np.cos(np.linspace(0, np.pi, 140))  # densest at the ends, where the fit swings
    ax = fig.subplots()
    ax.set(xlim=(-1.05, 1.05), ylim=(-2.2, 2.2), xticks=[-1, 0, 1], xlabel="x", ylabel="t")
    ax.plot(grid, _truth(grid), "--", color=BLUE, label="sin(πx)")
    ax.plot(TRAINING, t, "o", color=INK, zorder=3, label="training set")

    def draw(degree: int) -> str:
        ax.plot(grid, _predict(t, degree, grid), color=ORANGE, label=say("fit", "polinomio"))
        readout = say(
            "d = {}: train {:.3f}, validation {:.3f}", "d = {}: training {:.3f}, valid. {:.3f}"
        )
        return readout.format(degree, *_errors(degree))

    return Slider(say("Degree", "Grado"), DEGREES, 15, draw)


@figure(height=2.9)
def training_validation_error(fig: Figure, say: Say) -> None:
    training, validation = np.transpose([_errors(degree) for degree in DEGREES])
    ax = fig.subplots()
    ax.plot(DEGREES, training, "o-", color=BLUE, label="training")
    ax.plot(DEGREES, validation, "s--", color=ORANGE, label=say("validation", "validazione"))
    ax.axhline(NOISE**2, color=GREY, ls=":", label="Bayes")
    ax.set(xticks=DEGREES[::2], xlabel=say("degree", "grado"), ylim=(0, None))
    ax.set_ylabel(say("mean square loss", "loss quadratica media"))


@figure(height=2.6)
def bias_variance_fits(fig: Figure, say: Say) -> None:
    grid = np.cos(np.linspace(0, np.pi, 70))
    targets = _truth(TRAINING) + np.random.default_rng(0).normal(0, NOISE, (12, len(TRAINING)))
    for ax, degree in zip(fig.subplots(1, 2, sharey=True), (1, 12), strict=True):
        fits = np.transpose([_predict(t, degree, grid) for t in targets])
        ax.plot(grid, fits, color=ORANGE, lw=0.8, alpha=0.6)
        ax.plot(grid, _truth(grid), "--", color=BLUE, label="sin(πx)")
        ax.set(title=say("degree {}", "grado {}").format(degree), xlabel="x")
        ax.set(ylim=(-1.7, 1.7), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
