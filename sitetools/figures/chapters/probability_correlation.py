"""Figures of `probability/correlation`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, INK, ORANGE, SPECIES, Say, figure


def _fitted_line(
    x: np.ndarray, y: np.ndarray, span: tuple[float, float] | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The two ends of the least-squares line, by default over the range of the data."""
    ends = np.array(span or (x.min(), x.max()))
    return ends, ml.LinearRegression().fit(x, y).predict(ends)


@figure(height=3.6)
def anscombe_quartet(fig: Figure, say: Say) -> None:
    axes = fig.subplots(2, 2)
    for ax, (name, (x, y)) in zip(axes.flat, ml.datasets.anscombe().items(), strict=True):
        ax.plot(*_fitted_line(x, y, (2, 20)), color=ORANGE, lw=1.2)
        ax.plot(x, y, "o", color=BLUE)
        ax.set_title(f"{name}: ρ = {ml.correlation(x, y):.2f}")
        ax.set(xlim=(2, 20), ylim=(2, 14), xticks=[5, 10, 15], yticks=[4, 8, 12])
        ax.set(xlabel="x", ylabel="y")
        ax.label_outer()


@figure(height=3.5)
def simpson_penguins(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    x, y = data["bill_length_mm"], data["bill_depth_mm"]
    ax = fig.subplots()
    for name, style in SPECIES.items():
        own = data["species"] == name
        ax.plot(x[own], y[own], ls="", alpha=0.55, mew=0, **style)
        ax.plot(*_fitted_line(x[own], y[own]), color=style["color"], lw=2.4, zorder=3)
    ax.plot(*_fitted_line(x, y), "--", color=INK)
    ax.set_xlabel(say("bill length (mm)", "lunghezza del becco (mm)"))
    ax.set_ylabel(say("bill depth (mm)", "altezza del becco (mm)"))
