"""Figures of `learning/losses`."""

from itertools import combinations

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, Say, figure


@figure(height=3.0)
def outlier_fits(fig: Figure, say: Say) -> None:
    x, t = ml.datasets.anscombe()["III"]
    X = np.column_stack([x - x.mean(), np.ones(len(x))])
    square = ml.LinearRegression(intercept=False).fit(X, t).coef_
    huber = ml.gradient_descent(
        lambda w: ml.losses.huber.derivative(t, X @ w) @ X / len(t), square, 0.1, momentum=0.5
    ).theta
    # Some line of least absolute risk passes through two of the points.
    lines = [np.linalg.solve(X[[i, j]], t[[i, j]]) for i, j in combinations(range(len(x)), 2)]
    absolute = min(lines, key=lambda w: ml.empirical_risk(ml.losses.absolute, t, X @ w))

    ax = fig.subplots()
    ends = [x.argmin(), x.argmax()]
    ax.plot(x[ends], X[ends] @ square, color=ORANGE, label=say("square", "quadratica"))
    ax.plot(x[ends], X[ends] @ huber, "--", color=GREEN, label="Huber")
    ax.plot(x[ends], X[ends] @ absolute, ":", color=BLUE, label=say("absolute", "assoluta"))
    ax.plot(x, t, "o", color=INK)
    ax.set(xlabel="x", ylabel="t")


@figure(height=2.9)
def subgradient_fan(fig: Figure, say: Say) -> None:
    m = np.array([-0.5, 1, 2.5])
    hinge = ml.losses.hinge(1, m)
    ax = fig.subplots()
    ax.plot(m, hinge, color=BLUE, lw=3, label="hinge")
    ax.fill_between(m, 1 - m, 0, color=GREY, alpha=0.12, lw=0)
    for slope in (-1, -0.75, -0.5, -0.25):
        ax.plot(m, slope * (m - 1), color=GREY, lw=0.9, zorder=1)
        ax.text(2.55, 1.5 * slope, f"g = −{-slope:g}", va="center")
    chosen = ml.losses.hinge.derivative(1, 1)
    ax.plot(m, chosen * (m - 1), "--", color=ORANGE, label=say("our choice", "la nostra scelta"))
    ax.text(2.55, 0, f"g = {chosen:g}", va="center")
    ax.plot(1, 0, "o", color=INK, ms=6)
    ax.set(xlim=(-0.5, 3.3), xticks=[0, 1, 2], yticks=[-1, 0, 1], ylabel="loss")
    ax.set_xlabel(say("margin m", "margine m"))


@figure(height=3.9)
def margin_losses(fig: Figure, say: Say) -> None:
    m = np.arange(-50, 76) / 25
    ax = fig.subplots()
    step = ml.losses.zero_one(1, m)
    ax.fill_between(m, step, step="pre", color=GREY, alpha=0.15, lw=0)
    ax.step(m, step, where="pre", color=INK, lw=2.4, label="0/1")
    for loss, label, colour, dashes in (
        (ml.losses.perceptron, say("perceptron", "percettrone"), GREY, (1, 1)),
        (ml.losses.hinge, "hinge", BLUE, ()),
        (ml.losses.square, say("square", "quadratica"), PURPLE, (5, 1.5, 1, 1.5)),
        (ml.losses.log, "log", ORANGE, (5, 2)),
        (ml.losses.exponential, say("exponential", "esponenziale"), GREEN, (2, 1)),
    ):
        ax.plot(m, loss(1, m), color=colour, dashes=dashes, label=label)
    ax.set(xlim=(-2, 3), ylim=(-0.1, 4), yticks=range(5), ylabel="loss")
    ax.set_xlabel(say("margin m = ty", "margine m = ty"))
