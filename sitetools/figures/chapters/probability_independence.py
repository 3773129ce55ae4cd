"""Figures of `probability/independence`."""

import numpy as np
from matplotlib.figure import Figure

import mlnotes as ml
from sitetools.figures.canvas import BLUE, GREEN, INK, ORANGE, PAPER, SPECIES, Say, figure


@figure(height=4.0)
def independence_mosaic(fig: Figure, say: Say) -> None:
    data = ml.datasets.penguins()
    words = {"female": say("female", "femmine"), "male": say("male", "maschi")}
    titles = {"sex": say("by sex", "per sesso"), "island": say("by island", "per isola")}
    for ax, (variable, title) in zip(fig.subplots(2), titles.items(), strict=True):
        table = ml.JointTable.from_samples(species=data["species"], other=data[variable])
        widths = table.marginal("species").p
        centres = widths.cumsum() - widths / 2
        for name, centre, width in zip(SPECIES, centres, widths, strict=True):
            shares = table.given(species=name).p
            cells = zip(table.states["other"], shares, shares.cumsum(), strict=True)
            for (state, share, top), colour in zip(cells, (BLUE, ORANGE, GREEN), strict=False):
                if share:
                    ax.bar(centre, share, width, top - share, color=colour, alpha=0.35, lw=0)
                    ax.hlines(top, centre - width / 2, centre + width / 2, color=INK, lw=1)
                    ax.text(
                        centre, top - share / 2, words.get(state, state), ha="center", va="center"
                    )
        ax.vlines(widths.cumsum()[:-1], 0, 1, color=PAPER, lw=2)
        ax.set(xlim=(0, 1), ylim=(0, 1), yticks=[0, 0.5, 1], ylabel=title)
        ax.set_xticks(centres, [style["label"] for style in SPECIES.values()])


@figure()
def common_cause(fig: Figure, say: Say) -> None:
    positive = np.array([0.90, 0.05])  # for the ill and for the healthy
    priors = np.linspace(0, 1, 101)
    ax = fig.subplots()
    for first, colour, dash, label in [
        (positive, ORANGE, "-", say("first +", "primo +")),
        (np.ones(2), INK, ":", say("unknown", "ignoto")),
        (1 - positive, BLUE, "--", say("first −", "primo −")),
    ]:
        second = [ml.evidence(ml.bayes([ill, 1 - ill], first), positive) for ill in priors]
        ax.plot(priors, np.array(second), color=colour, ls=dash, label=label)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_xlabel(say("prior of illness", "probabilità a priori di malattia"))
    ax.set_ylabel(say("p(second test +)", "p(secondo test +)"))
