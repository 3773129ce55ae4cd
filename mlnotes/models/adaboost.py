"""AdaBoost."""

from __future__ import annotations

import math
from typing import Self

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike, Indices
from mlnotes.models._base import Classifier
from mlnotes.models.cart import MAX_TREES, Grower, Tree


class AdaBoostClassifier(Classifier):
    """A weighted vote of small trees, each fitted with more weight on the mistakes of the last.

    With K classes a tree of weighted error ε has the vote `α = ½ ln((K − 1)(1 − ε)/ε)`. This is
    SAMME, and for two classes it is AdaBoost, which minimises the exponential loss of
    `y(x) = Σ αₘhₘ(x)`, with h = ±1. scikit-learn's votes are twice these, and predict the same.

    It stops early at a tree no better than chance, or at one with no mistake, whose infinite vote
    is replaced by one that outweighs all the others.

    Args:
        rounds: How many trees, up to 10,000.
        max_depth: The depth of each. Stumps, of depth 1, are too weak for many classes.
        verbose: Whether to print the progress of `fit`.

    Examples:
        ```python
        import mlnotes as ml

        x, t = [1, 2, 3, 4, 5], [1, 1, -1, -1, 1]
        model = ml.AdaBoostClassifier(rounds=3).fit(x, t)
        print("errors", model.estimator_errors_.round(3))
        print("votes ", model.estimator_weights_.round(3))
        print(model.decision_function(x).round(2), model.predict(x))
        ```

        ```{.text .output .no-copy}
        errors [0.2   0.25  0.167]
        votes  [0.693 0.549 0.805]
        [ 0.95  0.95 -0.44 -0.44  0.66] [ 1  1 -1 -1  1]
        ```
    """

    estimator_errors_: Array
    """The ε of each tree."""
    estimator_weights_: Array
    """The α of each tree."""

    def __init__(self, rounds: int = 50, *, max_depth: int = 1, verbose: bool = False) -> None:
        self.rounds = rounds
        self.max_depth = max_depth
        self.verbose = verbose

    def fit(self, X: ArrayLike, t: ArrayLike) -> Self:
        """Fit a tree, give it a vote α, multiply the weights of its mistakes by `e^(2α)`; repeat.

        Raises:
            ValueError: If the first tree is no better than chance, as a stump is on XOR.
        """
        X, t = self._training_set(X, t)
        rounds, K = check.integer("rounds", self.rounds, 1, MAX_TREES), len(self.classes_)
        grower, T, w = Grower(X, self.max_depth), np.eye(K)[t], np.full(len(X), 1 / len(X))
        self._trees: list[Tree] = []
        errors, votes = list[float](), list[float]()
        for m in range(1, rounds + 1):
            tree = grower.grow(T, w[None])
            wrong = _classes(tree, X) != t
            epsilon = w @ wrong
            if epsilon >= 1 - 1 / K - 1e-12:
                break
            alpha = math.log((K - 1) * (1 - epsilon) / epsilon) / 2 if epsilon else 1 + sum(votes)
            self._trees.append(tree)
            errors.append(epsilon)
            votes.append(alpha)
            self._progress("round", m, rounds, error=epsilon)
            if not epsilon:
                break
            w[wrong] *= math.exp(2 * alpha)
            w /= w.sum()
        if not votes:
            raise ValueError(
                f"a tree of max_depth={self.max_depth} does no better than chance on X; "
                "raise max_depth, or add features that tell the classes apart"
            )
        self.estimator_errors_, self.estimator_weights_ = np.array(errors), np.array(votes)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Return `Σ αₘhₘ(x)`, of shape (n,); with more than two classes, each one's total vote."""
        X = self._new_items(X)
        totals = np.zeros((len(X), len(self.classes_)))
        for tree, alpha in zip(self._trees, self.estimator_weights_, strict=True):
            totals[np.arange(len(X)), _classes(tree, X)] += alpha
        return totals[:, 1] - totals[:, 0] if len(self.classes_) == 2 else totals


def _classes(tree: Tree, X: Array) -> Indices:
    return tree.predict(X).argmax(axis=1)
