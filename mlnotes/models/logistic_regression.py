"""Logistic regression, and its form for more than two classes, softmax regression."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike, Indices, Labels
from mlnotes._numerics.exponentials import log_sum_exp, sigmoid, softmax, softplus
from mlnotes.learning.descent import newton
from mlnotes.models._linear import LinearClassifier
from mlnotes.models._logistic_design import LogisticDesign, remembered

_STEPS = 1000  # ten are usual, but near a separation each step widens the margins by only 1


class LogisticRegression(LinearClassifier):
    """The classifier `P(t = +1 | x) = sigmoid(y)`, with `y = x·w + b`.

    It minimises `Σ ln(1 + e⁻ᵗʸ) + (λ/2)‖w‖²`; the intercept b is not penalised. The targets
    are any labels. Of two, the later in sorted order, `classes_[1]`, plays t = +1.

    With more than two classes each has its own `yₖ = x·wₖ + bₖ`, and `P(k | x) = softmax(y)ₖ`.
    The fit minimises `−Σ ln P(t | x) + (λ/2)Σₖ‖wₖ‖²`, with the wₖ and the bₖ summing to 0.

    Args:
        lam: The weight λ ≥ 0 of the penalty; it is 1/`C` in scikit-learn.
        verbose: Whether to print the objective at each of Newton's steps.

    Examples:
        ```python
        import mlnotes as ml

        hours = [1, 2, 3, 4, 5, 6]
        result = ["fail", "fail", "pass", "fail", "pass", "pass"]
        model = ml.LogisticRegression().fit(hours, result)
        print(f"w = {model.coef_[0]:.3f}, b = {model.intercept_:.3f}")
        print("y:", model.decision_function([2, 5]).round(2))
        print(model.classes_, model.predict_proba([5])[0].round(2))
        print(model.predict([2, 5]))
        ```

        ```{.text .output .no-copy}
        w = 1.214, b = -4.249
        y: [-1.82  1.82]
        ['fail' 'pass'] [0.14 0.86]
        ['fail' 'pass']
        ```

        With more than two classes:

        ```python
        import mlnotes as ml

        size = ["S", "S", "M", "M", "L", "L"]
        model = ml.LogisticRegression(lam=1).fit([1, 2, 3, 4, 5, 6], size)
        print(model.classes_, model.predict_proba([3.5])[0].round(2))
        print(model.predict([0, 3.5, 7]))
        ```

        ```{.text .output .no-copy}
        ['L' 'M' 'S'] [0.24 0.53 0.24]
        ['S' 'M' 'L']
        ```
    """

    classes_: Labels
    """The labels, in sorted order."""
    coef_: Array
    """The weights w, of shape (d,); with K > 2 classes, of shape (K, d)."""
    intercept_: Any
    """The intercept b, a number; with K > 2 classes, of shape (K,)."""

    def __init__(self, lam: float = 0, *, verbose: bool = False) -> None:
        self.lam, self.verbose = lam, verbose

    def fit(self, X: ArrayLike, t: ArrayLike) -> Self:
        """Minimise `J(w) = −ℓ(w) + (λ/2)‖w‖²` by Newton's method.

        Args:
            X: The items, of shape (n, d); a vector is one feature.
            t: The labels, of shape (n,): numbers, booleans or strings.

        Returns:
            This model, fitted.

        Raises:
            ValueError: If no single fit is best: the classes are separable or the columns
                collinear, and λ is 0 or too small for float64 to fix the weights.
        """
        X, labels = self._training_set(X, t)
        design = LogisticDesign(X, labels, len(self.classes_), check.non_negative("lam", self.lam))
        if len(self.classes_) > 2:
            return self._fit_softmax(design, labels)
        A, lam, t = design.rows, design.penalty, 2.0 * labels - 1  # A is X and a column of ones
        margins = remembered(lambda w: t * (A @ w))
        wrong = remembered(lambda w: sigmoid(-margins(w)))  # 1 − q

        def J(w: Array) -> Any:
            return softplus(-margins(w)).sum() + lam.dot(w * w) / 2

        def gradient(w: Array) -> Any:  # −Σ (1 − q)·t·x + λw
            self._watch(design, J, w)
            return lam * w - (wrong(w) * t) @ A

        def hessian(w: Array) -> Any:  # Σ q(1 − q)·x xᵀ + λI
            return A.gram(wrong(w) * (1 - wrong(w)), near=w)

        run = newton(gradient, hessian, design.start, objective=J, steps=_STEPS, tolerance=0)
        self._scale_back(design, design.weights(run))
        return self

    def _fit_softmax(self, design: LogisticDesign, labels: Indices) -> Self:
        """Do the same for K classes; w holds their K vectors of weights, end to end."""
        K = len(self.classes_)
        A, lam = design.rows, np.tile(design.penalty, K)
        T = (labels == np.arange(K)[:, None]).T  # one-hot
        Y = remembered(lambda w: A @ w.reshape(K, -1).T)
        P = remembered(lambda w: softmax(Y(w)))

        def J(w: Array) -> Any:  # −ln P(t | x), from the odds against t
            against = log_sum_exp(np.where(T, -np.inf, Y(w))) - (T * Y(w)).sum(axis=1)
            return softplus(against).sum() + lam.dot(w * w) / 2

        def gradient(w: Array) -> Any:  # Σ (pₖ − tₖ)·x + λwₖ
            self._watch(design, J, w)
            others = P(w) * ~T  # their sum is 1 − P(t | x), with all its digits
            errors = others - T * others.sum(axis=1, keepdims=True)
            return (errors.T @ A).ravel() + lam * w

        def hessian(w: Array) -> Any:  # block (j, k) is Σ pⱼ(δⱼₖ − pₖ)·x xᵀ + δⱼₖλI
            return A.gram(P(w), near=w)

        run = newton(gradient, hessian, design.start, objective=J, steps=_STEPS, tolerance=0)
        self._scale_back(design, design.weights(run))
        return self

    def _watch(self, design: LogisticDesign, J: Callable[[Array], Any], w: Array) -> None:
        """At each step, refuse classes that prove to be separable; with `verbose`, print J."""
        step = design.visit(w)
        if self.verbose:
            self._progress("step", step, objective=J(w))

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return each class's probability for each row of X: shape (n, K), as in `classes_`.

        Raises:
            ValueError: Before `fit`, or if X has other columns than it had there.
        """
        y = self.decision_function(X)
        return np.column_stack([sigmoid(-y), sigmoid(y)]) if y.ndim == 1 else softmax(y)
