"""Figures of `learning/tasks`."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

import mlnotes as ml
from sitetools.figures.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    SPECIES,
    Say,
    Slider,
    figure,
)

# A cluster is drawn as one path of small polygons: markers would add 333 elements a frame.
_SHAPES = {
    BLUE: [(-5, 0), (0, -5), (5, 0), (0, 5)],
    ORANGE: [(-5, -4), (5, -4), (0, 6)],
    GREEN: [(-4, -4), (4, -4), (4, 4), (-4, 4)],
}


@figure(height=3.5)
def k_means_steps(fig: Figure, say: Say) -> Slider:
    data = ml.datasets.penguins()
    items = np.column_stack([data["bill_length_mm"], data["flipper_length_mm"]])
    items = (items - ml.mean(items)) / np.sqrt(ml.variance(items))
    history = ml.KMeans(3, start=items[:3]).fit(items).history_
    ax = fig.subplots()
    ax.set(xlim=(-2.5, 3.1), ylim=(-2.3, 2.4), aspect="equal")
    ax.set_xlabel(say("bill length, standardised", "lunghezza del becco, standardizzata"))
    ax.set_ylabel(say("flipper, standardised", "pinna, standardizzata"))

    def draw(step: int) -> str:
        centres = history[step]
        squares = ((items[:, None] - centres) ** 2).sum(axis=2)
        for j, (color, shape) in enumerate(_SHAPES.items()):
            own = items[squares.argmin(axis=1) == j]
            path = Path.make_compound_path_from_polys(own[:, None] + np.array(shape) / 100)
            ax.add_artist(PathPatch(path, color=color, lw=0, alpha=0.85, snap=False))
        ax.plot(history[: step + 1, :, 0], history[: step + 1, :, 1], color=INK, lw=1)
        ax.plot(*centres.T, "X", color=INK, mec=PAPER, ms=11)
        readout = say("iteration {}: inertia {:.1f}", "iterazione {}: inerzia {:.1f}")
        return readout.format(step, squares.min(axis=1).sum())

    return Slider(say("Iteration", "Iterazione"), range(len(history)), len(history) - 1, draw)


@figure(height=4.6)
def two_predictors(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    above, below = fig.subplots(2)

    train = ml.split(len(data["species"]), validation=0, rng=0).train
    flipper, mass = data["flipper_length_mm"][train], data["body_mass_g"][train]
    line, ends = ml.LinearRegression().fit(flipper, mass), [170, 233]
    above.plot(flipper, mass, "o", color=GREY, ms=3, mew=0)
    above.plot(ends, line.predict(ends), color=INK)
    above.set_xlabel(say("flipper length (mm)", "lunghezza della pinna (mm)"))
    above.set_ylabel(say("mass (g)", "massa (g)"))

    pair = data["species"] != "Gentoo"
    bill, species = data["bill_length_mm"][pair], data["species"][pair]
    model, x = ml.LogisticRegression().fit(bill, species), np.linspace(31, 59, 113)
    for height, name in enumerate(model.classes_):
        own = bill[species == name]
        style = dict(SPECIES[name])
        below.text(35 + 19 * height, 0.1 + 0.72 * height, style.pop("label"), ha="center")
        below.plot(own, np.full(len(own), height), ls="", ms=6, mew=0, alpha=0.5, **style)
    below.plot(x, model.predict_proba(x)[:, 1], color=INK, lw=1.4)
    below.axvline(-model.intercept_ / model.coef_[0], color=GREY, ls=":")
    below.set(ylabel="P(Chinstrap)", yticks=[0, 0.5, 1])
    below.set_xlabel(say("bill length (mm)", "lunghezza del becco (mm)"))
