"""One trial with two outcomes."""

from __future__ import annotations

from typing import Any

import numpy as np

from mlnotes._checks import Array, ArrayLike
from mlnotes.distributions import _inputs
from mlnotes.distributions.base import Discrete


class Bernoulli(Discrete):
    """A trial that gives 1 with probability p: `P(X = x) = pˣ (1 − p)¹⁻ˣ` for x in {0, 1}.

    Args:
        p: The probability of a 1, in [0, 1]. A vector gives each item its own p, as in logistic
            regression; the methods then return one value an item.

    Examples:
        ```python
        import mlnotes as ml

        coin = ml.Bernoulli.fit([1, 1, 0, 1])
        print(coin)
        print(f"P(1) {coin.pmf(1):.2f}, ln P(0) {coin.logpmf(0):.3f}")
        print(coin.mean(), coin.variance(), coin.mode())
        print(coin.sample(8, rng=0))
        ```

        ```{.text .output .no-copy}
        Bernoulli(p=0.75)
        P(1) 0.75, ln P(0) -1.386
        0.75 0.1875 1
        [1 1 1 1 0 0 1 1]
        ```
    """

    _parameters = ("p",)
    p: Any

    def __init__(self, *, p: ArrayLike) -> None:
        chance = _inputs.per_item("p", p)
        _inputs.check("p", chance, (chance >= 0) & (chance <= 1), "a probability, in [0, 1]")
        self._set(p=chance)
        if not isinstance(chance, float):
            self._set(_shape=chance.shape, _labels=_inputs.item_labels(p))

    @classmethod
    def fit(cls, data: ArrayLike) -> Bernoulli:
        """Return the maximum-likelihood fit, `p = Σxᵢ/n`, to a vector of 0s and 1s."""
        x = _inputs.counts("data", data, 1)
        return cls(p=x.sum() / len(x))

    def _log_density(self, x: ArrayLike, name: str = "x") -> Any:
        x, shape, low, high = _inputs.values(name, x, self, whole=True)
        with np.errstate(divide="ignore"):
            result: Array = np.where(x == 1, np.log(self.p), np.log1p(-self.p))
        if (impossible := _inputs.impossible(x, low, high, 1)) is not None:
            result[impossible] = -np.inf
        return _inputs.shaped(result, shape)

    def _draw(self, rng: np.random.Generator, size: int) -> Any:
        return (rng.random((size, *self._shape)) < self.p).astype(np.int64)

    def mean(self) -> Any:
        """Return `E[X] = p`."""
        return self.p

    def variance(self) -> Any:
        """Return `Var[X] = p(1 − p)`."""
        return self.p * (1 - self.p)

    def mode(self) -> Any:
        """Return the likelier outcome: 1 if `p > ½`, and otherwise 0."""
        return (self.p > 0.5) * 1
