"""The lasso, by coordinate descent."""

from __future__ import annotations

import math
from typing import Self

import numpy as np

from mlnotes import _checks as check
from mlnotes._checks import Array, ArrayLike
from mlnotes._numerics.conjugate import conjugate_gradients
from mlnotes._numerics.distances import squared_lengths
from mlnotes._numerics.gram import gram
from mlnotes.models._linear import Design, LinearRegressor
from mlnotes.models.linear_regression import LinearRegression

_MOST_SWEEPS = 1000
_MANY = 64  # weights, whose Gram matrix costs more than products with their columns


class Lasso(LinearRegressor):
    """The predictor `y = x·w + b` that minimises `½Σ(t − y)² + λ‖w‖₁`.

    The penalty sets some weights exactly to 0. It treats all weights alike, so standardise
    features that are in different units. The intercept b is not penalised. Where several fits
    are equally good, as with a repeated column, it returns one of them.

    Args:
        lam: The weight λ ≥ 0 of the penalty; it is n times scikit-learn's `alpha`.

    Examples:
        ```python
        import mlnotes as ml

        X = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
        t = [1, 3, 7, 9]  # 5 + 3 x1 + x2
        for lam in (2, 6):
            model = ml.Lasso(lam).fit(X, t)
            y = model.predict([[2, 2]])[0]
            w, b = model.coef_, model.intercept_
            print(w.round(2), f"b = {b:.1f}, y = {y:.1f}")
        ```

        ```{.text .output .no-copy}
        [2.5 0.5] b = 5.0, y = 11.0
        [1.5 0. ] b = 5.0, y = 8.0
        ```
    """

    coef_: Array
    """The weights w, of shape (d,)."""
    intercept_: float
    """The intercept b."""

    def __init__(self, lam: float) -> None:
        self.lam = lam

    def fit(self, X: ArrayLike, t: ArrayLike) -> Self:
        """Minimise over one weight at a time, by soft thresholding, until none can improve.

        Args:
            X: The items, of shape (n, d); a vector is one feature.
            t: The targets, of shape (n,).

        Returns:
            This model, fitted.

        Raises:
            ValueError: If the columns are collinear and λ is 0, or too small to settle them.
        """
        X, t = self._training_set(X, t)
        if not check.non_negative("lam", self.lam):
            LinearRegression().fit(X, t)  # refuses data that have no single best fit
        design = Design(X, 0)
        Z, t = np.asfortranarray(design.A[:, :-1]), design.targets(t)  # rescaled exactly
        Z -= (z_mean := Z.mean(axis=0))  # centring takes care of the intercept
        t -= (t_mean := t.mean())
        lam, squares = float(self.lam) * design.unit * design.scale, squared_lengths(Z.T)

        w, r = np.zeros(Z.shape[1]), t.copy()  # r is the residual
        for _ in range(_MOST_SWEEPS):
            if not (pending := _can_improve(Z, r, w, lam, squares)):
                self._scale_back(design, np.append(w, t_mean - z_mean @ w))
                return self
            signs = np.sign(w)
            for j in pending:
                c = Z[:, j]  # and squares[j] is ‖c‖²
                rho = c.dot(r) + squares[j] * w[j]
                new = math.copysign(max(abs(rho) - lam[j], 0), rho) / squares[j] + 0.0
                r -= (new - w[j]) * c
                w[j] = new
            settled = np.array_equal(signs, np.sign(w))
            w = _leap(Z, r, w, lam, squares, settled)  # to where many more sweeps would lead
            r = t - Z @ w
        raise ValueError(
            f"the columns of X are so nearly collinear that lam={self.lam:g} does not settle the "
            "weights; pass a larger lam, and standardise the features"
        )


def _can_improve(Z: Array, r: Array, w: Array, lam: Array, squares: Array) -> list[int]:
    """List the weights that most break `zⱼ·r = λ·sign(wⱼ)`, or `|zⱼ·r| ≤ λ` where wⱼ = 0."""
    pull, lengths = r @ Z, np.sqrt(squares) + 1e-300
    excess = np.where(w, abs(pull - np.copysign(lam, w)), abs(pull) - lam).clip(0) / lengths
    rounding = 1e-14 * (math.sqrt(r @ r) + abs(w) @ lengths)
    used = int(np.count_nonzero(w))
    if used >= _MANY:  # the leap will move those in use
        excess[(w != 0) & (excess < excess.max())] = 0.0
    worst = np.argsort(-excess, kind="stable")[: 16 + min(3 * used, len(r) // 8)]
    pending: list[int] = worst[excess[worst] > rounding].tolist()
    return pending


@np.errstate(all="ignore")
def _leap(Z: Array, r: Array, w: Array, lam: Array, squares: Array, settled: bool) -> Array:
    """Do as `_best_with_these_signs`; for many weights, by conjugate gradients if they succeed."""
    if _MANY <= len(active := np.flatnonzero(w)) < len(Z) / 1.5:
        A, v, lam_a, units = Z[:, active], w[active], lam[active], squares[active]
        pull = r @ A - np.copysign(lam_a, v)
        rounding = 1e-29 * float(r @ r + (abs(v) @ np.sqrt(units)) ** 2)
        goal = rounding if settled else 1e-2 * float(pull @ (pull / units))  # signs may yet change
        step = conjugate_gradients(lambda x: A @ x @ A, pull, lambda x: x / units, units, goal, 100)
        move = np.where(step / v < -1, -v, step)  # a weight that would cross 0 stops there
        if move @ pull > (change := A @ move) @ change / 2:
            return w + np.bincount(active, move, len(w))
    return _best_with_these_signs(Z, r, w, lam)


def _best_with_these_signs(Z: Array, r: Array, w: Array, lam: Array) -> Array:
    """While no sign changes the objective is quadratic: go to its minimum, or until one does."""
    active, w = np.flatnonzero(w), w.copy()
    columns = Z if len(active) == len(w) else Z[:, active]
    G, pull = gram(columns), r @ columns - np.copysign(lam[active], w[active])
    G.ravel()[:: len(G) + 1] *= 1 + 1e-14  # collinear columns then have a step too
    while len(active):
        step = np.linalg.solve(G, pull)
        reach = -step / w[active]  # above 1, the weight would cross 0
        if not (crossing := np.count_nonzero(reach > 1)):
            w[active] += step
            break
        while True:  # stop as many of those weights at 0 as still lowers the objective
            last = np.sort(reach)[-crossing]
            move = np.where(reach >= last, -w[active], step / last)
            if crossing == 1 or move @ (pull - G @ move / 2) > 0:
                break
            crossing //= 2
        w[active] += move
        keep = w[active] != 0
        active, pull, G = active[keep], (pull - G @ move)[keep], G[keep][:, keep]
    return w
