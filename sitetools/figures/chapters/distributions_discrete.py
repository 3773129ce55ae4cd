"""Figures of `distributions/discrete`."""

from itertools import product

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, ORANGE, Say, Slider, figure


@figure(height=2.6)
def binomial_sequences(fig: Figure, say: Say) -> None:
    n = 4
    sequences = np.array(list(product([0, 1], repeat=n)))
    counts = sequences.sum(axis=1)
    heights = [np.sum(counts[: row + 1] == count) for row, count in enumerate(counts)]
    x, y = np.broadcast_arrays(counts[:, None] + np.linspace(-0.26, 0.26, n), np.c_[heights])
    won = sequences == 1
    ax = fig.subplots()
    ax.plot(x[won], y[won], "o", color=ORANGE, ms=7, label=say("success", "successo"))
    failure = say("failure", "insuccesso")
    ax.plot(x[~won], y[~won], "o", color=BLUE, ms=7, mfc="none", label=failure)
    ax.set(ylim=(0.4, 6.6), xticks=range(n + 1), yticks=range(1, 7))
    ax.set(xlabel=say("successes x", "successi x"), ylabel=say("sequences", "sequenze"))


@figure()
def binomial_shape(fig: Figure, say: Say) -> Slider:
    n = 20
    x = np.arange(n + 1)
    ax = fig.subplots()
    ax.set(xlim=(-0.7, n + 0.7), ylim=(0, 0.43), xticks=x[::5], yticks=[0, 0.1, 0.2, 0.3, 0.4])
    ax.set(xlabel=say("successes x", "successi x"), ylabel=say("probability", "probabilità"))
    spread = say("mean ± σ", "media ± σ")

    def draw(p: float) -> str:
        count = ml.Binomial(n=n, p=p)
        mass, mean, sd = count.pmf(x), count.mean(), count.variance() ** 0.5
        ax.vlines(x, 0, mass, color=BLUE, lw=7)
        ends = [mean - sd, mean, mean + sd]
        ax.plot(
            ends, [mass.max() + 0.03] * 3, color=ORANGE, marker="|", ms=8, mew=1.8, label=spread
        )
        return say(
            "p = {:.2f}: mean {:.0f}, σ {:.2f}", "p = {:.2f}: media {:.0f}, σ {:.2f}"
        ).format(p, mean, sd)

    return Slider("p", np.arange(1, 20) / 20, 0.35, draw)
