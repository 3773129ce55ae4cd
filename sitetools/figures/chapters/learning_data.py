"""Figures of `learning/data`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREY, INK, ORANGE, Say, figure


@figure(height=3.0)
def three_sets(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    mass, depth = data["body_mass_g"], data["bill_depth_mm"]
    train, validation, test = ml.split(len(mass), rng=0, stratify=data["species"])
    ax = fig.subplots()
    ax.plot(mass[train], depth[train], "o", color=GREY, alpha=0.6, mew=0, label="training")
    ax.plot(mass[validation], depth[validation], "^", color=BLUE, label="validation")
    ax.plot(mass[test], depth[test], "x", color=ORANGE, ms=5, mew=1.4, label="test")
    ax.set_xlabel(say("body mass (g)", "massa corporea (g)"))
    ax.set_ylabel(say("bill depth (mm)", "altezza del becco (mm)"))


@figure(height=3.0)
def reused_test_set(fig: Figure, say: Say) -> None:
    models = np.unique(np.geomspace(1, 1000, 40).round())
    ax = fig.subplots()
    for n, color, dash in [(67, ORANGE, "-"), (1000, BLUE, "--")]:
        cdf = ml.Binomial(n=n, p=0.5).cdf(np.arange(n))
        best = (1 - cdf ** models[:, None]).sum(axis=1) / n
        label = say("{} test items", "{} elementi di test").format(n)
        ax.plot(np.log10(models), best, dash, color=color, label=label)
    ax.axhline(0.5, color=INK, lw=1, ls=":")
    ax.text(3, 0.494, say("true accuracy", "accuratezza vera"), ha="right", va="top")
    ax.set(xlim=(0, 3), ylim=(0.465, 0.71), yticks=[0.5, 0.6, 0.7])
    ax.set_xticks(range(4), ["1", "10", "100", "1000"])
    ax.set_xlabel(say("models tried, M", "modelli provati, M"))
    ax.set_ylabel(say("expected best score", "miglior punteggio atteso"))
