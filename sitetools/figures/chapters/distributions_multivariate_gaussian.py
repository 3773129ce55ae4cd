"""Figures of `distributions/multivariate-gaussian`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREY, INK, ORANGE, SPECIES, Say, Slider, figure
from sitetools.figures.shapes import contour


@figure(height=3.7)
def bivariate_correlation(fig: Figure, say: Say) -> Slider:
    ax = fig.subplots()
    ax.set(xlim=(-3.2, 3.2), ylim=(-3.2, 3.2), xlabel="x₁", ylabel="x₂", aspect="equal")
    ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    ax.plot([-2, 2, 2, -2, -2], [-2, -2, 2, 2, -2], ":", color=GREY, lw=1)
    z = ml.MultivariateGaussian(mu=[0, 0], cov=np.eye(2)).sample(80, rng=1).T

    def draw(rho: float) -> str:
        gaussian = ml.MultivariateGaussian(mu=[0, 0], cov=[[1, rho], [rho, 1]])
        ax.plot(z[0], rho * z[0] + np.sqrt(1 - rho**2) * z[1], "o", color=GREY, ms=3, mew=0)
        ax.plot(*contour(gaussian, 1), color=BLUE, label="Δ = 1")
        ax.plot(*contour(gaussian, 2), "--", color=ORANGE, label="Δ = 2")
        readout = say(
            "ρ = {:.1f}: eigenvalues {:.1f} and {:.1f}", "ρ = {:.1f}: autovalori {:.1f} e {:.1f}"
        )
        return readout.format(rho, *gaussian.principal_axes()[0]).replace("-", "−")

    return Slider("ρ", np.arange(-9, 10) / 10, 0.7, draw)


@figure(height=2.3)
def eigenvector_ellipses(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    bills = np.column_stack([data["bill_length_mm"], data["bill_depth_mm"]])
    ax = fig.subplots()
    ax.set(xlim=(31, 60.5), ylim=(12, 22.5), aspect="equal", yticks=[14, 17, 20])
    ax.set_xlabel(say("bill length (mm)", "lunghezza del becco (mm)"))
    ax.set_ylabel(say("depth (mm)", "altezza (mm)"))
    arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 0, "shrinkB": 0, "mutation_scale": 9}
    for species, style in SPECIES.items():
        own = bills[data["species"] == species]
        gaussian = ml.MultivariateGaussian.fit(own)
        ax.plot(*own.T, ls="", ms=3.5, mew=0, alpha=0.65, **style)
        ax.plot(*contour(gaussian, 2), color=style["color"])
        eigenvalues, vectors = gaussian.principal_axes()
        for step in (2 * np.sqrt(eigenvalues) * vectors).T:
            ax.annotate("", gaussian.mean() + step, tuple(gaussian.mean()), arrowprops=arrow)
