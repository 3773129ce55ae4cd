"""What every distribution shares. A family supplies its log-density and a way to draw."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NoReturn

import numpy as np

from mlnotes import _checks
from mlnotes._checks import Array, ArrayLike


class Distribution(ABC):
    """An immutable probability distribution."""

    _parameters: ClassVar[tuple[str, ...]]
    _shape: tuple[int, ...] = ()  # of one draw
    _labels: Any = None  # the pandas labels of the parameters, if they came with any

    def _set(self, **attributes: object) -> None:
        """Set attributes while the object is being built; `__setattr__` refuses to."""
        vars(self).update(attributes)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name}: make a new {type(self).__name__} instead")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"cannot delete {name}: a {type(self).__name__} is immutable")

    def __repr__(self) -> str:
        shown = (f"{name}={_show(getattr(self, name))}" for name in self._parameters)
        return f"{type(self).__name__}({', '.join(shown)})"

    @abstractmethod
    def _log_density(self, x: ArrayLike, name: str = "x") -> Any:
        """Check x, which errors call `name`, and return its log-density or log-mass."""

    @abstractmethod
    def _draw(self, rng: np.random.Generator, size: int) -> Any:
        """Return an array of shape (size, *self._shape)."""

    def sample(self, size: int, rng: np.random.Generator | int | None = None) -> Any:
        """Draw `size` independent values, `x₁ … xₙ ~ p(x)`.

        Args:
            size: The number of draws, 0 or more. The result may hold 10⁸ values at most.
            rng: A seed or a `Generator`; None takes fresh entropy.

        Returns:
            Shape (size,), or (size, d) where one draw is a vector or there is one parameter for
            each of d items. Discrete outcomes are integers.
        """
        size = _checks.integer("size", size, 0)
        _checks.affordable(f"a sample of size {size}", size * (self._shape or (1,))[0])
        return self._draw(_checks.generator(rng), size)


class Discrete(Distribution):
    """A distribution with a probability mass function."""

    def logpmf(self, x: ArrayLike) -> Any:
        """Return `ln P(X = x)`, the natural logarithm, which is −∞ for an impossible x.

        A number gives a float, and an array gives an array of its shape; a column (n, 1) is a
        vector. Missing values are refused.
        """
        return self._log_density(x)

    def pmf(self, x: ArrayLike) -> Any:
        """Return `P(X = x)`, which is 0 for an impossible x. Shapes are as in `logpmf`."""
        return _exp(self._log_density(x))


class Continuous(Distribution):
    """A distribution with a probability density function."""

    def logpdf(self, x: ArrayLike) -> Any:
        """Return the log-density `ln p(x)`, which is −∞ off the support.

        One point gives a float, and an array gives one value for each point. For a density of one
        variable every entry is a point, and a column (n, 1) is a vector. For a density of d
        variables, shape (d,) is one point and (n, d) holds one in each row. Missing values
        are refused.
        """
        return self._log_density(x)

    def pdf(self, x: ArrayLike) -> Any:
        """Return the density `p(x)`, which is 0 off the support. Shapes are as in `logpdf`."""
        return _exp(self._log_density(x))


@np.errstate(over="ignore")
def _exp(log_density: Array | float) -> Array | float:
    if isinstance(log_density, float):
        return float(np.exp(log_density))
    return np.exp(log_density, out=log_density)


def _show(value: Array | float) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    return str(value.tolist()) if value.size <= 16 else f"<array of shape {value.shape}>"
