"""Figures of `learning/entropy`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREY, INK, ORANGE, Say, Slider, figure


def _coin(heads: float) -> list[float]:
    return [heads, 1 - heads]


@figure(height=2.5)
def binary_entropy(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    shares = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2
    ax = fig.subplots()
    ax.plot(shares, [ml.entropy(_coin(share)) for share in shares], color=BLUE)
    for island, offset in (("Biscoe", (4, -13)), ("Dream", (-6, -17)), ("Torgersen", (-66, 0))):
        share = np.mean(data["species"][data["island"] == island] == "Adelie")
        point = share, ml.entropy(_coin(share))
        ax.plot(*point, "o", color=INK, ms=6)
        ax.annotate(island, point, offset, textcoords="offset points")
    ax.set(yticks=[0, 0.5, 1], ylabel=say("entropy (bits)", "entropia (bit)"))
    ax.set_xlabel(say("share of Adélies", "frazione di Adélie"))


@figure(height=3.1)
def cross_entropy_gap(fig: Figure, say: Say) -> Slider:
    p = _coin(0.25)
    least = ml.entropy(p)
    grid = ml.sigmoid(np.linspace(-10, 4, 120))
    ax = fig.subplots()
    ax.plot(grid, [ml.cross_entropy(p, _coin(q)) for q in grid], color=INK, label="H(p, q)")
    ax.axhline(least, color=GREY, ls=":", lw=1)
    ax.set(xlim=(0, 1), ylim=(0, 3.5), xticks=np.arange(5) / 4, yticks=range(4))
    ax.set(xlabel=say("q₁, the model's chance of heads", "q₁, probabilità di testa nel modello"))
    ax.set_ylabel(say("bits", "bit"))

    def draw(q: float) -> str:
        total, waste = ml.cross_entropy(p, _coin(q)), ml.kl_divergence(p, _coin(q))
        ax.vlines(q, 0, least, color=BLUE, lw=3, label="H(p)")
        ax.vlines(q, least, total, color=ORANGE, lw=7, label="KL(p ‖ q)")
        return f"q₁ = {q:.2f} → H(p, q) {total:.3f}, KL {waste:.3f}"

    return Slider(say("Model", "Modello"), np.arange(1, 20) / 20, 0.8, draw)


@figure(height=3.4)
def sigmoid_to_loss(fig: Figure, say: Say) -> None:
    m = np.linspace(-3, 3, 61)
    halvings = -np.log([1, 3, 7])  # the margins whose sigmoids are 1/2, 1/4 and 1/8
    above, below = fig.subplots(2, sharex=True)
    for ax, curve, colour in (
        (above, ml.sigmoid, BLUE),
        (below, lambda y: ml.losses.log(1, y), ORANGE),
    ):
        ax.plot(m, curve(m), color=colour)
        ax.hlines(curve(halvings), -3, halvings, color=GREY, ls=":", lw=1)
        ax.plot(halvings, curve(halvings), "o", color=INK)
    above.set(ylabel="sigmoid(m)", ylim=(0, 1), yticks=[0, 0.25, 0.5, 1])
    below.set(ylabel=say("loss (bits)", "loss (bit)"), ylim=(0, 4.5), yticks=range(5))
    below.set(xlim=(-3, 3), xlabel=say("margin m = ty", "margine m = ty"))
