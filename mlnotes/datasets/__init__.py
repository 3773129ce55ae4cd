"""Two small data sets that ship with the package. `CREDITS.txt` gives their sources."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np

from mlnotes._checks import Array

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["anscombe", "penguins"]


def penguins(complete: bool = True) -> dict[str, NDArray[Any]]:
    """The Palmer penguins: three species, measured in Antarctica from 2007 to 2009.

    Collected by Kristen Gorman and the Palmer Station Long Term Ecological Research programme
    (Gorman, Williams and Fraser, 2014), and published under CC0 by Horst, Hill and Gorman (2020).

    Args:
        complete: Keep only the 333 penguins with nothing missing. With `False` all 344 are
            returned, with NaN for a missing number and `""` for missing text.

    Returns:
        A new dict from column name to array. `species`, `island` and `sex` are text;
            `bill_length_mm`, `bill_depth_mm`, `flipper_length_mm`, `body_mass_g` and `year`
            are float64.

    Examples:
        ```python
        import mlnotes as ml

        data = ml.datasets.penguins()
        mass = data["body_mass_g"]
        gentoo = mass[data["species"] == "Gentoo"]
        print(f"{len(mass)} penguins, mean {ml.mean(mass):.0f} g")
        print(f"{len(gentoo)} Gentoo, mean {ml.mean(gentoo):.0f} g")
        ```

        ```{.text .output .no-copy}
        333 penguins, mean 4207 g
        119 Gentoo, mean 5092 g
        ```
    """
    if complete not in (True, False):
        raise TypeError(f"complete must be True or False, but is {complete!r}")
    header, *rows = _read("penguins.csv")
    if complete:
        rows = [row for row in rows if "NA" not in row]
    return {
        name: np.array(["" if cell == "NA" else cell for cell in cells])
        if name in ("species", "island", "sex")
        else np.array([np.nan if cell == "NA" else float(cell) for cell in cells])
        for name, *cells in zip(header, *rows, strict=True)
    }


def anscombe() -> dict[str, tuple[Array, Array]]:
    """Anscombe's quartet: four sets of 11 points that look nothing alike.

    Their means, variances, correlations and regression lines nearly agree. From F. J. Anscombe,
    "Graphs in Statistical Analysis", The American Statistician 27 (1973), 17–21.

    Returns:
        A new dict from `"I"`, `"II"`, `"III"` and `"IV"` to `(x, y)`, each of shape (11,).

    Examples:
        ```python
        import mlnotes as ml

        for name, (x, y) in ml.datasets.anscombe().items():
            print(f"{name:>3}: correlation {ml.correlation(x, y):.2f}")
        ```

        ```{.text .output .no-copy}
          I: correlation 0.82
         II: correlation 0.82
        III: correlation 0.82
         IV: correlation 0.82
        ```
    """
    _, *rows = _read("anscombe.csv")
    quartet = {}
    for name in ("I", "II", "III", "IV"):
        points = np.array([row[1:] for row in rows if row[0] == name], dtype=float)
        quartet[name] = points[:, 0].copy(), points[:, 1].copy()
    return quartet


def _read(name: str) -> list[list[str]]:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return [line.split(",") for line in file.read().splitlines()]
