"""What a benchmark case is, and how cases are found.

Every module of `benchmarks.cases` is searched. A case builds its data, untimed, and returns
the calls to time; each call returns a number, an array or a tuple of them:

    @case("covariance_matrix", target=True, features=True)
    def covariance_matrix(rng: Rng, n: int, d: int) -> Calls:
        X = rng.normal(size=(n, d))
        return Calls(
            lambda: ml.covariance_matrix(X),
            {"numpy.cov": lambda: np.cov(X.T, ddof=0)},
        )
"""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from benchmarks import cases

Rng: TypeAlias = np.random.Generator

HEADLINE_FEATURES = 10
"""The geometric means take each call on a matrix at this many features."""


@dataclass(frozen=True)
class Calls:
    """Our call and its peers on the same data.

    Attributes:
        ours: The call into mlnotes.
        peers: Library calls that do the same job, by name. The fastest is reported.
        rtol: How far the answers may differ, relative to the largest entry of the peer's.
        agree: Replaces that comparison, as `agree(our_answer, peer_answer)`: for random draws,
            or for a fit that is judged by its objective.
        iterations: How many passes the call makes, if the data decide that.
    """

    ours: Callable[[], Any]
    peers: Mapping[str, Callable[[], Any]]
    rtol: float = 1e-9
    agree: Callable[[Any, Any], bool] | None = None
    iterations: int | None = None


class Shape(NamedTuple):
    """The size of one run: "small" or "large", n items, and d features (1 for a vector)."""

    size: str
    n: int
    d: int

    def __str__(self) -> str:
        return f"{self.n:,}" if self.d == 1 else f"{self.n:,} × {self.d}"


Builder = Callable[[Rng, int, int], Calls]


@dataclass(frozen=True)
class Case:
    """A named computation, and the shapes at which it is timed."""

    name: str
    build: Builder
    target: bool
    shapes: tuple[Shape, ...]

    def calls(self, shape: Shape) -> Calls:
        """Build the calls on seeded data."""
        return self.build(np.random.default_rng(0), shape.n, shape.d)


def case(
    name: str,
    *,
    target: bool = False,
    features: bool = False,
    small: int = 100,
    large: int | None = None,
) -> Callable[[Builder], Case]:
    """Turn `build(rng, n, d)` into a case.

    Args:
        name: The row's title, which `--only` searches.
        target: Whether it is one of the fourteen calls in the geometric means.
        features: Whether the data are a matrix. d is then 10, and for a large target also 5
            and 50; otherwise d is 1.
        small: n at classroom size.
        large: n at large size: by default 10⁶ values or 2·10⁵ rows. 0 leaves that size out.
    """
    d = HEADLINE_FEATURES if features else 1
    if large is None:
        large = 200_000 if features else 1_000_000
    shapes = [Shape("small", small, d)]
    if large:
        shapes += [Shape("large", large, k) for k in ((5, d, 50) if features and target else (d,))]
    return lambda build: Case(name, build, target, tuple(shapes))


def all_cases() -> list[Case]:
    """Collect the cases that stand at the top level of the modules in `benchmarks.cases`."""
    found: list[Case] = []
    for module in pkgutil.iter_modules(cases.__path__, f"{cases.__name__}."):
        for value in vars(importlib.import_module(module.name)).values():
            members = value if isinstance(value, list) else [value]
            found += [member for member in members if isinstance(member, Case)]
    return found
