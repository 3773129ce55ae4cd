"""Figures of `estimation/map`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREEN, GREY, ORANGE, Say, Slider, figure

THETA = np.linspace(0, 1, 126)


def draw_prior(ax: Axes, say: Say, prior: ml.Beta) -> None:
    ax.plot(THETA, prior.pdf(THETA), ":", color=GREY, label=say("prior", "a priori"))
    ax.set(xlim=(0, 1), xlabel="θ", ylabel=say("density", "densità"))


def draw_update(ax: Axes, say: Say, prior: ml.Beta, tosses: list[int]) -> ml.Beta:
    """Draw the likelihood and the posterior. At area 1, the first is a flat prior's posterior."""
    likelihood, posterior = ml.Beta(alpha=1, beta=1).update(tosses), prior.update(tosses)
    name = say("likelihood", "verosimiglianza")
    ax.plot(THETA, likelihood.pdf(THETA), "--", color=ORANGE, label=name)
    ax.plot(THETA, posterior.pdf(THETA), color=BLUE, label=say("posterior", "a posteriori"))
    return posterior


@figure(height=3.1)
def beta_tosses(fig: Figure, say: Say) -> Slider:
    prior, ax = ml.Beta(alpha=10, beta=10), fig.subplots()
    draw_prior(ax, say, prior)
    ax.set(ylim=(0, 10.5), yticks=[0, 5, 10])

    def draw(n: int) -> str:
        tosses = [1, 1, 1, 1, 0] * (n // 5)
        posterior = draw_update(ax, say, prior, tosses)
        estimates = f"ML {ml.Bernoulli.fit(tosses).p:.2f}, MAP {posterior.mode():.3f}"
        return f"{n} {say('tosses', 'lanci')}: {estimates}"

    return Slider(say("Tosses", "Lanci"), range(5, 101, 5), 20, draw)


@figure(height=3.1)
def three_estimates(fig: Figure, say: Say) -> None:
    prior, heads, ax = ml.Beta(alpha=2, beta=2), [1, 1, 1], fig.subplots()
    draw_prior(ax, say, prior)
    posterior = draw_update(ax, say, prior, heads)
    likelihood = ml.Beta(alpha=1, beta=1).update(heads)
    for name, theta, curve, color, shift in [
        (say("mean", "media"), posterior.mean(), posterior, BLUE, -5),
        ("MAP", posterior.mode(), posterior, BLUE, 5),
        ("ML", ml.Bernoulli.fit(heads).p, likelihood, ORANGE, -5),
    ]:
        top = (theta, curve.pdf(theta))
        ax.plot([theta, theta], [0, top[1]], "o-", color=color, lw=0.8, markevery=[1])
        ax.annotate(name, top, (shift, 6), textcoords="offset points", ha="right")
    ax.set(xlim=(0, 1.02), ylim=(0, 4.6))


def lasso(
    X: NDArray[np.float64], t: NDArray[np.float64], lambdas: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Minimise ½‖t − Xw‖² + λ‖w‖₁ for every λ, by the soft threshold on each weight in turn."""
    gram, pull = X.T @ X, X.T @ t
    w = np.zeros((len(lambdas), X.shape[1]))
    for _ in range(100):
        for j in range(X.shape[1]):
            z = pull[j] - w @ gram[j] + gram[j, j] * w[:, j]
            w[:, j] = np.sign(z) * np.maximum(np.abs(z) - lambdas, 0) / gram[j, j]
    return w


@figure(height=3.2)
def ridge_against_l1(fig: Figure, say: Say) -> None:
    features = {
        "flipper_length_mm": (say("flipper", "pinna"), BLUE, "-"),
        "bill_depth_mm": (say("bill depth", "altezza becco"), ORANGE, "--"),
        "bill_length_mm": (say("bill length", "lungh. becco"), GREEN, "-."),
    }
    data = ml.datasets.penguins()
    chosen = data["species"] == "Chinstrap"
    X = np.column_stack([data[name][chosen] for name in features])
    X, t = (X - ml.mean(X)) / np.sqrt(ml.variance(X)), data["body_mass_g"][chosen] / 1000
    strong, weak = np.linspace(0, 20, 41) ** 2, np.linspace(0, 20, 201)
    ridge = np.array([ml.LinearRegression(lam).fit(X, t).coef_ for lam in strong])
    left, right = fig.subplots(1, 2, sharey=True)
    for ax, lambdas, paths in [(left, strong, ridge), (right, weak, lasso(X, t, weak))]:
        ax.axhline(0, color=GREY, lw=0.6)
        for path, (label, color, dash) in zip(paths.T, features.values(), strict=True):
            ax.plot(lambdas, path, dash, color=color, label=label)
    left.set(title="ridge", xlabel="λ", ylabel=say("weight", "peso"), yticks=[0, 0.05, 0.1, 0.15])
    right.set(title="L1", xlabel="λ")
