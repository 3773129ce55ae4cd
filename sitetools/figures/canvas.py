"""What a figure's code uses: the palette, the `figure` decorator and the `Slider`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colour-blind-safe hues. Each becomes a CSS variable that the theme sets.
BLUE, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
INK, GREY, PAPER = "#000000", "#808080", "#ffffff"
PALETTE = {
    BLUE: "blue",
    ORANGE: "orange",
    GREEN: "green",
    PURPLE: "purple",
    INK: "ink",
    GREY: "grey",
    PAPER: "paper",
}
# Colour is never the only cue: each species has its own marker too.
SPECIES: dict[str, dict[str, Any]] = {
    "Adelie": {"color": BLUE, "marker": "o", "label": "Adélie"},
    "Chinstrap": {"color": ORANGE, "marker": "^", "label": "Chinstrap"},
    "Gentoo": {"color": GREEN, "marker": "s", "label": "Gentoo"},
}

Say = Callable[[str, str], str]
"""`say(english, italian)` gives the words in the language of the page."""


@dataclass(frozen=True)
class Slider:
    """A range input. `draw(value)` adds what belongs to one position and returns its readout."""

    label: str
    values: Iterable[Any]
    start: float
    draw: Callable[[Any], str]


Painter = Callable[["Figure", Say], Slider | None]


@dataclass(frozen=True)
class Recipe:
    paint: Painter
    height: float


def figure(height: float = 3.0) -> Callable[[Painter], Recipe]:
    """Declare a figure, `height` inches tall. Every figure is as wide as a phone."""
    return lambda paint: Recipe(paint, height)
