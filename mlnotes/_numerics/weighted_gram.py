"""Systems in `H = Σᵢ Cᵢ ⊗ aᵢaᵢᵀ + I ⊗ diag(penalty)`, for fixed rows aᵢ and changing weights Cᵢ.

Cᵢ is a number cᵢ, or the K × K matrix `diag(cᵢ) − cᵢcᵢᵀ` of K shares that sum to 1. In the second
case the unknown is K vectors, end to end, and is taken among those whose sum is 0.
"""

from __future__ import annotations

import math
from itertools import combinations
from types import SimpleNamespace

import numpy as np

from mlnotes._checks import Array
from mlnotes._numerics.conjugate import Products
from mlnotes._numerics.double_double import accurate_dot
from mlnotes._numerics.factor import WELL_CONDITIONED, CollinearError, solve_symmetric, triangle
from mlnotes._numerics.gram import gram

# From so many unknowns, or multiplications to form H, products with it cost less.
_MANY, _DEAR = 80, 5e6
_LARGE = 20_000  # values in A, from which it pays to remember a block of H


class Rows:
    """A matrix A, with the products `A @ w` and `r @ A`, and with H as `A.gram(c, near)`.

    Once H is ill-conditioned, the products cancel, so from then on they are taken to 32 digits.
    """

    __array_ufunc__ = None  # so that `array @ rows` comes here

    def __init__(self, A: Array, penalty: Array, K: int, blur: Array | None) -> None:
        self._A, self._penalty, self._blur, size = A, penalty, blur, K * A.shape[1]
        large = size >= _MANY or size**2 * len(A) > _DEAR
        self._products = Products(A, penalty, blur) if large else None
        self._known: dict[object, tuple[Array, Array]] = {}
        self._turned: tuple[Array, Array, Array] | None = None  # a basis; A and the penalty in it
        self._last = math.inf
        self.failure: CollinearError | None = None  # why a solve gave NaN

    def __matmul__(self, w: Array) -> Array:
        return self._product(w.T, self._A.T).T

    def __rmatmul__(self, r: Array) -> Array:
        return self._product(r, self._A)

    def _product(self, V: Array, M: Array) -> Array:
        if self._turned is None:
            return np.asarray(V.dot(M))
        return np.reshape([accurate_dot(v, M)[0] for v in np.atleast_2d(V)], (*V.shape[:-1], -1))

    def gram(self, c: Array, near: Array) -> SimpleNamespace:
        """Return H, as an object to `solve` with. A solution negligible beside `near` becomes 0."""
        return SimpleNamespace(solve=lambda b: self._solve(c.reshape(len(c), -1), b, near))

    def _solve(self, c: Array, b: Array, near: Array) -> Array:
        if self._products:
            if not math.isnan((x := self._products.solve(c.T, b, near))[0]):
                return x
            self._products = None
        try:
            x = self._solve_directly(c, b)
        except CollinearError as error:
            self.failure = error
            return b * math.nan
        return 0 * x if self._negligible(x, near, c.shape[1]) else x

    def _negligible(self, x: Array, near: Array, K: int) -> bool:
        """Tell whether x is past 10 digits of `near`, or past 6 and no smaller than the last x."""
        last, self._last = self._last, x.dot(x)
        share = 1e-10 if self._last < last else 1e-6
        if self._last > 4 * share**2 * (size := near.dot(near)):
            return False
        small = np.all(abs(x) <= share * (abs(near) + min(math.sqrt(size), 1)))
        return bool(small and abs(self._A @ x.reshape(K, -1).T).max() < 0.01)  # `near` may cancel

    def _solve_directly(self, c: Array, b: Array) -> Array:
        """Forming H squares the harm of rounding, so if need be, form it where it is about I."""
        x, inflation = self._form_and_solve(c, b)
        if inflation < 10 * WELL_CONDITIONED:
            return x
        roots = np.sqrt(c if c.shape[1] == 1 else (c * (1 - c)).sum(axis=1, keepdims=True))
        blur = None if self._blur is None else self._blur * roots.mean()
        basis: Array = np.asarray(np.linalg.inv(triangle(self._A * roots, self._penalty, blur)))
        self._turned, self._known = (basis, self._A @ basis, gram(basis, self._penalty)), {}
        return self._form_and_solve(c, b)[0]

    def _form_and_solve(self, c: Array, b: Array) -> tuple[Array, float]:
        if self._turned is None:
            H = _formed(self._A, c, np.diag(self._penalty), self._known)
            return solve_symmetric(H, b, self._blur)
        basis, A, penalty = self._turned
        H = _formed(A, c, penalty, self._known)
        x, inflation = solve_symmetric(H, (b.reshape(-1, len(basis)) @ basis).ravel())
        return np.asarray(x.reshape(-1, len(basis)) @ basis.T).ravel(), inflation


def _formed(A: Array, c: Array, penalty: Array, known: dict[object, tuple[Array, Array]]) -> Array:
    """Return H. A large block is kept until one of its weights has changed by a tenth."""

    def block(weights: Array, name: object) -> Array:
        old = known[name][0] if name in known and A.size > _LARGE else None
        if old is None or not np.all(abs(weights - old) <= 0.1 * old):
            known[name] = weights, gram(A, weights)
        return known[name][1]

    if (K := c.shape[1]) == 1:
        return block(c[:, 0], None) + penalty
    H = np.zeros((K, len(penalty)) * 2)
    for j, k in combinations(range(K), 2):
        H[j, :, k] = H[k, :, j] = -block(c[:, j] * c[:, k], (j, k))
    H[range(K), :, range(K)] = own = penalty - H.sum(axis=2)
    H += own.mean(axis=0)[:, None] / K  # so the sum of the K vectors stays at 0
    return H.reshape(K * len(penalty), -1)
