"""Figures of `probability/moments`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREY, INK, ORANGE, Say, figure


@figure(height=2.8)
def mean_balance(fig: Figure, say: Say) -> None:
    grams = ml.datasets.penguins()["body_mass_g"]
    counts, edges = np.histogram(grams, np.arange(2500, 6501, 250))
    mean, sd = float(ml.mean(grams / 1000)), float(ml.variance(grams / 1000)) ** 0.5
    ax = fig.subplots()
    ax.stairs(counts / len(grams), edges / 1000, fill=True, color=BLUE, alpha=0.6)
    ax.axhline(0, color=INK, lw=1.5)
    ax.plot(mean, -0.011, "^", color=ORANGE, ms=11, label=say("mean", "media"))
    band = say("mean ± σ", "media ± σ")
    ax.axvspan(mean - sd, mean + sd, color=GREY, alpha=0.2, lw=0, zorder=0, label=band)
    ax.set(xlim=(2.5, 6.5), ylim=(-0.022, 0.17), yticks=[0, 0.05, 0.1, 0.15])
    ax.set(xlabel=say("body mass (kg)", "massa (kg)"), ylabel=say("probability", "probabilità"))


@figure(height=3.3)
def covariance_quadrants(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    x, y = data["flipper_length_mm"], data["body_mass_g"] / 1000
    mean_x, mean_y = float(ml.mean(x)), float(ml.mean(y))
    products = (x - mean_x) * (y - mean_y)
    ax = fig.subplots()
    for sign, colour, marker, label in [
        (1, BLUE, "o", say("positive product", "prodotto positivo")),
        (-1, ORANGE, "v", say("negative product", "prodotto negativo")),
    ]:
        own = sign * products > 0
        ax.plot(x[own], y[own], marker, color=colour, ms=4.2, mew=0, label=label)
        far = np.argmax(sign * products)
        ax.fill_between([mean_x, x[far]], mean_y, y[far], color=colour, alpha=0.2, lw=0)
        ax.plot(x[far], y[far], "o", color=INK, ms=9, mfc="none", mew=1)
    ax.axvline(mean_x, color=INK, lw=0.8)
    ax.axhline(mean_y, color=INK, lw=0.8)
    ax.set_xlabel(say("flipper length (mm)", "lunghezza della pinna (mm)"))
    ax.set_ylabel(say("body mass (kg)", "massa (kg)"))
