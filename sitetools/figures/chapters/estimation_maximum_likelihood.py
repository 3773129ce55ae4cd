"""Figures of `estimation/maximum-likelihood`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, INK, ORANGE, SPECIES, Say, Slider, figure


@figure(height=3.7)
def likelihood_and_log(fig: Figure, say: Say) -> Slider:
    def ell(theta: float) -> float:
        return ml.log_likelihood(ml.Bernoulli(p=theta), [1] * 7 + [0] * 3)

    grid = np.linspace(0.005, 0.995, 100)
    logs = np.array([ell(theta) for theta in grid])
    top, bottom = fig.subplots(2, sharex=True)
    top.plot(grid, np.exp(logs), color=BLUE)
    bottom.plot(grid, logs, color=BLUE)
    top.set(ylim=(-0.0001, 0.0025), yticks=[0, 0.001, 0.002])
    top.set_ylabel(say("likelihood", "verosimiglianza"))
    bottom.set(xlim=(0, 1), ylim=(-23, -3), yticks=[-20, -15, -10, -5], xlabel="θ")
    bottom.set_ylabel(say("its logarithm", "il suo logaritmo"))
    fig.align_ylabels()

    def draw(theta: float) -> str:
        height, slope = ell(theta), (ell(theta + 1e-6) - ell(theta - 1e-6)) / 2e-6
        reach = np.array([-0.15, 0, 0.15])
        top.plot(theta, np.exp(height), "o", color=ORANGE, ms=6)
        bottom.plot(theta + reach, height + slope * reach, "o--", color=ORANGE, ms=6, markevery=[1])
        words = say(
            "θ = {:.2f}: ℓ = {:.2f}, slope {:z.1f}", "θ = {:.2f}: ℓ = {:.2f}, pendenza {:z.1f}"
        )
        return words.format(theta, height, slope).replace("-", "−")

    return Slider("θ", np.arange(1, 20) / 20, 0.7, draw)


@figure(height=2.7)
def gaussian_heights(fig: Figure, say: Say) -> Slider:
    data = ml.datasets.penguins()
    mass = data["body_mass_g"][data["species"] == "Gentoo"][4:10] / 1000
    fit, grid = ml.Gaussian.fit(mass), np.linspace(3.8, 6, 90)
    ax = fig.subplots()
    ax.set(xlim=(3.8, 6), ylim=(0, 2.9), xlabel=say("body mass (kg)", "massa corporea (kg)"))
    ax.set_ylabel(say("density", "densità"))
    ax.plot(mass, np.zeros(len(mass)), "s", color=INK, clip_on=False)

    def draw(sigma: float) -> str:
        bell = ml.Gaussian(mu=fit.mu, sigma=sigma)
        ax.plot(grid, bell.pdf(grid), color=BLUE)
        ax.vlines(mass, 0, bell.pdf(mass), color=ORANGE)
        return f"σ = {sigma:.2f}: ℓ = {ml.log_likelihood(bell, mass):.2f}".replace("-", "−")

    return Slider("σ", fit.sigma * np.arange(4, 23) / 10, fit.sigma, draw)


@figure(height=2.8)
def logistic_fit(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    pair = data["species"] != "Gentoo"
    bill, species = data["bill_length_mm"][pair], data["species"][pair]
    model, grid = ml.LogisticRegression().fit(bill, species), np.linspace(31, 59, 100)
    ax = fig.subplots()
    for height, name in enumerate(model.classes_):
        lengths = bill[species == name]
        ax.plot(lengths, np.full(len(lengths), height), ls="", alpha=0.5, **SPECIES[name])
    ax.plot(grid, model.predict_proba(grid)[:, 1], color=INK)
    ax.set(xlabel=say("bill length (mm)", "lunghezza del becco (mm)"), yticks=[0, 0.5, 1])
    ax.set_ylabel("p(Chinstrap | x)")
