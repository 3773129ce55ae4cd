"""The perceptron."""

from __future__ import annotations

from typing import Self

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike, Indices
from mlnotes._numerics.row_slices import slices
from mlnotes.models._linear import LinearClassifier

_BLOCK = 96  # items whose margins are found at once


class Perceptron(LinearClassifier):
    """The plane `y = x·w + b`, moved by `w ← w + tx` and `b ← b + t` at each mistake, `ty ≤ 0`.

    It starts from 0 and visits the items in the order given; t = +1 is the second of two classes.
    With more classes, each goes against the rest. If a plane separates the classes it finds one,
    given enough epochs; if not, the last plane may be a poor one, so look at `converged_`.
    Standardise the features first, and shuffle items that are sorted by class.

    Args:
        epochs: The most passes over the items.
        verbose: Whether to print the progress of `fit`.

    Examples:
        ```python
        import mlnotes as ml

        X, t = [[1, 2], [2, 0], [0, 1]], [1, -1, 1]
        model = ml.Perceptron().fit(X, t)
        print(model.coef_, model.intercept_)
        print(model.updates_, model.converged_)
        print(model.decision_function(X), model.predict(X))
        ```

        ```{.text .output .no-copy}
        [-1.  2.] 0.0
        2 True
        [ 3. -2.  2.] [ 1 -1  1]
        ```
    """

    coef_: Array
    """The weights w, of shape (d,); with more than two classes, a row for each."""
    intercept_: Array | float
    """The intercept b, or one for each class."""
    updates_: int
    """How many mistakes moved a plane."""
    converged_: bool
    """Whether the last epoch had no mistake."""

    def __init__(self, epochs: int = 100, *, verbose: bool = False) -> None:
        self.epochs = epochs
        self.verbose = verbose

    def fit(self, X: ArrayLike, t: ArrayLike) -> Self:
        """Add `t·(x, 1)` to `(w, b)` at each mistake, until a whole pass has none."""
        X, labels = self._training_set(X, t)
        epochs, two = check.integer("epochs", self.epochs, 1), len(self.classes_) == 2
        check.require("X", X, np.abs(X) < 1e100, "below 1e100 in size", "rescale X")
        A, planes = np.column_stack([X, np.ones(len(X))]), []
        self.updates_, self.converged_, self._origin = 0, True, None
        for t in self._against_the_rest(labels):
            w, blocks = np.zeros(A.shape[1]), _blocks(t[:, None] * A)
            for epoch in range(1, epochs + 1):
                mistakes = 0
                for rows, products in blocks:  # each row is t·(x, 1)
                    wrong = _mistakes(rows.dot(w), products)  # where ty ≤ 0, each in its turn
                    w += wrong.dot(rows)
                    mistakes += int(np.count_nonzero(wrong))
                self.updates_ += mistakes
                self._progress("epoch", epoch, epochs, mistakes=mistakes)
                if not mistakes:
                    break
            self.converged_ &= not mistakes
            planes.append(w)
        W = np.array(planes)
        self.coef_, self.intercept_ = (W[0, :-1], W.item(-1)) if two else (W[:, :-1], W[:, -1])
        return self


def _blocks(signed: Array) -> list[tuple[Array, list[Array]]]:
    """Cut the rows `t·(x, 1)` into blocks, each with the inner products of its rows."""
    blocks = (signed[rows] for rows in slices(len(signed), _BLOCK))
    return [(rows, list(rows.dot(rows.T.copy()))) for rows in blocks]


def _mistakes(margins: Array, products: list[Array]) -> Indices:
    """Flag the rows whose margin is not positive, once the mistakes before them have moved w."""
    wrong = bytearray(len(margins))
    for i, margin in enumerate(margins.data):
        if margin <= 0.0:
            margins += products[i]  # the margins once row i is added to w
            wrong[i] = 1
    return np.frombuffer(wrong, dtype=bool)
