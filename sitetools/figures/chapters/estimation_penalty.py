"""Figures of `estimation/penalty`."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREY, INK, ORANGE, Say, Slider, figure

LAMBDAS = [step * 10.0**power for power in range(-5, 3) for step in (1, 3)] + [1000.0]


def points() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Anscombe's first set, with x scaled to [−1, 1] as in the chapter."""
    x, t = ml.datasets.anscombe()["I"]
    return (x - 9) / 5, t


def powers(x: ArrayLike) -> NDArray[np.float64]:
    return ml.polynomial_features(x, 8)


def training_error(model: ml.LinearRegression, x: ArrayLike, t: ArrayLike) -> float:
    return ml.empirical_risk(ml.losses.square, t, model.predict(powers(x)))


@figure(height=3.1)
def ridge_curve(fig: Figure, say: Say) -> Slider:
    x, t = points()
    grid = np.linspace(-1.1, 1.1, 140)
    free = ml.LinearRegression().fit(powers(x), t)
    ax = fig.subplots()
    ax.set(xlim=(-1.1, 1.1), ylim=(0, 14), xlabel="x", ylabel="t")
    ax.plot(grid, free.predict(powers(grid)), "--", color=GREY, label="λ = 0")
    ax.plot(x, t, "o", color=INK, zorder=3)

    def draw(lam: float) -> str:
        ridge = ml.LinearRegression(lam).fit(powers(x), t)
        ax.plot(grid, ridge.predict(powers(grid)), color=BLUE, label="ridge")
        shown = np.format_float_positional(lam, precision=5, trim="-")
        error = say("error", "errore") + f" {training_error(ridge, x, t):.2f}"
        return f"λ = {shown}: ‖w‖ = {np.linalg.norm(ridge.coef_):.2f}, {error}"

    return Slider("λ", LAMBDAS, 1, draw)


@figure(height=2.9)
def penalty_validation(fig: Figure, say: Say) -> None:
    x, t = points()
    lambdas = [lam for lam in LAMBDAS if lam > 5e-4]
    models = [ml.LinearRegression(lam).fit(powers(x), t) for lam in lambdas]
    held_out = [
        ml.cross_validate(model, powers(x), t, ml.losses.square, k=len(t), rng=0).mean()
        for model in models
    ]
    ax = fig.subplots()
    ax.loglog(lambdas, held_out, "o-", color=ORANGE, label="cross-validation")
    ax.plot(lambdas, [training_error(m, x, t) for m in models], "--", color=BLUE, label="training")
    ax.axvline(lambdas[int(np.argmin(held_out))], color=GREY, ls=":", lw=1)
    ax.minorticks_off()
    ax.set(xticks=lambdas[::2], yticks=[1, 3, 10, 30])
    ax.set(xlabel="λ", ylabel=say("mean square loss", "loss quadratica media"))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter("{x:g}")
