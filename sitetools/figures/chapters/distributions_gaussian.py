"""Figures of `distributions/gaussian`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREY, ORANGE, Say, Slider, figure


@figure(height=2.9)
def gaussian_width(fig: Figure, say: Say) -> Slider:
    ax = fig.subplots()
    ax.set(xlim=(-5, 5), ylim=(0, 1.4), xlabel="x", ylabel=say("density", "densità"))
    z = np.linspace(-5, 5, 101)
    ax.plot(z, ml.Gaussian(mu=0, sigma=1).pdf(z), "--", color=GREY, label="σ = 1")

    def draw(sigma: float) -> str:
        bell = ml.Gaussian(mu=0, sigma=sigma)
        x, inner = sigma * z, np.linspace(-sigma, sigma, 21)
        ax.plot(x, bell.pdf(x), color=BLUE, label=say("chosen σ", "σ scelto"))
        ax.fill_between(inner, bell.pdf(inner), color=BLUE, alpha=0.25, lw=0, label="μ ± σ")
        return say(
            "σ = {:.1f}: peak {:.2f}, area {:.3f}", "σ = {:.1f}: picco {:.2f}, area {:.3f}"
        ).format(sigma, bell.pdf(0), bell.cdf(sigma) - bell.cdf(-sigma))

    return Slider("σ", np.arange(3, 21) / 10, 0.5, draw)


@figure(height=2.3)
def dice_sums(fig: Figure, say: Say) -> None:
    faces, die = np.arange(1, 7), np.full(6, 1 / 6)
    axes = fig.subplots(1, 3, sharey=True)
    for ax, n in zip(axes, (1, 2, 5), strict=True):
        p = np.polynomial.polynomial.polypow(die, n)
        bell = ml.Gaussian(mu=n * ml.mean(faces), sigma=np.sqrt(n * ml.variance(faces)))
        x = bell.mu + bell.sigma * np.linspace(-3.4, 3.4, 61)
        ax.vlines(np.arange(n, 6 * n + 1), 0, p, color=BLUE, lw=2, label=say("exact", "esatta"))
        ax.plot(x, bell.pdf(x), color=ORANGE, lw=1.4, label=say("Gaussian", "gaussiana"))
        ax.set(title=f"n = {n}", xticks=[n, 6 * n], ylim=(0, 0.25))
    axes[0].set_ylabel(say("probability", "probabilità"))
    axes[1].set_xlabel(say("sum of n dice", "somma di n dadi"))
