"""Draw a figure with matplotlib, in the one style of the site."""

import io
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from sitetools.figures import Drawing
from sitetools.figures.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, Recipe, Slider
from sitetools.figures.svg import for_inlining
from sitetools.pages import LANGUAGES

WIDTH = 4.4  # inches, so that a point is a pixel on a 360 px screen
LEGEND_CHARACTERS = 48  # what one row of the legend holds, a handle counting for 6
STYLE: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "font.size": 11,
    "grid.alpha": 0.3,
    "grid.color": GREY,
    "legend.columnspacing": 1.0,
    "legend.frameon": False,
    "legend.handlelength": 1.7,
    "legend.handletextpad": 0.4,
    "lines.linewidth": 1.8,
    "lines.markersize": 4,
    "svg.fonttype": "none",
    "svg.hashsalt": "mlnotes",
    "xtick.labelsize": 10.5,
    "ytick.labelsize": 10.5,
}


def draw(name: str, recipe: Recipe, language: str) -> Drawing:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(WIDTH, recipe.height), layout="constrained")
        slider = recipe.paint(figure, lambda *words: words[LANGUAGES.index(language)])
        values = list(slider.values) if slider else []
        readouts = _add_frames(figure, slider, values) if slider else []
        _add_legend(figure)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    if slider is None:
        return Drawing(for_inlining(svg.getvalue(), name, shown=0))
    start = min(range(len(values)), key=lambda i: abs(values[i] - slider.start))
    return Drawing(for_inlining(svg.getvalue(), name, start), slider.label, readouts, start)


def _add_frames(figure: Figure, slider: Slider, values: list[Any]) -> list[str]:
    """Draw every position on the same axes, naming what each adds so that a page can hide it."""
    readouts = []
    seen = set(_artists(figure))
    for position, value in enumerate(values):
        for axes in figure.axes:
            axes.set_prop_cycle(None)
        readouts.append(slider.draw(value))
        for artist in set(_artists(figure)) - seen:
            artist.set_gid(f"frame-{position}")
            seen.add(artist)
    return readouts


def _artists(figure: Figure) -> list[Artist]:
    children = [child for axes in figure.axes for child in axes.get_children()]
    arrows = [getattr(child, "arrow_patch", None) for child in children]
    return children + [arrow for arrow in arrows if arrow]


def _add_legend(figure: Figure) -> None:
    """One legend above the axes, where it can cover nothing."""
    handles = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if handles:
        widths = [len(label) + 6 for label in handles]
        fitting = max(1, LEGEND_CHARACTERS // max(widths))
        columns = len(widths) if sum(widths) <= LEGEND_CHARACTERS else fitting
        figure.legend(handles.values(), handles, loc="outside upper center", ncols=columns)
