"""Figures of `probability/rules`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, INK, ORANGE, Say, Slider, figure


@figure(height=3.2)
def bayes_areas(fig: Figure, say: Say) -> Slider:
    likelihood = [0.90, 0.05]
    ax = fig.subplots()
    ax.set(xlim=(0, 1), ylim=(0, 1), yticks=[0.05, 0.5, 0.9])
    ax.set_xlabel(say("share of people, the ill first", "frazione di persone, prima i malati"))
    ax.set_ylabel(say("p(positive | x)", "p(positivo | x)"))
    ax.spines[["top", "right"]].set_visible(True)
    ill = say("ill, positive", "malati positivi")
    healthy = say("healthy, positive", "sani positivi")

    def draw(prior: float) -> str:
        ax.fill_between([0, prior], likelihood[0], color=ORANGE, lw=0, label=ill)
        ax.fill_between([prior, 1], likelihood[1], color=BLUE, lw=0, label=healthy)
        ax.axvline(prior, color=INK, lw=0.6)
        posterior = ml.bayes([prior, 1 - prior], likelihood)[0]
        return say(
            "prior {:.2f} → posterior {:.2f}", "a priori {:.2f} → a posteriori {:.2f}"
        ).format(prior, posterior)

    return Slider(say("Prior", "A priori"), np.arange(1, 41) / 100, 0.01, draw)
